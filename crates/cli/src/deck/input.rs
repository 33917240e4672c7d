//! Reading a file of decks a line at a time, however long the file is.

use std::io::{self, BufRead, BufReader};
use std::path::Path;

use anyhow::{Context as _, Result, ensure};
use deck_stack::Control;
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The most bytes in a line.
const MAX_LINE: usize = 65_536;

pub struct Input {
    name: String,
    size: Option<u64>,
    reader: Box<dyn BufRead>,
    line: String,
    line_number: u64,
    /// Whether the last line ended in CR, so that an LF next belongs to it.
    after_cr: bool,
}

impl Input {
    /// Opens UTF-8 text, or UTF-16 with a byte order mark. `-` is stdin.
    pub fn open(path: &Path) -> Result<Self> {
        let (name, size, bytes) = crate::input::open(path)?;
        let text = DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding_rs::UTF_8))
            .bom_override(true)
            .build(bytes);
        Ok(Self {
            name,
            size,
            reader: Box::new(BufReader::new(text)),
            line: String::new(),
            line_number: 0,
            after_cr: false,
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The length in bytes, unless this is a pipe or the like.
    pub fn size(&self) -> Option<u64> {
        self.size
    }

    /// The number of the last line read, from 1.
    pub fn line_number(&self) -> u64 {
        self.line_number
    }

    /// The file and line, for a message.
    pub fn place(&self) -> String {
        format!("{}, line {}", self.name, self.line_number)
    }

    /// The next line that holds more than separators, less any `#` comment. Bytes read count as
    /// progress.
    pub fn next_line(&mut self, control: &Control) -> Result<Option<&str>> {
        loop {
            self.line_number += 1;
            let read = self.read_line();
            let Some(line) = read.with_context(|| format!("cannot read {}", self.name))? else {
                return Ok(None);
            };
            ensure!(
                line.len() <= MAX_LINE,
                "{}: over {MAX_LINE} bytes long",
                self.place()
            );
            control.advance(line.len() as u64 + 1);
            self.line = String::from_utf8(line).with_context(|| self.place())?;
            if let Some(comment) = comment_start(&self.line) {
                self.line.truncate(comment);
            }
            if !self.line.chars().all(is_separator) {
                return Ok(Some(&self.line));
            }
        }
    }

    /// The bytes before the next LF, CRLF or CR, or just enough of them to be too many.
    fn read_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        if std::mem::take(&mut self.after_cr) && self.reader.fill_buf()?.starts_with(b"\n") {
            self.reader.consume(1);
        }
        let mut line = Vec::new();
        while line.len() <= MAX_LINE {
            let bytes = self.reader.fill_buf()?;
            if bytes.is_empty() {
                return Ok((!line.is_empty()).then_some(line));
            }
            let end = bytes.iter().position(|byte| matches!(byte, b'\r' | b'\n'));
            let taken = end.unwrap_or(bytes.len());
            line.extend_from_slice(&bytes[..taken]);
            self.after_cr = bytes.get(taken) == Some(&b'\r');
            self.reader.consume(taken + usize::from(end.is_some()));
            if end.is_some() {
                break;
            }
        }
        Ok(Some(line))
    }
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;\"[]".contains(c)
}

/// Where a line's comment begins. A spreadsheet's `#N/A` or `#REF!` is not one: skipping it would
/// hide a damaged deck.
fn comment_start(line: &str) -> Option<usize> {
    let start = line.find('#')?;
    let word = line[start..].split(is_separator).next()?;
    let is_error = word == "#N/A" || (word.ends_with(['!', '?']) && word == word.to_uppercase());
    (!is_error).then_some(start)
}
