//! Whether a text holds arithmetic, which is the evidence that it could be an answer.

/// Whether two numbers have an operator between them. Dates, ranges and marks such as `3/5` look
/// like that too, so `-`, `/`, `:` and `x` count only between `cards`, or beside a bracket or a `=`.
pub(crate) fn is_in(text: &str, cards: &[i64]) -> bool {
    let (mut rest, mut before) = (text, None);
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let (gap, digits) = rest.split_at(start);
        rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &digits[..digits.len() - rest.len()];
        // A leading zero is a clock's.
        let is_padded = digits.len() > 1 && digits.starts_with('0');
        let number = digits.parse::<i64>().ok().filter(|_| !is_padded);
        let are_cards = |pair: (i64, i64)| cards.contains(&pair.0) && cards.contains(&pair.1);
        let is_operator = |pair| match gap.trim_matches([' ', '(', ')']) {
            "+" | "*" | "×" | "÷" | "−" | "·" | "\\times" | "\\cdot" | "\\div" | "\\*" => true,
            "-" | "/" | ":" | "x" | "X" | "}{" => {
                are_cards(pair) || gap.contains(['(', ')']) || rest.trim_start().starts_with('=')
            }
            _ => false,
        };
        if before.zip(number).is_some_and(is_operator) {
            return true;
        }
        before = number;
    }
    false
}
