//! Cells that show a file's encoding to have been guessed wrongly.

use crate::pattern::pattern;

/// Whether a few letters outside ASCII stand between parts of a sum, in place of `÷` or `×`.
pub(crate) fn is_sum(text: &str) -> bool {
    let gap = pattern!(r"[\d()+*/=-] ?([^\x00-\x7f]{1,3}) ?[\d()+*/=-]");
    let has_letter = |it: regex_lite::Captures| it[1].contains(char::is_alphabetic);
    !text.is_ascii() && gap.captures_iter(text).any(has_letter)
}

/// Whether a capital or a sign stands within a word, as in `JosŽ` and `Jo‹o`. Windows' encodings
/// have those where Mac Roman, which is never guessed, has its small letters.
pub(crate) fn is_word(text: &str) -> bool {
    let word = pattern!(r"[a-z][\x80-\x9fŠŒŽŸ‡ˆ‰]|[A-Za-z][\x80-\x9fŠŒŽŸ‡ˆ‰‹›‘“”•˜™¿][a-z]");
    !text.is_ascii() && word.is_match(text)
}
