//! The header of a table: the likeliest record above the first that holds data.

use super::record::{Form, Kind, Record, cells};
use crate::cell::hand::Hand;
use crate::cell::{Value, arithmetic, is_rule, number};
use crate::choose::names::{Hint, hint};
use crate::choose::{Survey, heading};
use crate::limits::COLUMNS;
use crate::options::Options;

/// The first records of a text, as they are cut at a separator.
pub(super) type Sample<'a> = (Kind, &'a [Record]);

/// Which separator to take: whether the data is as wide as the header, the header's line if it
/// names the hand, and how many names it has.
type Rank = (bool, Option<u64>, usize);

/// The form of the table, if it is one, and whether a row of data bears that out.
pub(super) fn find(samples: &[Sample], options: &Options) -> Option<(Form, bool)> {
    if !options.reading.no_header {
        let headers = samples.iter().rev().filter_map(|it| header(*it, options));
        return headers.max_by_key(|it| it.2).map(|it| (it.0, it.1));
    }
    let widths = |it: &Sample<'_>| Vec::from_iter(it.1.iter().map(|it| cells(it.text()).count()));
    let is_split = |it: &&Sample| 2 * widths(it).iter().filter(|it| **it > 1).count() >= it.1.len();
    let sample = samples.iter().find(is_split).unwrap_or(&samples[0]);
    let (mut form, width) = (Form::new(sample.0), *widths(sample).iter().max()?);
    form.names = (1..=width.min(COLUMNS)).map(|it| it.to_string()).collect();
    (options.reading.hand_column.is_some() || !options.key.is_empty()).then_some((form, true))
}

fn header((kind, records): Sample, options: &Options) -> Option<(Form, bool, Rank)> {
    let given = options.reading.hand_column.as_deref();
    let records = records.iter().filter(|it| !is_rule(it.text()));
    let cut = records
        .clone()
        .map(|it| cells(it.text()).take(COLUMNS).collect());
    let cut: Vec<Vec<_>> = cut.collect();
    let rows = Vec::from_iter(cut.iter().map(Vec::as_slice));
    let is_named = |at: &usize| names_the_hand(rows[*at], given);
    // A title may have numbers in it, but data has them under names.
    let is_data = |&at: &usize| {
        let (above, row) = (rows[at - 1], rows[at]);
        let is_under = above.len() >= row.len() && (filled(above) > 1 || row.len() == 1);
        let is_under = is_under || is_frame(above) || is_named(&(at - 1));
        // The index and the hand `1 2 3 4` count from 0 too.
        let is_header = is_frame(row) && filled(above) < 4;
        has_arithmetic(row) || (is_under && cards(row.iter()) > 1 && !is_header)
    };
    let end = ((0..rows.len()).find(is_named).unwrap_or(0) + 1..rows.len()).find(is_data);
    let (data, end) = (
        end.map_or(&[][..], |at| rows[at]),
        end.unwrap_or(rows.len()),
    );

    // A title such as "Puzzles" names the hand too, but a fuller row follows it.
    let is_fullest = |&at: &usize| (at..end).all(|it| filled(rows[it]) <= filled(rows[at]));
    let named = (0..end).rfind(is_named).filter(is_fullest);
    let telling = |at: usize| rows[at].iter().filter(|it| is_telling(it)).count();
    let likeliest = (0..end).max_by_key(|&at| (filled(rows[at]), telling(at), end - at));
    let (at, mut form) = (named.or(likeliest)?, Form::new(kind));

    let row = rows[at];
    let fits = row.len() > 1 && data.len() == row.len();
    let over_cards = row.iter().zip(data).filter(|it| Hand::size(it.1) > 0);
    let is_a_row = has_arithmetic(row) || cards(over_cards.map(|it| it.0)) > 1;
    // Any title has commas. Over bare hands, a header has a name for each cell.
    let is_full = named.is_some() || (fits && filled(row) + 1 >= filled(data));
    let is_header = match options.only_puzzles && given.is_none() {
        _ if is_frame(row) => given.is_some() || row[0].trim().is_empty(),
        true => !is_a_row && is_full && Hand::size(&rows[0].join(" ")) < 2,
        false => !is_a_row && (filled(row) > 1 || !data.is_empty()),
    };
    form.names = row.iter().map(|it| it.trim().to_owned()).collect();
    form.titles = rows[..at].iter().map(|it| it.join(" ")).collect();
    form.top = records.clone().nth(at)?.line;
    if row.len() == 1 && options.only_puzzles {
        form.kind = Kind::List;
    }
    // In a header of two rows, the lower one names only the cards.
    if at > 0 && filled(rows[at - 1]) > 1 && !survey(row).card_columns().is_empty() {
        let (names, upper) = (&mut form.names, rows[at - 1]);
        names.resize(row.len().max(upper.len()), String::new());
        let blank = names.iter_mut().zip(upper).filter(|it| it.0.is_empty());
        blank.for_each(|(name, upper)| *name = upper.trim().to_owned());
    }
    let rank = (fits, named.map(|_| form.top), filled(row));
    is_header.then_some((form, !data.is_empty(), rank))
}

fn is_telling(name: &str) -> bool {
    hint(name) != Hint::Unknown || heading::has_hand(name) || heading::numbered(name).is_some()
}

fn survey(names: &[&str]) -> Survey<'static, 'static> {
    let head = names.iter().map(|&it| (it.into(), Value::Null));
    Survey::new(&Vec::from_iter(head), &[])
}

fn names_the_hand(row: &[&str], given: Option<&str>) -> bool {
    let survey = survey(row);
    let is_given = |names| survey.given_list(names, "").is_ok();
    let is_named = match given {
        // Any row has a column of a given number, and a path goes on within a cell.
        Some(names) if !names.contains(char::is_alphabetic) => false,
        Some(names) => is_given(names) || names.split('.').take(1).any(is_given),
        None => survey.hand() != Ok(None) || !survey.card_columns().is_empty(),
    };
    is_named && cards(row.iter()) < 2 && !has_arithmetic(row)
}

/// Whether this is the header of a data frame with no names, as `0,1,2,3` and `,0` are.
pub(crate) fn is_frame(row: &[&str]) -> bool {
    let mut names = (0..).zip(row.iter().filter(|it| !it.trim().is_empty()));
    let least = if row[0].trim().is_empty() { 1 } else { 4 };
    filled(row) >= least && names.all(|(at, name)| number::card(name) == Ok(at))
}

fn filled(row: &[&str]) -> usize {
    row.iter().filter(|it| !it.trim().is_empty()).count()
}

/// How many cards some cells hold. A letter alone may be a column's name.
fn cards<'a>(cells: impl Iterator<Item = &'a &'a str>) -> usize {
    let numbers = cells.filter(|it| it.contains(char::is_numeric));
    numbers.map(|it| Hand::size(it)).sum()
}

/// A question's heading may give an example.
fn has_arithmetic(row: &[&str]) -> bool {
    let is_answer = |it: &&str| arithmetic::is_in(it, &[]) && !heading::has_hand(it);
    row.iter().any(is_answer)
}
