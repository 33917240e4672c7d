//! From bytes to records: what kind of file it is, its text, and where each record ends.

mod decode;
pub(crate) mod frame;
#[cfg(feature = "workbooks")]
mod packed;
#[cfg(feature = "formats")]
mod parquet;
mod records;
mod text;
pub(crate) mod walk;
#[cfg(feature = "workbooks")]
mod workbook;

use std::fs::File;
use std::io::{self, BufRead, Read};

use decode::Bytes;
pub use decode::decode;
pub(crate) use records::{Cutter, Records, Shape};
pub(crate) use text::{Origin, Text};

use crate::options::Reading;
use crate::problem::{Result, bail, unreadable};

/// The bytes of a file.
#[non_exhaustive]
pub enum Input {
    /// Anything that is read once from its start and may keep us waiting, such as a pipe.
    Stream(Box<dyn Read + Send>),
    /// A file on a disk, which lets Parquet be read without being held whole.
    File(File),
}

impl From<Vec<u8>> for Input {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Stream(Box::new(io::Cursor::new(bytes)))
    }
}

const GZIP: &str = "a gzip file";
const PARQUET: &str = "a Parquet file";
const WORKBOOK: &str = "a workbook or a zip file";

/// How the kinds of file that are not text begin.
const SIGNATURES: [(&[u8], &str); 10] = [
    (b"\x1f\x8b", GZIP),
    (b"PAR1", PARQUET),
    (b"PK\x03\x04", WORKBOOK),
    (b"\xd0\xcf\x11\xe0", "an .xls or locked workbook"),
    (b"\x28\xb5\x2f\xfd", "a zstd file"),
    (b"\xfd7zXZ", "an xz file"),
    (b"BZh9", "a bzip2 file"),
    (b"ARROW1", "an Arrow file"),
    (b"\xff\xff\xff\xff", "an Arrow file"),
    (b"%PDF-", "a PDF"),
];

/// The bytes, and their kind unless it is text. Only what one read gives is looked at, for a
/// caller's first line may be short.
fn peek(input: Input) -> Result<(Bytes, Option<&'static str>)> {
    let mut bytes = match input {
        Input::Stream(stream) => Bytes::with_capacity(decode::PIECE, stream),
        Input::File(file) => Bytes::with_capacity(decode::PIECE, Box::new(file)),
    };
    let start = bytes.fill_buf().map_err(unreadable)?;
    let known = SIGNATURES.iter().find(|(it, _)| start.starts_with(it));
    let kind = known.map(|it| it.1);
    Ok((bytes, kind))
}

/// Opens text, and refuses anything else by the name of its kind.
pub(crate) fn plain(input: Input, encoding: Option<&str>) -> Result<Text> {
    match peek(input)? {
        (bytes, None) => decode::open(bytes, encoding),
        (_, Some(kind)) => bail!("this is not text but {kind}: save it as plain text"),
    }
}

/// The text of a file of any kind, or that of each sheet that may hold the rows.
pub(crate) fn open(input: Input, reading: &Reading) -> Result<Vec<Text>> {
    let encoding = reading.encoding.as_deref();
    let file = match &input {
        Input::File(file) => file.try_clone().ok(),
        Input::Stream(_) => None,
    };
    let mut text = match peek(input)? {
        (bytes, None) => decode::open(bytes, encoding)?,
        #[cfg(feature = "formats")]
        (bytes, Some(GZIP)) => {
            let unpacked = Box::new(flate2::bufread::MultiGzDecoder::new(bytes));
            plain(Input::Stream(unpacked), encoding)?.with_origin(Origin::Gzip)
        }
        #[cfg(feature = "formats")]
        (bytes, Some(PARQUET)) => match &file {
            Some(file) => parquet::open(file.try_clone().map_err(unreadable)?)?,
            None => parquet::open(bytes::Bytes::from(packed::whole(bytes)?))?,
        },
        #[cfg(feature = "workbooks")]
        (bytes, Some(WORKBOOK)) => {
            return workbook::open(&packed::whole(bytes)?, reading.sheet.as_deref());
        }
        (_, Some(kind)) => bail!(
            "this is not text but {kind}, which this build does not read: save it as CSV or JSON Lines"
        ),
    };
    // Where no one waits for a reply, the fields are chosen from as many rows as may be.
    if file.is_some() || text.origin != Origin::Plain {
        text.read_ahead();
    }
    Ok(vec![text])
}
