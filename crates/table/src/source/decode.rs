//! Bytes into text, some whole lines at a time, each of which ends in `\n`.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};
use std::sync::{Arc, OnceLock};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, MACINTOSH, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Text;
use crate::problem::{Result, ensure, problem, quoted, unreadable};

pub(super) type Bytes = BufReader<Box<dyn Read + Send>>;

/// The bytes that are asked for at a time.
pub(super) const PIECE: usize = 1 << 18;

/// The text of some bytes: UTF-8 if they are valid as that, and else in their likeliest encoding.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let utf8 = UTF_8.decode_without_bom_handling_and_without_replacement(bytes);
    utf8.unwrap_or_else(|| likeliest(bytes).decode_without_bom_handling(bytes).0)
}

/// The detector is made for web pages. It knows no Mac Roman, which Excel for Mac writes, and takes
/// `×` and `÷` among digits for letters, so its guess must also give no more oddities than those.
fn likeliest(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, false);
    let guess = detector.guess(None, Utf8Detection::Deny);
    let oddities = |encoding: &&'static Encoding| {
        let chars = Vec::from_iter(encoding.decode_without_bom_handling(bytes).0.chars());
        chars
            .windows(3)
            .filter(|it| is_odd(it[0], it[1], it[2]))
            .count()
    };
    let best = [guess, WINDOWS_1252, MACINTOSH, UTF_8].into_iter();
    best.min_by_key(oddities).unwrap_or(guess)
}

/// A letter between numbers, a capital or a sign within a word, or no character at all.
fn is_odd(before: char, c: char, after: char) -> bool {
    let is_operand = |c: char| c.is_ascii_digit() || "()".contains(c);
    match c {
        '\0'..='\x7f' | '’' | '\u{a0}' => false,
        char::REPLACEMENT_CHARACTER | '\u{80}'..='\u{9f}' => true,
        _ if c.is_lowercase() || c.is_uppercase() => {
            (is_operand(before) && is_operand(after)) || (c.is_uppercase() && before.is_lowercase())
        }
        _ => !c.is_alphabetic() && (before.is_lowercase() || after.is_lowercase()),
    }
}

pub(super) fn open(mut bytes: Bytes, label: Option<&str>) -> Result<Text> {
    let named = label.map(|label| {
        Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
            problem!(encoding ": " {quoted(label)} " is not known: try windows-1252 or macintosh")
        })
    });
    let named = named.transpose()?;
    let start = bytes.fill_buf().map_err(unreadable)?;
    let known = match start {
        [0xef, ..] | [0xfe | 0xff, ..] if start.len() < 3 => Some(UTF_8),
        [1..=255, 0, 1..=255, 0, ..] => Some(UTF_16LE),
        [0, 1..=255, 0, 1..=255, ..] => Some(UTF_16BE),
        _ => Encoding::for_bom(start).map(|it| it.0),
    };
    let is_binary = |byte: &u8| matches!(byte, 0..=8);
    ensure!(
        known.or(named).is_some() || !start.iter().take(64).any(is_binary) || start[0] == b'{',
        "this is not a table or any other text"
    );
    // The decoder waits for three bytes, so it is left out where there is nothing for it to do.
    if let Some(encoding) = named.or(known) {
        let mut builder = DecodeReaderBytesBuilder::new();
        let builder = builder.encoding(Some(encoding)).bom_override(true);
        let decoder: Box<dyn Read + Send> = Box::new(builder.strip_bom(true).build(bytes));
        bytes = BufReader::with_capacity(PIECE, decoder);
    }
    let mut pieces = Pieces {
        bytes,
        pending: Vec::new(),
        guess: Arc::default(),
    };
    let guess = Arc::clone(&pieces.guess);
    let mut text = Text::new(std::iter::from_fn(move || {
        pieces.next().map_err(unreadable).transpose()
    }));
    text.guess = guess;
    Ok(text)
}

struct Pieces {
    bytes: Bytes,
    /// The start of a line.
    pending: Vec<u8>,
    /// The encoding, from the first piece that was not UTF-8.
    guess: Arc<OnceLock<&'static Encoding>>,
}

impl Pieces {
    fn next(&mut self) -> io::Result<Option<String>> {
        let end = loop {
            let (held, read) = match self.bytes.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                read => (self.pending.len(), read?),
            };
            let line_end = memchr::memrchr(b'\n', read).map(|at| held + at + 1);
            self.pending.extend(read);
            self.bytes.consume(self.pending.len() - held);
            match line_end {
                Some(end) => break end,
                None if self.pending.len() == held => break held,
                // In no encoding is one of these a part of another character.
                None if self.pending.len() >= 4 * PIECE => {
                    let gap = self.pending.iter().rposition(|byte| b" ,\"".contains(byte));
                    break gap.map_or(self.pending.len(), |at| at + 1);
                }
                None => {}
            }
        };
        let rest = self.pending.split_off(end);
        let bytes = std::mem::replace(&mut self.pending, rest);
        let text = String::from_utf8(bytes).unwrap_or_else(|error| self.decode(error.as_bytes()));
        Ok((end > 0).then(|| with_plain_line_ends(text)))
    }

    /// A few damaged lines do not change the encoding of the others.
    fn decode(&self, bytes: &[u8]) -> String {
        let lines = bytes.split_inclusive(|&byte| byte == b'\n');
        let sound = lines
            .clone()
            .filter(|it| !it.is_ascii())
            .map(|it| str::from_utf8(it).is_ok());
        if sound
            .map(|is_sound| if is_sound { 1 } else { -1 })
            .sum::<i64>()
            >= 0
        {
            return lines.map(decode).collect();
        }
        let encoding = self.guess.get_or_init(|| likeliest(bytes));
        encoding.decode_without_bom_handling(bytes).0.into_owned()
    }
}

/// Windows adds a CR before the LF each time that a text is written, and old Macs wrote no LF.
fn with_plain_line_ends(text: String) -> String {
    if !text.contains('\r') {
        return text;
    }
    let mut plain = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let bare = line.strip_suffix('\n').map(|it| it.trim_end_matches('\r'));
        plain.push_str(bare.unwrap_or(line));
        plain.extend(bare.map(|_| '\n'));
    }
    plain.replace('\r', "\n")
}
