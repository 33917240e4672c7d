//! A window on a file's text, which knows its line and does not grow with the file.

use std::iter::Peekable;
use std::sync::{Arc, OnceLock};

use encoding_rs::Encoding;

use crate::limits::{FIRST_ROWS, ROW_BYTES};
use crate::problem::{Result, ensure};

/// A row that is longer than this, and has several lines, is not one that a caller waits on.
const SHORT: usize = 1 << 18;

pub(crate) struct Text {
    pieces: Peekable<Box<dyn Iterator<Item = Result<String>> + Send>>,
    buffer: String,
    at: usize,
    /// The bytes that have been passed.
    pub offset: u64,
    /// From 1.
    pub line: u64,
    pub has_ended: bool,
    pub origin: Origin,
    /// The encoding, if it had to be guessed.
    pub guess: Arc<OnceLock<&'static Encoding>>,
}

impl Text {
    pub fn new(pieces: impl Iterator<Item = Result<String>> + Send + 'static) -> Self {
        let pieces: Box<dyn Iterator<Item = _> + Send> = Box::new(pieces);
        Self {
            pieces: pieces.peekable(),
            buffer: String::new(),
            at: 0,
            offset: 0,
            line: 1,
            has_ended: false,
            origin: Origin::Plain,
            guess: Arc::default(),
        }
    }

    #[cfg_attr(not(feature = "workbooks"), allow(dead_code))]
    pub fn with_origin(self, origin: Origin) -> Self {
        Self { origin, ..self }
    }

    /// A copy of the text in hand, to which nothing more will come.
    pub fn in_hand(&self) -> Self {
        Self {
            buffer: self.rest().to_owned(),
            has_ended: self.has_ended,
            origin: self.origin.clone(),
            ..Self::new(std::iter::empty())
        }
    }

    /// Refuses any more text.
    pub fn require_end(&mut self) -> Result<()> {
        loop {
            let rest = self
                .rest()
                .trim_matches(|c: char| c.is_whitespace() || c == '`');
            ensure!(rest.is_empty(), "text follows the data frame");
            if self.has_ended {
                return Ok(());
            }
            self.advance(self.rest().len());
            self.more()?;
        }
    }

    /// The text in hand from here on.
    #[inline]
    pub fn rest(&self) -> &str {
        &self.buffer[self.at..]
    }

    #[inline]
    pub fn advance(&mut self, bytes: usize) {
        let passed = &self.rest().as_bytes()[..bytes];
        self.line += memchr::memchr_iter(b'\n', passed).count() as u64;
        self.offset += bytes as u64;
        self.at += bytes;
    }

    /// Takes enough more to be worth parsing from here again: up to a line's end, at which the
    /// writer may be waiting for a reply, or else as much again. An error comes after all that was
    /// read before it.
    pub fn more(&mut self) -> Result<()> {
        self.buffer.drain(..std::mem::take(&mut self.at));
        let held = self.buffer.len();
        let enough = held + held.min(ROW_BYTES / 4);
        let may_wait = held < SHORT || !self.buffer.contains('\n');
        let Some(piece) = self.pieces.next().transpose()? else {
            self.has_ended = true;
            return Ok(());
        };
        match held {
            0 => self.buffer = piece,
            _ => self.buffer += &piece,
        }
        while self.buffer.len() < enough && !(may_wait && self.buffer.ends_with('\n')) && self.add()
        {
        }
        Ok(())
    }

    fn add(&mut self) -> bool {
        let piece = self.pieces.next_if(Result::is_ok).and_then(Result::ok);
        piece.map(|piece| self.buffer += &piece).is_some()
    }

    /// Takes the first rows in hand, even if that means waiting for them.
    pub fn read_ahead(&mut self) {
        let is_short =
            |text: &str| text.len() < 16 * SHORT && text.lines().nth(FIRST_ROWS).is_none();
        while is_short(&self.buffer) && self.add() {}
    }

    /// Passes over everything before `needle`, and says whether it was found.
    pub fn skip_to(&mut self, needle: &str) -> Result<bool> {
        let start = self.offset;
        loop {
            let rest = self.rest();
            if let Some(at) = rest.find(needle) {
                self.advance(at);
                return Ok(true);
            }
            if self.has_ended {
                self.advance(rest.len());
                return Ok(false);
            }
            let tail = rest.char_indices().nth_back(needle.len());
            self.advance(tail.map_or(0, |(at, _)| at));
            let most = 8 * ROW_BYTES as u64;
            ensure!(self.offset - start < most, "no row ends within " {most >> 20} " MiB");
            self.more()?;
        }
    }
}

/// What a text was before it was text.
#[derive(Clone, PartialEq, Eq)]
#[cfg_attr(not(feature = "formats"), allow(dead_code))]
pub(crate) enum Origin {
    Plain,
    Gzip,
    /// Now JSON Lines.
    Parquet,
    /// The sheet of this name, now a table split at tabs.
    Sheet(String),
}
