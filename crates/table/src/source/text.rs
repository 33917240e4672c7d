//! A window on a file's text, in UTF-8 with plain line ends, which does not grow with the file.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::limits::ROW_BYTES;
use crate::problem::{Result, ensure, unreadable};

pub(super) type Bytes = BufReader<Box<dyn Read + Send>>;

/// A row that is longer than this, and has several lines, is not one that a caller waits on.
const SHORT: usize = 1 << 16;

/// The text of some bytes, in their likeliest encoding.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    guess(bytes).unwrap_or(UTF_8).decode(bytes).0
}

/// The encoding of text that starts like this, unless it is mostly UTF-8.
fn guess(start: &[u8]) -> Option<&'static Encoding> {
    str::from_utf8(start).err()?.error_len()?;
    let marks = String::from_utf8_lossy(start).replace(|c: char| c.is_ascii(), "");
    (2 * marks.matches('\u{fffd}').count() > marks.chars().count()).then_some(())?;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(start, false);
    Some(detector.guess(None, Utf8Detection::Deny))
}

pub(super) struct Text {
    bytes: Bytes,
    /// The text in hand. Once it has ended, its last line has a line end too.
    pub window: Vec<u8>,
    pub has_ended: bool,
    pub guess: Option<&'static Encoding>,
}

impl Text {
    pub fn new(mut bytes: Bytes, label: Option<&str>) -> Result<Self> {
        let (start, marked) = (bytes.buffer(), Encoding::for_bom(bytes.buffer()));
        let named = label.and_then(|it| Encoding::for_label_no_replacement(it.as_bytes()));
        ensure!(named.is_some() == label.is_some(), encoding " is not a known name, such as gbk");
        let known = marked.map(|it| it.0).or(named);
        let controls = start.iter().take(64).filter(|byte| matches!(byte, 0..=8));
        ensure!(
            known.is_some() || controls.count() < 2,
            "this is not a table or any other text, unless " encoding " utf-16 reads it"
        );
        let guess = known.is_none().then(|| guess(start)).flatten();
        bytes.consume(marked.map_or(0, |it| it.1));
        // UTF-8 is checked row by row, so that a damaged row is an error, and costs only itself.
        if let encoding @ Some(_) = known.or(guess).filter(|it| *it != UTF_8) {
            let mut decoder = DecodeReaderBytesBuilder::new();
            bytes = BufReader::new(Box::new(decoder.encoding(encoding).build(bytes)));
        }
        Ok(Self {
            bytes,
            window: Vec::new(),
            has_ended: false,
            guess,
        })
    }

    /// Takes enough more to be worth parsing the window again: up to a line's end, at which the
    /// writer may be waiting for a reply, or else as much again.
    pub fn more(&mut self) -> Result<()> {
        let (held, window) = (self.window.len(), &mut self.window);
        read(&mut self.bytes, window).map_err(unreadable)?;
        self.has_ended = window.len() == held;
        window.extend((self.has_ended && held > 0 && !window.ends_with(b"\n")).then_some(b'\n'));
        // Windows adds a CR before the LF each time that it writes a text. Old Macs wrote no LF.
        if memchr::memchr(b'\r', &window[held..]).is_some() {
            for line in window.split_off(held).split_inclusive(|it| *it == b'\n') {
                let bare = line.strip_suffix(b"\n").unwrap_or_default().iter().rev();
                let line = line[..line.len() - bare.take_while(|it| **it == b'\r').count()].iter();
                window.extend(line.map(|&it| if it == b'\r' { b'\n' } else { it }));
            }
        }
        Ok(())
    }
}

fn read(bytes: &mut Bytes, window: &mut Vec<u8>) -> io::Result<usize> {
    let most = window.len().clamp(SHORT, ROW_BYTES / 2) as u64;
    if window.len() > SHORT && window.contains(&b'\n') {
        bytes.take(most).read_to_end(window)?;
    }
    bytes.take(most).read_until(b'\n', window)?;
    let lines = memchr::memrchr(b'\n', bytes.buffer()).map_or(0, |end| end + 1);
    bytes.take(lines as u64).read_to_end(window)
}
