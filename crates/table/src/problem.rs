//! Messages that may name an option.

use card_core::Problem;

pub(crate) type Result<T, E = Problem> = std::result::Result<T, E>;

const UNREADABLE: &str = "cannot read it: ";

/// A message from format strings, the bare names of options, and expressions in braces.
macro_rules! problem {
    (@add $so_far:expr, $option:ident) => { $so_far.field(stringify!($option)) };
    (@add $so_far:expr, {$shown:expr}) => { $so_far.text($shown) };
    (@add $so_far:expr, $text:literal) => { $so_far.text(format_args!($text)) };
    ($($part:tt)+) => {{
        let problem = card_core::Problem::default();
        $(let problem = $crate::problem::problem!(@add problem, $part);)+
        problem
    }};
}

macro_rules! bail {
    ($($part:tt)+) => { return Err($crate::problem::problem!($($part)+)) };
}

macro_rules! ensure {
    ($condition:expr, $($part:tt)+) => {
        if !$condition {
            $crate::problem::bail!($($part)+);
        }
    };
}

pub(crate) use {bail, ensure, problem};

/// The start of a user's text, in backticks.
pub(crate) fn quoted(text: &str) -> String {
    let shown = text.chars().take(60);
    let shown = shown.map(|c| if c.is_control() { ' ' } else { c });
    format!("`{}`", String::from_iter(shown))
}

/// The first twenty of some names, with commas between them.
pub(crate) fn listed(names: impl IntoIterator<Item = String>) -> String {
    let mut names = names.into_iter();
    let first = Vec::from_iter(names.by_ref().take(20)).join(", ");
    first + names.next().map_or("", |_| " and more")
}

/// The same problem after the name of the file or the line that it is about.
pub(crate) fn about(place: &str, problem: Problem) -> Problem {
    match problem.to_string().strip_prefix(UNREADABLE) {
        Some(cause) => problem!("cannot read {place}: {cause}"),
        None => problem!("{place}: ").then(problem),
    }
}

pub(crate) fn unreadable(error: std::io::Error) -> Problem {
    problem!("{UNREADABLE}{error}")
}
