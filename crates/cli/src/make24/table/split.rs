//! Finding where each record ends, in bytes that arrive a piece at a time.
//!
//! Records are cut without being parsed, so that they can be parsed on every core, and so that a
//! broken one costs only itself. A CSV library's reader allows neither, and reads ahead on a pipe.

use memchr::memchr2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Lines,
    /// With this separator, and quotes that may hold line breaks.
    Delimited(u8),
    Json(Within),
}

/// What surrounds the JSON values that are the records.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Within {
    Nothing,
    /// A list whose `[` has been read.
    List,
    /// The same, as a field of an object whose other fields are passed over.
    Field,
    /// The list has ended, and nothing may follow.
    End,
    /// What follows is passed over.
    Tail,
}

/// The bytes up to `used`, of which the first `length` are a record, or none are.
pub struct Cut {
    pub length: Option<usize>,
    pub used: usize,
    pub problem: Option<&'static str>,
}

impl Cut {
    fn record(length: usize, used: usize) -> Option<Self> {
        Some(Self {
            length: Some(length),
            used,
            problem: None,
        })
    }

    fn gap(used: usize) -> Option<Self> {
        Some(Self {
            length: None,
            used,
            problem: None,
        })
    }

    fn broken(problem: &'static str, used: usize) -> Option<Self> {
        Some(Self {
            length: Some(0),
            used,
            problem: Some(problem),
        })
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    /// At the start of a cell, or outside a JSON string.
    #[default]
    Outside,
    Bare,
    Quoted,
    /// After a quote within a quoted cell, or a backslash within a JSON string.
    Escaped,
}

/// How far the record that is still arriving has been looked through.
#[derive(Default)]
struct Scan {
    at: usize,
    state: State,
    depth: usize,
    /// Whether its start has been thrown away.
    headless: bool,
}

pub struct Splitter {
    shape: Shape,
    scan: Scan,
}

impl Splitter {
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            scan: Scan::default(),
        }
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The next cut in `bytes`, which start where the last one ended. `None` asks for more, or at
    /// the `end` says that all is read.
    pub fn next(&mut self, bytes: &[u8], end: bool) -> Option<Cut> {
        let cut = match self.shape {
            Shape::Lines => self.line(bytes),
            Shape::Delimited(separator) => self.delimited(bytes, separator, end),
            Shape::Json(within) => self.json(bytes, within, end),
        };
        let rest = end && (!bytes.is_empty() || self.scan.headless);
        let cut = cut.or_else(|| Cut::record(bytes.len(), bytes.len()).filter(|_| rest));
        match cut {
            Some(_) => self.scan = Scan::default(),
            None => self.scan.at = bytes.len(),
        }
        cut
    }

    /// Notes that all the bytes seen of an unfinished record have been thrown away.
    pub fn forget(&mut self) {
        (self.scan.at, self.scan.headless) = (0, true);
    }

    fn line(&self, bytes: &[u8]) -> Option<Cut> {
        let end = self.scan.at + memchr2(b'\n', b'\r', &bytes[self.scan.at..])?;
        Cut::record(end, end + 1)
    }

    fn delimited(&mut self, bytes: &[u8], separator: u8, end: bool) -> Option<Cut> {
        // A quote left open would swallow the rows below, so reading goes on from its line's end.
        let unclosed = |seen: &[u8]| {
            let line = memchr2(b'\n', b'\r', seen)?;
            Cut::broken("a quote is never closed", line + 1)
        };
        let mut state = self.scan.state;
        for (at, &byte) in bytes.iter().enumerate().skip(self.scan.at) {
            state = match (state, byte) {
                (State::Quoted, b'"') => State::Escaped,
                (State::Quoted, _) | (State::Outside | State::Escaped, b'"') => State::Quoted,
                (_, b'\n' | b'\r') => return Cut::record(at, at + 1),
                _ if byte == separator => State::Outside,
                (_, b' ') => state,
                (State::Escaped, _) => match unclosed(&bytes[..at]) {
                    None => State::Bare,
                    cut => return cut,
                },
                _ => State::Bare,
            };
        }
        self.scan.state = state;
        (end && state == State::Quoted)
            .then(|| unclosed(&[bytes, b"\n"].concat()))?
            .map(|cut| Cut {
                used: cut.used.min(bytes.len()),
                ..cut
            })
    }

    fn json(&mut self, bytes: &[u8], within: Within, end: bool) -> Option<Cut> {
        if self.scan.at == 0 && !self.scan.headless {
            let is_gap =
                |byte: &&u8| byte.is_ascii_whitespace() || **byte == b',' || within == Within::Tail;
            let gap = bytes.iter().take_while(is_gap).count();
            let (next, cut) = match (bytes.first(), within) {
                _ if gap > 0 => (within, Cut::gap(gap)),
                (None, Within::List | Within::Field) if end => (
                    Within::Tail,
                    Cut::broken("the file ends before its list does", 0),
                ),
                (Some(b']'), Within::List) => (Within::End, Cut::gap(1)),
                (Some(b']'), Within::Field) => (Within::Tail, Cut::gap(1)),
                (Some(_), Within::End) => {
                    let problem =
                        "text follows the list; for a value a line use --input-format jsonl";
                    (Within::Tail, Cut::broken(problem, 1))
                }
                _ => (within, None),
            };
            self.shape = Shape::Json(next);
            if cut.is_some() {
                return cut;
            }
        }
        let Scan {
            at: from,
            state,
            depth,
            ..
        } = &mut self.scan;
        for (at, &byte) in bytes.iter().enumerate().skip(*from) {
            match (*state, byte) {
                (State::Escaped, _) | (State::Outside, b'"') => *state = State::Quoted,
                (State::Quoted, b'\\') => *state = State::Escaped,
                // No string holds a line break, so a missing quote spoils only its own line.
                (State::Quoted, b'"' | b'\n' | b'\r') => *state = State::Outside,
                (State::Quoted, _) => {}
                (_, b'{' | b'[') => *depth += 1,
                (_, b'}' | b']') if *depth > 1 => *depth -= 1,
                (_, b'}' | b']') if *depth == 1 => return Cut::record(at + 1, at + 1),
                (_, b',' | b']') if *depth == 0 && at > 0 => return Cut::record(at, at),
                _ => {}
            }
        }
        None
    }
}
