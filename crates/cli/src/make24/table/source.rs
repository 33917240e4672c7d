//! A file as batches of records, in memory that does not grow with it.

use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;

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
    /// Its place among the bytes that it was cut from.
    pub place: Range<usize>,
    /// Why it cannot be read, if that is already known.
    pub problem: Option<&'static str>,
}

/// Records that own their bytes, so that any thread can work on them.
pub struct Records {
    bytes: Vec<u8>,
    records: Vec<Record>,
}

impl Records {
    pub fn count(&self) -> usize {
        self.records.len()
    }

    /// The bytes that they hold.
    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    /// Each record with its text.
    pub fn iter(&self) -> impl Iterator<Item = (&Record, &[u8])> {
        let records = self.records.iter();
        records.map(|record| (record, &self.bytes[record.place.clone()]))
    }

    pub fn retain(&mut self, keep: impl Fn(&Record, &[u8]) -> bool) {
        self.records
            .retain(|record| keep(record, &self.bytes[record.place.clone()]));
    }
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
            line: 1 + line_breaks(passed),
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
            self.after_cr = used.ends_with(b"\r");
            self.line += match self.splitter.shape() {
                Shape::Lines => u64::from(used.last().is_some_and(is_line_end)),
                _ => line_breaks(used),
            };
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

pub fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// Each LF, CRLF and lone CR is one.
fn line_breaks(bytes: &[u8]) -> u64 {
    let ends = memchr::memchr2_iter(b'\n', b'\r', bytes);
    ends.filter(|&at| !bytes[at..].starts_with(b"\r\n")).count() as u64
}

pub struct Source {
    pub name: String,
    /// The length of a plain file.
    pub size: Option<u64>,
    /// How many bytes have been read.
    read: u64,
    chunks: Receiver<io::Result<Vec<u8>>>,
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
        let reader: Box<dyn Read + Send> = match start {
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
            chunks: read_ahead(reader).context("cannot start the thread that reads")?,
            bytes: Vec::new(),
            end: false,
        })
    }

    /// The bytes in hand, and whether they run to the end of the file.
    pub fn bytes(&self) -> (&[u8], bool) {
        (&self.bytes, self.end)
    }

    /// How many bytes have been cut into records.
    pub fn position(&self, cursor: &Cursor) -> u64 {
        self.read - (self.bytes.len() - cursor.at) as u64
    }

    /// Waits for more bytes, and takes only what is there.
    pub fn fill(&mut self) -> Result<()> {
        self.take_chunk(true).map(drop)
    }

    /// Whether more bytes, or the end, have come.
    fn take_chunk(&mut self, wait: bool) -> Result<bool> {
        let chunk = match self.chunks.try_recv() {
            Err(TryRecvError::Empty) if !wait => return Ok(false),
            Err(_) => self.chunks.recv().unwrap_or(Ok(Vec::new())),
            Ok(chunk) => chunk,
        };
        let chunk = chunk.with_context(|| format!("cannot read {}", self.name))?;
        self.bytes.extend_from_slice(&chunk);
        self.read += chunk.len() as u64;
        self.end = chunk.is_empty();
        Ok(true)
    }

    /// From one record to `most`. There are none at the end, or if it may not `wait` for them.
    pub fn records(
        &mut self,
        cursor: &mut Cursor,
        most: usize,
        wait: bool,
    ) -> Result<Option<Records>> {
        loop {
            let start = cursor.at;
            let records = std::iter::from_fn(|| {
                let mut record = cursor.next(&self.bytes, self.end)?;
                record.place = record.place.start - start..record.place.end - start;
                Some(record)
            });
            let records = Vec::from_iter(records.take(most));
            if let Some(last) = records.last() {
                let bytes = self.bytes[start..][..last.place.end].to_vec();
                return Ok(Some(Records { bytes, records }));
            }
            if self.end {
                return Ok(None);
            }
            self.bytes.drain(..std::mem::take(&mut cursor.at));
            if self.bytes.len() > ROW_BYTES {
                cursor.overlong.get_or_insert(cursor.line);
                cursor.line += line_breaks(&self.bytes);
                cursor.splitter.forget();
                self.bytes.clear();
            }
            if !self.take_chunk(wait)? {
                return Ok(None);
            }
        }
    }
}

/// Reads on a thread of its own, for that is the portable way to ask whether input is waiting.
/// The thread is never joined, since a pipe may be silent for ever.
fn read_ahead(mut reader: impl Read + Send + 'static) -> io::Result<Receiver<io::Result<Vec<u8>>>> {
    let (sender, chunks) = mpsc::sync_channel(1);
    thread::Builder::new().spawn(move || {
        let mut buffer = vec![0; CHUNK];
        loop {
            let chunk = match reader.read(&mut buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Ok(0) => return,
                result => result.map(|count| buffer[..count].to_vec()),
            };
            let failed = chunk.is_err();
            if sender.send(chunk).is_err() || failed {
                return;
            }
        }
    })?;
    Ok(chunks)
}
