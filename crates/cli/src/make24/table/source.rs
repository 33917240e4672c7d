//! A file as batches of records, in memory that does not grow with it.

use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;
use std::path::Path;

use anyhow::{Context as _, Result, bail};
use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::split::{Shape, Splitter};

/// The most bytes in a record.
pub const ROW_BYTES: usize = 32 << 20;
const TOO_LONG: &str = "the row is longer than 32 MiB";
/// The bytes asked for at a time.
const CHUNK: usize = 1 << 20;

pub struct Record {
    /// Where it starts in the file, from 1.
    pub line: u64,
    /// Its place among the batch's bytes.
    pub place: Range<usize>,
    /// Why it cannot be read, if that is already known.
    pub problem: Option<&'static str>,
}

/// Cuts records from bytes, and counts their lines.
pub struct Cursor {
    splitter: Splitter,
    /// The first byte not yet in a record.
    pub at: usize,
    line: u64,
    /// Whether an LF here would only finish a CRLF.
    after_cr: bool,
    /// The line of a record so long that its bytes are being thrown away.
    overlong: Option<u64>,
}

impl Cursor {
    /// Starts at `at` in the first bytes of a file.
    pub fn new(shape: Shape, bytes: &[u8], at: usize) -> Self {
        let passed = &bytes[..at];
        Self {
            splitter: Splitter::new(shape),
            at,
            line: 1 + line_breaks(passed) + u64::from(passed.ends_with(b"\r")),
            after_cr: passed.ends_with(b"\r"),
            overlong: None,
        }
    }

    /// The next whole record, if the bytes hold one.
    pub fn next(&mut self, bytes: &[u8], end: bool) -> Option<Record> {
        loop {
            if self.after_cr && self.at < bytes.len() {
                self.at += usize::from(bytes[self.at] == b'\n');
                self.after_cr = false;
            }
            let (start, line) = (self.at, self.line);
            let cut = self.splitter.next(&bytes[start..], end)?;
            let used = &bytes[start..][..cut.used];
            self.at += cut.used;
            self.after_cr = used.ends_with(b"\r") && !self.splitter.is_json();
            self.line += line_breaks(used) + u64::from(self.after_cr);
            if let Some(length) = cut.length {
                let overlong = self.overlong.take();
                let too_long = overlong.is_some() || length > ROW_BYTES;
                return Some(Record {
                    line: overlong.unwrap_or(line),
                    place: start..start + length,
                    problem: cut.problem.or(too_long.then_some(TOO_LONG)),
                });
            }
        }
    }
}

fn line_breaks(bytes: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', bytes).count() as u64
}

pub struct Source {
    pub name: String,
    /// The length of a plain file.
    pub size: Option<u64>,
    /// How many bytes have been read.
    pub read: u64,
    reader: Box<dyn Read>,
    chunk: Box<[u8]>,
    bytes: Vec<u8>,
    end: bool,
}

impl Source {
    /// Opens a file, or stdin for `-`. UTF-16 is turned into UTF-8, and other bytes are left alone.
    pub fn open(path: &Path) -> Result<Self> {
        let (name, size, reader) = crate::input::open(path)?;
        let mut reader = BufReader::new(reader);
        let start = reader
            .fill_buf()
            .with_context(|| format!("cannot read {name}"))?;
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.utf8_passthru(true).strip_bom(true);
        let reader: Box<dyn Read> = match start {
            [b'P', b'K', 3, 4, ..]
            | [b'P', b'A', b'R', b'1', ..]
            | [0x1f, 0x8b, ..]
            | [0xd0, 0xcf, ..] => {
                bail!("{name} is not text: save it as CSV or JSON Lines, uncompressed")
            }
            [0xef | 0xfe | 0xff, ..] => Box::new(decoder.build(reader)),
            [1..=255, 0, ..] => Box::new(decoder.encoding(Some(UTF_16LE)).build(reader)),
            [0, 1..=255, ..] => Box::new(decoder.encoding(Some(UTF_16BE)).build(reader)),
            // The decoder would wait for three bytes, and a caller's first line may be shorter.
            _ => Box::new(reader),
        };
        Ok(Self {
            name,
            size,
            read: 0,
            reader,
            chunk: vec![0; CHUNK].into(),
            bytes: Vec::new(),
            end: false,
        })
    }

    /// The bytes in hand, and whether they run to the end of the file.
    pub fn bytes(&self) -> (&[u8], bool) {
        (&self.bytes, self.end)
    }

    /// Waits for more bytes, and takes only what is there.
    pub fn fill(&mut self) -> Result<()> {
        let count = loop {
            match self.reader.read(&mut self.chunk) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result.with_context(|| format!("cannot read {}", self.name))?,
            }
        };
        self.bytes.extend_from_slice(&self.chunk[..count]);
        self.read += count as u64;
        self.end = count == 0;
        Ok(())
    }

    /// Up to `most` records, or none at the end. It waits for input only while it has none.
    pub fn batch(&mut self, cursor: &mut Cursor, most: usize) -> Result<Vec<Record>> {
        loop {
            let records = std::iter::from_fn(|| cursor.next(&self.bytes, self.end));
            let records = Vec::from_iter(records.take(most));
            if !records.is_empty() || self.end {
                return Ok(records);
            }
            self.bytes.drain(..std::mem::take(&mut cursor.at));
            if self.bytes.len() > ROW_BYTES {
                cursor.overlong.get_or_insert(cursor.line);
                cursor.line += line_breaks(&self.bytes);
                cursor.splitter.forget();
                self.bytes.clear();
            }
            self.fill()?;
        }
    }
}
