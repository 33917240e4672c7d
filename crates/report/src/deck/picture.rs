//! A deck as an SVG: the cards, an arc for each jump, and below them a lane for each start.
//!
//! The deck is drawn once, as one long strip, and each row of the page shows a part of it. Wins
//! are solid and losses dashed, so the picture also reads when printed without colour.

use std::collections::BTreeMap;

use deck_stack::{Check, Error, Goal, Rules};

use super::wording::verdict;

/// The most cards in a row.
const ROW: usize = 20;
/// From one card to the next.
const PITCH: usize = 56;
const CARD_WIDTH: usize = 46;
const CARD_HEIGHT: usize = 66;
/// The height of the tallest arc.
const ARC: usize = 110;
/// From one start's lane to the next.
const LANE: usize = 20;
/// From the top of a row to its cards, its positions and its first lane.
const CARDS_Y: usize = ARC + 10;
const POSITIONS_Y: usize = CARDS_Y + CARD_HEIGHT + 18;
const LANES_Y: usize = POSITIONS_Y + 20;
/// The margins: labels go on the left, and verdicts on the right.
const LEFT: usize = 90;
const RIGHT: usize = 100;
const TOP: usize = 100;
/// Room for the heading and the key.
const MIN_WIDTH: usize = 820;

const WIN: &str = "#17609c";
const LOSE: &str = "#c2361f";
const GREY: &str = "#666";
const INSERTED: &str = "#ffe08a";

/// The lines of the file.
type Svg = Vec<String>;

/// Draws a whole deck as SVG, with the cards at the `inserted` positions shaded.
pub(super) fn picture(rules: &Rules, deck: &[u8], inserted: &[usize]) -> Result<String, Error> {
    let check = &deck_stack::check(rules, deck)?;
    let (cards, svg) = (deck.len(), &mut Svg::new());
    let rows = cards.div_ceil(ROW);
    let per_row = cards.div_ceil(rows);
    let row_height = LANES_Y + LANE * check.paths.len();
    let width = (LEFT + per_row * PITCH + RIGHT).max(MIN_WIDTH);
    let height = TOP + rows * row_height + 10;
    svg.push(format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="14">"#
    ));
    svg.push(format!("<title>{}</title>", verdict(check)));
    svg.push(r#"<rect width="100%" height="100%" fill="white"/>"#.to_owned());
    svg.push(r#"<defs><g id="strip" text-anchor="middle">"#.to_owned());
    draw_cards(svg, deck, inserted, check);
    draw_arcs(svg, deck, check);
    draw_lanes(svg, check);
    svg.push("</g></defs>".to_owned());
    draw_heading(svg, inserted, check);
    for row in 0..rows {
        let (top, left) = (TOP + row * row_height, row * per_row * PITCH);
        let span = if row + 1 < rows {
            per_row * PITCH
        } else {
            cards * PITCH + RIGHT - left
        };
        svg.push(format!(
            r##"<svg x="{LEFT}" y="{top}" width="{span}" height="{row_height}" viewBox="{left} 0 {span} {row_height}"><use xlink:href="#strip"/></svg>"##
        ));
        text(svg, (20, top + POSITIONS_Y), GREY, "position");
        for path in &check.paths {
            let at = (20, top + lane_y(path.start) + 5);
            text(svg, at, "black", &format!("start {}", path.start));
        }
    }
    svg.push("</svg>\n".to_owned());
    Ok(svg.join("\n"))
}

fn draw_heading(svg: &mut Svg, inserted: &[usize], check: &Check) {
    let paths = &check.paths;
    let title = match paths.iter().filter(|path| !path.wins).count() {
        0 | 1 => verdict(check),
        n => format!("The deck loses from {n} of {} starts.", paths.len()),
    };
    svg.push(format!(
        r#"<text x="20" y="38" font-size="24" font-weight="bold">{title}</text>"#
    ));
    let rules = &check.rule;
    let end = match rules.goal() {
        Goal::AnyAce => "any ace",
        _ => "the last card, an ace",
    };
    let (copies, ranks) = (rules.copies(), rules.ranks());
    let rules =
        format!("{copies} of each card from 1 to {ranks}. A start wins if it lands on {end}.");
    text(svg, (20, 64), GREY, &rules);
    let mut key = "A card sends play that many cards on; an ace counts 1.".to_owned();
    if !check.wins {
        key += " Dashed paths run off the end.";
    }
    if !inserted.is_empty() {
        key += " Shaded cards were inserted.";
    }
    text(svg, (20, 84), GREY, &key);
}

fn draw_cards(svg: &mut Svg, deck: &[u8], inserted: &[usize], check: &Check) {
    for (position, &card) in (1..).zip(deck) {
        let x = middle(position);
        let left = x - CARD_WIDTH / 2;
        let is_inserted = inserted.contains(&position);
        let fill = if is_inserted { INSERTED } else { "white" };
        let ends_here = |path: &deck_stack::Path| path.positions.last() == Some(&position);
        let won_here = (check.paths.iter()).any(|path| path.wins && ends_here(path));
        let (ink, weight) = if won_here { (WIN, 4) } else { ("#333", 1) };
        svg.push(format!(
            r#"<rect x="{left}" y="{CARDS_Y}" width="{CARD_WIDTH}" height="{CARD_HEIGHT}" rx="6" fill="{fill}" stroke="{ink}" stroke-width="{weight}"/>"#
        ));
        let letter = match card {
            1 => "A",
            11..=13 if check.rule.ranks() <= 13 => ["J", "Q", "K"][card as usize - 11],
            _ => "",
        };
        if !letter.is_empty() {
            text(svg, (left + 10, CARDS_Y + 17), "black", letter);
        }
        let y = CARDS_Y + CARD_HEIGHT / 2 + 11;
        svg.push(format!(
            r#"<text x="{x}" y="{y}" font-size="27">{card}</text>"#
        ));
        text(svg, (x, POSITIONS_Y), GREY, &position.to_string());
    }
}

/// Paths that meet go on together, so each card has one arc at most.
fn draw_arcs(svg: &mut Svg, deck: &[u8], check: &Check) {
    let mut jumps = BTreeMap::new();
    for path in &check.paths {
        let leaving = path.positions.len() - usize::from(path.wins);
        jumps.extend(path.positions[..leaving].iter().map(|&at| (at, path.wins)));
    }
    for (&from, &wins) in &jumps {
        let card = usize::from(deck[from - 1]);
        let to = (from + card).min(deck.len() + 1);
        // Arcs leave from the right of a card and arrive on its left, so the two never merge.
        let (x1, x2) = (middle(from) + 9, middle(to) - 9);
        let rise = 18 + (ARC - 18) * card / check.rule.ranks().max(8);
        let (y, head) = (CARDS_Y - 1, CARDS_Y - 10);
        // A cubic curve rises three quarters of the way to its control points.
        let peak = head as isize - (rise as isize - 10) * 4 / 3;
        let (colour, stroke) = style(wins);
        svg.push(format!(
            r#"<path d="M{x1} {y}V{head}C{x1} {peak} {x2} {peak} {x2} {head}" fill="none" {stroke}/><path d="M{x2} {y}l-5 -10h10z" fill="{colour}"/>"#
        ));
    }
}

fn draw_lanes(svg: &mut Svg, check: &Check) {
    let edge = check.rule.cards() * PITCH;
    for path in &check.paths {
        let (x, y) = (middle(path.start), lane_y(path.start));
        let (colour, stroke) = style(path.wins);
        let (end, word) = match path.positions.last() {
            Some(&last) if path.wins => (middle(last), "wins"),
            _ => (edge + 20, "loses"),
        };
        svg.push(format!(r##"<path d="M0 {y}H{edge}" stroke="#e4e4e4"/>"##));
        svg.push(format!(r#"<path d="M{x} {y}H{end}" {stroke}/>"#));
        for x in path.positions.iter().map(|&at| middle(at)) {
            svg.push(format!(
                r#"<circle cx="{x}" cy="{y}" r="5" fill="{colour}"/>"#
            ));
        }
        text(svg, (edge + 50, y + 5), colour, word);
    }
}

/// The middle of the card at `position`, along the strip.
fn middle(position: usize) -> usize {
    position * PITCH - PITCH / 2
}

fn lane_y(start: usize) -> usize {
    LANES_Y + (start - 1) * LANE
}

/// A path's colour, and the attributes of its line.
fn style(wins: bool) -> (&'static str, String) {
    let (colour, dashes) = if wins { (WIN, "none") } else { (LOSE, "6 4") };
    let stroke = format!(r#"stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}""#);
    (colour, stroke)
}

fn text(svg: &mut Svg, (x, y): (usize, usize), colour: &str, words: &str) {
    let text = format!(r#"<text x="{x}" y="{y}" fill="{colour}">{words}</text>"#);
    svg.push(text);
}
