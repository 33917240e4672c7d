//! Reading a file of decks a line at a time, however long the file is.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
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
}

impl Input {
    /// Opens UTF-8 text, or UTF-16 with a byte order mark. `-` is stdin.
    pub fn open(path: &Path) -> Result<Self> {
        let (name, size, bytes): (_, _, Box<dyn Read>) = if path == Path::new("-") {
            ("stdin".to_owned(), None, Box::new(io::stdin()))
        } else {
            let name = path.display().to_string();
            let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
            let metadata = file.metadata().ok().filter(|metadata| metadata.is_file());
            (name, metadata.map(|it| it.len()), Box::new(file))
        };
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
            self.line.clear();
            self.line_number += 1;
            // Room for the longest line and its ending, and enough to see that it is too long.
            let mut reader = (&mut self.reader).take(2 * MAX_LINE as u64);
            let read = reader.read_line(&mut self.line);
            let too_long = reader.limit() == 0 || self.line.trim_end().len() > MAX_LINE;
            ensure!(!too_long, "{}: over {MAX_LINE} bytes long", self.place());
            let read = read.with_context(|| format!("cannot read {}", self.name))?;
            if read == 0 {
                return Ok(None);
            }
            control.advance(read as u64);
            // A comment must not swallow the lines that a lone carriage return would begin.
            ensure!(
                !self.line.trim().contains('\r'),
                "{}: lines end in CR alone; save the file with LF or CRLF endings",
                self.place()
            );
            self.line.truncate(self.line.find('#').unwrap_or(read));
            if (self.line.chars()).any(|c| !c.is_whitespace() && !",;\"[]".contains(c)) {
                return Ok(Some(&self.line));
            }
        }
    }
}
