//! Numbers as spreadsheets and data frames show them.

use card_core::Problem;
use make24::{Expr, Target};

use super::Value;
use crate::pattern::pattern;
use crate::problem::{Result, bail, ensure, quoted};

/// One card, which may end in `.0` or have an exponent.
pub(crate) fn card(text: &str) -> Result<i64> {
    let text = text.trim_matches(|c: char| c.is_whitespace() || is_invisible(c));
    let plain = plain_digits(text);
    card_core::parse_card(&plain).or_else(|error| {
        let number = plain.contains(['e', 'E']).then(|| written_target(text));
        let whole = number.and_then(|it| it.ok()?.to_i64());
        whole.ok_or_else(|| Problem::new(error))
    })
}

#[inline]
pub(crate) fn target(value: &Value) -> Result<Target> {
    match value {
        Value::Int(number) => Ok((*number).into()),
        Value::Float(number) => Ok(Target::try_from(*number)?),
        _ => written_target(&super::text(value)),
    }
}

/// `24`, `24.0`, `1,250`, `2.4E+01`, `２４`, `7,5`, `15/2` or the formula `=4*6`.
pub(crate) fn written_target(text: &str) -> Result<Target> {
    if let Ok(whole) = text.parse::<i64>() {
        return Ok(whole.into());
    }
    let text = text.trim().trim_start_matches('\'');
    if let Some(value) = (text.strip_prefix('=')).and_then(|it| it.parse::<Expr>().ok()?.value()) {
        return Ok(value.to_string().parse()?);
    }
    let plain = plain_digits(text);
    let is_marked = plain.contains(['.', ',', ' ', '\u{a0}', '\u{202f}']);
    if is_marked && pattern!(r"^-?[1-9]\d?\d?(?:(?:\.\d{3})+|,000)$").is_match(&plain) {
        bail!("the mark in the target " {quoted(text)} " could stand before thousands or before "
            "decimals: write it in plain digits, or as a fraction such as 57/8");
    }
    let grouped = pattern!(r"^-?[1-9]\d?\d?(?:[, \u{a0}\u{202f}]\d{3})+$");
    let target: Target = match is_marked && grouped.is_match(&plain) {
        true => plain
            .replace(|c: char| c == ',' || c.is_whitespace(), "")
            .parse(),
        false => plain.replacen(',', ".", 1).parse(),
    }?;
    // From twelve digits on, a spreadsheet's exponent stands for digits that it has dropped.
    let is_large = target.to_i64().map_or(0, i64::unsigned_abs) >= 100_000_000_000;
    ensure!(
        !(is_large && plain.find(['e', 'E']).is_some_and(|digits| digits < 17)),
        "the target " {quoted(text)} " looks rounded: write it in plain digits"
    );
    Ok(target)
}

pub(super) fn is_invisible(c: char) -> bool {
    c.is_control() || matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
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
        '．' => '.',
        _ => c,
    }))
}
