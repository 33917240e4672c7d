//! Regular expressions, which are slow enough to be kept from the text of a usual row.

/// A pattern that is compiled when it is first used.
macro_rules! pattern {
    ($pattern:literal) => {{
        static PATTERN: std::sync::OnceLock<regex_lite::Regex> = std::sync::OnceLock::new();
        PATTERN.get_or_init(|| regex_lite::Regex::new($pattern).expect("the pattern is sound"))
    }};
}

pub(crate) use pattern;
