//! Text that is not JSON: a table with a header, one without, or a list of hands.

use std::cmp::Reverse;

use super::found::Found;
use super::list;
use super::sample::{Sample, Sampled};
use crate::cell::hand::Hand;
use crate::cell::{arithmetic, number};
use crate::choose::names::{Hint, hint};
use crate::choose::{Survey, card_columns, heading};
use crate::layout::Kind;
use crate::options::Options;
use crate::problem::{Result, bail, ensure};
use crate::source::{Origin, Shape, Text};

/// A header, by its place in a sample.
struct Header<'a> {
    separator: u8,
    records: &'a [Sampled],
    at: usize,
    /// The first row of data under it, which proves it to be no title.
    data: Option<&'a Sampled>,
}

pub(super) fn find(
    text: &Text,
    separators: &[u8],
    options: &Options,
    answers: bool,
) -> Result<Option<Found>> {
    let reading = &options.reading;
    let given = match reading
        .separator
        .filter(|_| !matches!(text.origin, Origin::Sheet(_)))
    {
        Some(c) if c.is_ascii() && !"\"\r\n".contains(c) => Some(c as u8),
        Some(_) => bail!(separator " must be one ASCII character, and no quote or line break"),
        None => None,
    };
    let separators = given.as_ref().map_or(separators, std::slice::from_ref);
    let lines = Sample::take(text, Shape::Lines);
    let tables = separators
        .iter()
        .map(|&it| (it, Sample::take(text, Shape::Delimited(it))));
    let tables = Vec::from_iter(tables);
    let is_whole = tables.iter().all(|(_, sample)| sample.is_whole);
    if lines.records.is_empty() {
        return Ok(None);
    }
    if reading.no_header && (reading.hand_column.is_some() || !options.key.is_empty()) {
        return Ok(Some(numbered(&tables, options)));
    }
    let list = list::Start::find(&lines).filter(|_| reading.hand_column.is_none());
    let has_index = |(_, sample): &(u8, Sample)| {
        let mut pairs = sample.records.windows(2);
        let opens = sample
            .records
            .first()
            .is_some_and(|it| is_indexed(&it.cells));
        opens || pairs.any(|it| is_indexed(&it[0].cells) && !it[1].cells[0].is_empty())
    };
    let is_list =
        list.as_ref().is_some_and(|it| it.is_sure && !answers) && !tables.iter().any(has_index);

    // The separator is the one under which data comes first, with the nearest and widest header.
    let named = tables
        .iter()
        .filter_map(|(it, sample)| Header::named(*it, &sample.records, options));
    let named = named.min_by_key(|it| {
        let lines = it.data.map(|data| (data.line, Reverse(it.record().line)));
        (lines.is_none(), lines, Reverse(it.record().cells.len()))
    });
    let unnamed = || {
        let all = tables.iter().rev();
        let all = all.filter_map(|(it, sample)| Header::unnamed(*it, &sample.records, answers));
        all.max_by_key(|it| {
            let width = it.record().cells.len();
            (
                it.data.map(|data| data.cells.len() == width),
                it.record().filled(),
            )
        })
    };
    let header = match named {
        _ if is_list || reading.no_header => None,
        Some(named) if named.data.is_some() => Some(named),
        named => unnamed()
            .filter(|it| it.data.is_some() || named.is_none())
            .or(named),
    };
    match (header, list) {
        (Some(header), _) if header.data.is_some() || is_whole => header.found(answers).map(Some),
        (None, Some(list)) if list.is_sure || is_whole || (!answers && list.hand.is_some()) => {
            list.read(reading, answers).map(Some)
        }
        _ if is_whole => {
            bail!("no header names the hand: add one, or give " no_header " with " hand_column)
        }
        _ => Ok(None),
    }
}

/// Whether this is the header of a data frame with an index and no names, as `,0,1,2` is.
pub(crate) fn is_indexed(cells: &[impl AsRef<str>]) -> bool {
    let cells = cells.iter().map(|it| it.as_ref().trim());
    let numbers = cells.clone().filter(|it| !it.is_empty());
    cells.clone().next() == Some("") && numbers.clone().count() > 0 && counts_from_zero(numbers)
}

fn counts_from_zero<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    (0..)
        .zip(cells)
        .all(|(at, cell)| number::card(cell) == Ok(at))
}

impl<'a> Header<'a> {
    fn record(&self) -> &'a Sampled {
        &self.records[self.at]
    }

    /// The last record that names the hand, above the first that has cards in those columns.
    fn named(separator: u8, records: &'a [Sampled], options: &Options) -> Option<Self> {
        let given = options.reading.hand_column.as_deref();
        let by_number = given.is_some_and(|it| !it.contains(char::is_alphabetic));
        let mut found = None::<(usize, Vec<usize>)>;
        let mut data = None;
        for (at, record) in records.iter().enumerate() {
            let own = hand_columns(record, given);
            if let Some((header, columns)) = &found {
                let (header, names_a_hand) = (&records[*header], !by_number && !own.is_empty());
                if heads(header, columns, record, names_a_hand) {
                    data = Some(record);
                    break;
                }
                // A title such as "Puzzles" stands right above a wider row that holds no cards.
                let is_wider = record.filled() > header.filled();
                if names_a_hand
                    || (is_wider && (by_number || header.filled() == 1) && !is_data(record))
                {
                    found = None;
                }
            }
            found = found.or((!own.is_empty()).then_some((at, own)));
        }
        found.map(|(at, _)| Self {
            separator,
            records,
            at,
            data,
        })
    }

    /// The fullest record above the first that holds arithmetic, or cards under a row as wide.
    fn unnamed(separator: u8, records: &'a [Sampled], answers: bool) -> Option<Self> {
        let is_first = |&at: &usize| {
            let (above, record) = (&records[at - 1], &records[at]);
            let is_under = above.filled() > 1 && above.cells.len() >= record.cells.len();
            has_arithmetic(record) || ((is_under || is_indexed(&above.cells)) && is_data(record))
        };
        let first = (1..records.len()).find(is_first);
        let rank = |&at: &usize| {
            let is_telling = |it: &&String| {
                hint(it) != Hint::Unknown
                    || heading::has_hand(it)
                    || heading::numbered(it).is_some()
            };
            (
                records[at].filled(),
                records[at].cells.iter().filter(is_telling).count(),
                Reverse(at),
            )
        };
        let at = (0..first.unwrap_or(records.len())).max_by_key(rank)?;
        let (header, data) = (&records[at], first.map(|it| &records[it]));
        // Any title has commas. Over bare hands, a header has a name for each cell.
        let is_header = match answers {
            true => !has_arithmetic(header) && (header.filled() > 1 || data.is_some()),
            false => {
                let fits = |it: &Sampled| it.cells.len() == header.cells.len() && it.filled() > 1;
                let is_full = |it: &Sampled| header.filled() + 1 >= it.filled();
                data.is_some_and(|it| fits(it) && is_full(it))
                    && (is_indexed(&header.cells) || !is_data(header))
            }
        };
        is_header.then_some(Self {
            separator,
            records,
            at,
            data,
        })
    }

    fn found(&self, answers: bool) -> Result<Found> {
        let record = self.record();
        let cells = record.cells.iter().map(String::as_str);
        let is_frame = counts_from_zero(cells.filter(|it| it.starts_with(char::is_numeric)));
        let under = self.data.unwrap_or(record).cells.iter();
        let repeated = record
            .cells
            .iter()
            .zip(under)
            .filter(|it| Hand::size(it.1) > 0);
        ensure!(
            is_frame || cards(repeated.map(|it| it.0)) < 2,
            "the header holds a hand: if it is a row of data, add " no_header
        );
        let titles = self.records[..self.at].iter().map(|it| it.cells.join(" "));
        let (titles, lines) = (titles.collect(), record.next_line - 1);
        let mut names = record.cells.clone();
        if names.len() == 1 && !answers {
            return Ok(Found {
                names,
                ..list::of(titles, lines, answers)?
            });
        }
        // In a header of two rows, the lower one names only the cards.
        if let Some(above) = self.at.checked_sub(1).map(|it| &self.records[it])
            && above.filled() > 1
            && !card_columns(&Survey::new(&record.names(), &[])).is_empty()
        {
            names.resize(names.len().max(above.cells.len()), String::new());
            let blank = names
                .iter_mut()
                .zip(&above.cells)
                .filter(|it| it.0.is_empty());
            blank.for_each(|(name, upper)| name.clone_from(upper));
        }
        let table = Found::new(
            Kind::Table(self.separator),
            Shape::Delimited(self.separator),
        );
        Ok(Found {
            names,
            titles,
            lines,
            ..table
        })
    }
}

/// The columns that a record would name as the hand's.
fn hand_columns(record: &Sampled, given: Option<&str>) -> Vec<usize> {
    let survey = Survey::new(&record.names(), &[]);
    let fields = match given {
        // A path goes on within a cell.
        Some(names) => (survey.given_list(names, "").ok())
            .or_else(|| survey.given_list(names.split('.').next()?, "").ok())
            .unwrap_or_default(),
        None if record.cells.iter().all(|it| number::card(it).is_ok()) => Vec::new(),
        None => [survey.hinted(&[Hint::Hand]), card_columns(&survey)].concat(),
    };
    fields.into_iter().map(|it| it.column).collect()
}

/// Whether the record is a row of data under this header, if perhaps with a slip in it.
fn heads(header: &Sampled, hand: &[usize], record: &Sampled, names_a_hand: bool) -> bool {
    if header.cells.len() == 1 {
        return Hand::size(&record.cells.join(" ")) > 1;
    }
    let cells = hand.iter().filter_map(|&it| record.cells.get(it));
    let starts_with_card = |cell: &String| {
        let mut words = cell.split(|c: char| !c.is_alphanumeric());
        cell.starts_with('{')
            || words
                .find(|it| !it.is_empty())
                .is_some_and(|it| number::card(it).is_ok())
    };
    cells.clone().map(|cell| Hand::size(cell)).sum::<usize>() > 1
        || (!names_a_hand && record.filled() > 1 && cells.clone().any(starts_with_card))
}

/// Whether a record has a hand in a cell, or numbers in two.
fn is_data(record: &Sampled) -> bool {
    cards(record.cells.iter()) > 1
}

/// How many cards some cells hold. A letter alone may be a column's name.
fn cards<'a>(cells: impl Iterator<Item = &'a String>) -> usize {
    let numbers = cells.filter(|it| it.contains(char::is_numeric));
    numbers.map(|it| Hand::size(it)).sum()
}

/// A question's heading may give an example.
fn has_arithmetic(record: &Sampled) -> bool {
    let is_answer = |it: &String| arithmetic::is_in(it, &[]) && !heading::has_hand(it);
    record.cells.iter().any(is_answer)
}

/// A table with no header. Its separator is the first that shows a hand where the option says.
fn numbered(tables: &[(u8, Sample)], options: &Options) -> Found {
    let given = options.reading.hand_column.as_deref();
    let names = |count| Vec::from_iter((1..=count).map(|n: usize| n.to_string()));
    let rank = |(_, sample): &&(u8, Sample)| {
        let shows_hand = |it: &&Sampled| {
            let header = Sampled {
                cells: names(it.cells.len()),
                ..**it
            };
            let hand = hand_columns(&header, given);
            given.is_none()
                || (!hand.is_empty() && hand.iter().all(|&at| Hand::size(&it.cells[at]) > 0))
        };
        let first = sample.records.iter().find(shows_hand);
        first.map_or((true, u64::MAX), |it| (it.cells.len() == 1, it.line))
    };
    let (separator, sample) = tables.iter().min_by_key(rank).unwrap_or(&tables[0]);
    let width = sample.records.iter().map(|it| it.cells.len()).max();
    let table = Found::new(Kind::Table(*separator), Shape::Delimited(*separator));
    Found {
        names: names(width.unwrap_or(0)),
        ..table
    }
}
