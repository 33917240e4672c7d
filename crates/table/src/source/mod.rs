//! From bytes to records: what kind of file it is, where its rows start, and where each ends.

mod cut;
mod find;
mod frame;
mod json;
mod list;
#[cfg(feature = "workbooks")]
mod packed;
#[cfg(feature = "formats")]
mod parquet;
mod record;
mod table;
mod text;
#[cfg(feature = "workbooks")]
mod workbook;

use std::fs::File;
use std::io::{BufRead, Cursor, Read};

pub(crate) use list::line;
pub(crate) use record::{Batch, Form, Kind, Record, Records, cells};
pub(crate) use table::is_frame;
use text::Bytes;
pub use text::decode;

use crate::options::Options;
use crate::problem::{Result, bail, unreadable};

/// The bytes of a file.
pub enum Input {
    /// Anything that is read once from its start and may keep us waiting, such as a pipe.
    Stream(Box<dyn Read + Send>),
    /// A file on a disk, which lets Parquet be read without being held whole.
    File(File),
    /// A whole file.
    Held(Vec<u8>),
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

/// The most bytes that are read at a time. The first such piece shows the encoding.
const PIECE: usize = 1 << 18;

/// The bytes, and their kind unless it is text. Only what one read gives is looked at, for a
/// caller's first line may be short.
fn peek(input: Input) -> Result<(Bytes, Option<&'static str>)> {
    let mut bytes = match input {
        Input::Stream(stream) => Bytes::with_capacity(PIECE, stream),
        Input::File(file) => Bytes::with_capacity(PIECE, Box::new(file)),
        Input::Held(bytes) => Bytes::with_capacity(PIECE, Box::new(Cursor::new(bytes))),
    };
    let start = bytes.fill_buf().map_err(unreadable)?;
    let known = SIGNATURES.iter().find(|(it, _)| start.starts_with(it));
    Ok((bytes, known.map(|it| it.1)))
}

/// Opens text, and refuses anything else by the name of its kind.
pub(crate) fn text(input: Input, options: &Options) -> Result<(Form, Records)> {
    match peek(input)? {
        (bytes, None) => find::open(bytes, options),
        (_, Some(kind)) => bail!("this is not text but {kind}: save it as plain text"),
    }
}

/// The records of a file of any kind, or those of each sheet that is not empty.
pub(crate) fn open(input: Input, options: &Options) -> Result<Vec<Result<(Form, Records)>>> {
    #[cfg(feature = "formats")]
    let file = match &input {
        Input::File(file) => file.try_clone().ok(),
        _ => None,
    };
    Ok(vec![match peek(input)? {
        (bytes, None) => find::open(bytes, options),
        #[cfg(feature = "formats")]
        (bytes, Some(GZIP)) => {
            let unpacked = Box::new(flate2::bufread::MultiGzDecoder::new(bytes));
            let (mut form, records) = text(Input::Stream(unpacked), options)?;
            form.container = Some(format!("{}, gzipped", form.describe()));
            Ok((form, records))
        }
        #[cfg(feature = "formats")]
        (bytes, Some(PARQUET)) => match file {
            Some(file) => parquet::open(file),
            None => parquet::open(bytes::Bytes::from(packed::whole(bytes)?)),
        },
        #[cfg(feature = "workbooks")]
        (bytes, Some(WORKBOOK)) => return workbook::open(&packed::whole(bytes)?, options),
        (_, Some(kind)) => bail!("this is not text but {kind}: save it as CSV or JSON Lines"),
    }])
}
