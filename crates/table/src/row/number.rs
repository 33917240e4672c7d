//! Numbers as spreadsheets and data frames show them.

use make24::Target;

use crate::error::{Result, quoted, refusal};

/// One card, which may end in `.0`.
pub(crate) fn card(text: &str) -> Result<i64> {
    let text = text.trim_matches(|c: char| c.is_whitespace() || is_invisible(c));
    card_core::parse_card(&plain_digits(text)).map_err(|error| refusal!("{error}"))
}

#[inline]
pub(crate) fn target(text: &str) -> Result<Target> {
    if let Ok(number) = text.parse::<i64>() {
        return Ok(number.into());
    }
    let text = text.trim().trim_start_matches('\'');
    if let Some(number) = whole_number(text) {
        return Ok(number.into());
    }
    let could_be_thousands = text.split_once('.').is_some_and(|it| it.1.len() == 3);
    if !could_be_thousands
        && let Ok(fraction) = text.parse::<Target>()
        && fraction.to_i64().is_none()
    {
        return Ok(fraction);
    }
    let text = quoted(text);
    Err(refusal!(
        "the target {text} is not a whole number in plain digits"
    ))
}

pub(super) fn is_invisible(c: char) -> bool {
    c.is_control() || matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// `24.0`, `1,250`, `2.4E+01` or `２４`.
fn whole_number(text: &str) -> Option<i64> {
    let text = plain_digits(text);
    if text.contains(['e', 'E']) {
        // From twelve digits on, a spreadsheet's exponent stands for digits that it has dropped.
        let number = text.parse::<f64>().ok();
        let number = number.filter(|n| n.fract() == 0.0 && n.abs() < 1e11);
        return number.map(|n| n as i64);
    }
    let groups = Vec::from_iter(text.split([',', ' ', '\u{a0}', '\u{202f}']));
    let could_be_decimals = groups.len() == 2 && text.ends_with(",000");
    let is_grouped = groups[1..].iter().all(|group| group.len() == 3) && !could_be_decimals;
    groups.concat().parse().ok().filter(|_| is_grouped)
}

/// `24.0`, `24,00` and `２４` as `24`. Three zeros stay, for they could be thousands.
fn plain_digits(number: &str) -> String {
    let whole = match number.split_once(['.', ',']) {
        Some((whole, zeros)) if zeros.len() != 3 && zeros.bytes().all(|b| b == b'0') => whole,
        _ => number,
    };
    String::from_iter(whole.chars().map(|c| match c {
        '０'..='９' => char::from(b'0' + (u32::from(c) - u32::from('０')) as u8),
        '−' | '－' => '-',
        _ => c,
    }))
}
