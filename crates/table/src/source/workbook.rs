//! The sheets of an .xlsx workbook as tables split at tabs, so that they are read as CSV is.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{Data, Reader, SheetType, SheetVisible, Xlsx};
use card_core::Problem;

use super::packed::{allowance, guarded, require_allowed, require_holdable};
use super::{Origin, Text};
use crate::limits::{FIRST_ROWS, WHOLE_BYTES};
use crate::problem::{Result, ensure, listed, problem, quoted};

/// The rows and columns that a sheet can have.
const SIZE: (u32, u32) = (1 << 20, 1 << 14);

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;
/// By row and column, from 0.
type Cells = BTreeMap<(u32, u32), String>;

fn unreadable(error: impl Display) -> Problem {
    problem!("this is not text, nor a whole .xlsx workbook ({error}): save it as .xlsx or CSV")
}

/// The bytes that the cells have come to. One string may fill any number of them.
struct Budget {
    packed: u64,
    used: u64,
}

impl Budget {
    fn spend(&mut self, bytes: u64) -> Result<()> {
        self.used = self.used.saturating_add(bytes);
        require_allowed(self.used, self.packed).and(require_holdable(self.used))
    }
}

pub(super) fn open(bytes: &[u8], sheet: Option<&str>) -> Result<Vec<Text>> {
    guarded(|| {
        require_modest(bytes)?;
        let mut book = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
        let is_wanted = |it: &&calamine::Sheet| match sheet {
            Some(name) => it.name.trim().to_lowercase() == name.trim().to_lowercase(),
            None => it.typ == SheetType::WorkSheet && it.visible == SheetVisible::Visible,
        };
        let all = book.sheets_metadata().to_vec();
        let wanted = Vec::from_iter(all.iter().filter(is_wanted));
        ensure!(
            !wanted.is_empty(),
            "choose a sheet with " sheet ": there are " {listed(all.iter().map(|it| quoted(&it.name)))}
        );
        let mut budget = Budget {
            packed: bytes.len() as u64,
            used: 0,
        };
        let read = |sheet: &calamine::Sheet| {
            let cells = cells(&mut book, &sheet.name, &mut budget)?;
            let text = Text::new(std::iter::once(Ok(table(cells, &mut budget)?)));
            Ok(text.with_origin(Origin::Sheet(quoted(&sheet.name))))
        };
        wanted.into_iter().map(read).collect()
    })
}

/// Refuses a workbook that expands too far: at once if it says so, and else on being unpacked.
fn require_modest(bytes: &[u8]) -> Result<()> {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let packed = bytes.len() as u64;
    let declared = zip.decompressed_size().unwrap_or(0);
    Budget { packed, used: 0 }.spend(declared.try_into().unwrap_or(u64::MAX))?;
    let mut budget = Budget { packed, used: 0 };
    for index in 0..zip.len() {
        let part = zip.by_index(index).map_err(unreadable)?;
        let mut part = part.take(allowance(packed).min(WHOLE_BYTES) + 1);
        budget.spend(io::copy(&mut part, &mut io::sink()).map_err(unreadable)?)?;
    }
    Ok(())
}

fn cells(book: &mut Workbook, sheet: &str, budget: &mut Budget) -> Result<Cells> {
    let merges = book.merge_cells_by_sheet_name(sheet).map_err(unreadable)?;
    let mut reader = book.worksheet_cells_reader(sheet).map_err(unreadable)?;
    let mut cells = Cells::new();
    while let Some(cell) = reader.next_cell_with_formula().map_err(unreadable)? {
        let text = shown(cell.value.into(), cell.formula);
        if !text.is_empty() && cell.pos.0 < SIZE.0 && cell.pos.1 < SIZE.1 {
            budget.spend(text.len() as u64)?;
            cells.insert(cell.pos, text);
        }
    }
    // A hand that is merged over several rows belongs to each that has anything of its own.
    let rows = BTreeSet::from_iter(cells.keys().map(|&(row, _)| row));
    for merge in merges {
        if let Some(text) = cells.get(&merge.start).cloned() {
            for &row in rows
                .range(merge.start.0 + 1..)
                .take_while(|&&it| it <= merge.end.0)
            {
                budget.spend(text.len() as u64)?;
                cells.insert((row, merge.start.1), text.clone());
            }
        }
    }
    Ok(cells)
}

/// A cell as it was meant. A formula of bare arithmetic is an answer that was typed after `=`.
fn shown(value: Data, formula: Option<String>) -> String {
    let is_meant = |formula: &String| {
        !formula.is_empty() && (value == Data::Empty || !formula.contains(char::is_alphabetic))
    };
    match (formula.filter(is_meant), value) {
        (Some(formula), _) => format!("={formula}"),
        // Its serial number would pass for a card or a target.
        (_, Data::DateTime(time)) => match time.to_ymd_hms_milli() {
            (.., hour, minute, second, _) if time.as_f64() < 1.0 => {
                format!("{hour:02}:{minute:02}:{second:02}")
            }
            (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, second, _) => {
                format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
            }
        },
        (_, value) => value.to_string(),
    }
}

/// Rows that may be the header are as wide as the widest of them, as in a sheet saved as CSV.
fn table(cells: Cells, budget: &mut Budget) -> Result<String> {
    let top = cells.keys().next().map_or(0, |&(row, _)| row) + 2 * FIRST_ROWS as u32;
    let width = cells.range(..(top, 0)).map(|(at, _)| at.1).max();
    let (mut table, mut at) = (String::new(), (0, 0));
    let mut repeat = |table: &mut String, mark, count: u32| {
        budget.spend(count.into())?;
        table.extend(std::iter::repeat_n(mark, count as usize));
        Ok::<_, Problem>(())
    };
    for ((row, column), text) in cells {
        if row > at.0 {
            let last = width.filter(|_| at.0 < top).unwrap_or(at.1);
            repeat(&mut table, '\t', last - at.1)?;
            repeat(&mut table, '\n', row - at.0)?;
            at = (row, 0);
        }
        repeat(&mut table, '\t', column - at.1)?;
        at.1 = column;
        match text.contains(['\t', '"', '\r', '\n']) {
            true => table += &format!("\"{}\"", text.replace('"', "\"\"")),
            false => table += &text,
        }
    }
    Ok(table)
}
