//! Cards, counts and times as people read them.

use std::fmt::Display;

pub use card_core::spaced;

/// A whole number that is not negative, with commas between its thousands.
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (i, digit) in digits.chars().enumerate() {
        if i > 0 && (digits.len() - i).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// A number with its noun, which takes an s unless there is one.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = grouped(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// A fraction of some work as a percentage. It is rounded down, so that only finished work shows as 100%.
pub fn percent(fraction: f64) -> String {
    format!("{:.1}%", (fraction * 1000.0).floor() / 10.0)
}

/// A time in the largest unit of which it has two.
pub fn duration(seconds: f64) -> String {
    let units = [
        ("years", 31_557_600.0),
        ("days", 86_400.0),
        ("hours", 3600.0),
        ("minutes", 60.0),
    ];
    match units.into_iter().find(|unit| seconds >= 2.0 * unit.1) {
        Some((name, size)) if seconds / size >= 1e6 => format!("{:.1e} {name}", seconds / size),
        Some((name, size)) => format!("{:.1} {name}", seconds / size),
        None => format!("{seconds:.2} seconds"),
    }
}
