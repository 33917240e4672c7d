//! The sheets of an .xlsx workbook as records, so that they are read as CSV is.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{Cursor, Read};

use calamine::{Data, Reader, Sheet, SheetType, SheetVisible, Xlsx};
use card_core::Problem;

use super::packed::{guarded, require_allowed, require_holdable};
use super::record::{BETWEEN, Form, Kind, Record, Records};
use super::{list, table};
use crate::cell;
use crate::limits::{COLUMNS, FIRST_ROWS};
use crate::options::Options;
use crate::problem::{Result, about, ensure, listed, problem, quoted};

/// Counts bytes that are held, and refuses too many. One string may fill any number of cells.
type Spend<'a> = &'a mut dyn FnMut(usize) -> Result<()>;

fn unreadable(error: impl Display) -> Problem {
    problem!("this is not text, nor a whole .xlsx workbook ({error}): save it as .xlsx or CSV")
}

fn budget(packed: &[u8]) -> impl FnMut(usize) -> Result<()> {
    let mut used = 0_u64;
    move |bytes| {
        used = used.saturating_add(bytes as u64);
        require_allowed(used, packed.len() as u64).and(require_holdable(used))
    }
}

/// Each sheet that may hold the rows.
pub(super) fn open(bytes: &[u8], options: &Options) -> Result<Vec<Result<(Form, Records)>>> {
    guarded(|| {
        require_modest(bytes)?;
        let mut book = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
        let is_wanted = |it: &&Sheet| match &options.reading.sheet {
            Some(name) => it.name.trim().to_lowercase() == name.trim().to_lowercase(),
            None => it.typ == SheetType::WorkSheet && it.visible == SheetVisible::Visible,
        };
        let (all, mut sheets) = (book.sheets_metadata().to_vec(), Vec::new());
        let (names, mut spend) = (listed(all.iter().map(|it| quoted(&it.name))), budget(bytes));
        for sheet in all.iter().filter(is_wanted) {
            let records = records(&mut book, &sheet.name, &mut spend)?;
            let among = cell::shown((all.len() > 1).then(|| format!(" (of {names})")));
            let name = format!("sheet {}{among}", quoted(&sheet.name));
            sheets.extend((!records.is_empty()).then(|| source(name, records, options)));
        }
        ensure!(!sheets.is_empty(), "no cells are found: choose with " sheet " among {names}");
        Ok(sheets)
    })
}

fn source(name: String, records: Vec<Record>, options: &Options) -> Result<(Form, Records)> {
    let first = &records[..records.len().min(FIRST_ROWS)];
    let mut form = match table::find(&[(Kind::Table(b','), first)], options) {
        Some((form, _)) => form,
        None => list::find(first, true, options).map_err(|error| about(&name, error))?,
    };
    form.container = Some(name);
    Ok((form, Box::new(records.into_iter().map(|it| Ok(Some(it))))))
}

/// Refuses a workbook that expands too far: at once if it says so, and else on being unpacked.
fn require_modest(bytes: &[u8]) -> Result<()> {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let declared = zip.decompressed_size().unwrap_or(0);
    budget(bytes)(declared.try_into().unwrap_or(usize::MAX))?;
    let (mut spend, mut piece) = (budget(bytes), vec![0; 1 << 16]);
    for index in 0..zip.len() {
        let mut part = zip.by_index(index).map_err(unreadable)?;
        while let read @ 1.. = part.read(&mut piece).map_err(unreadable)? {
            spend(read)?;
        }
    }
    Ok(())
}

fn records(book: &mut Xlsx<Cursor<&[u8]>>, sheet: &str, spend: Spend) -> Result<Vec<Record>> {
    let mut put = |row: &mut Vec<String>, column: u32, text: String| {
        let width = row.len().max(column as usize + 1);
        ensure!(width <= COLUMNS, "a row has more than {COLUMNS} cells");
        spend(text.len() + (width - row.len()) * size_of::<String>())?;
        row.resize(width, String::new());
        row[column as usize] = text.replace("\r\n", "\n").replace('\r', "\n");
        Ok(())
    };
    let merges = book.merge_cells_by_sheet_name(sheet).map_err(unreadable)?;
    let mut reader = book.worksheet_cells_reader(sheet).map_err(unreadable)?;
    let mut rows = BTreeMap::<u32, Vec<String>>::new();
    while let Some(cell) = reader.next_cell_with_formula().map_err(unreadable)? {
        let text = shown(cell.value.into(), cell.formula);
        if !text.is_empty() {
            put(rows.entry(cell.pos.0).or_default(), cell.pos.1, text)?;
        }
    }
    // A hand that is merged over several rows belongs to each that has anything of its own.
    for merge in merges {
        let (top, column) = merge.start;
        let Some(text) = rows
            .get(&top)
            .and_then(|it| it.get(column as usize).cloned())
        else {
            continue;
        };
        for (_, row) in rows.range_mut(top..=merge.end.0.max(top)) {
            put(row, column, text.clone())?;
        }
    }
    // Rows that may be the header are as wide as the widest of them, as in a sheet saved as CSV.
    let width = rows.values().take(FIRST_ROWS).map(Vec::len).max();
    for row in rows.values_mut().take(FIRST_ROWS) {
        row.resize(width.unwrap_or(0), String::new());
    }
    let record = |(row, cells): (u32, Vec<String>)| Record {
        line: u64::from(row) + 1,
        text: Ok(cells.join(&char::from(BETWEEN).to_string())),
    };
    Ok(rows.into_iter().map(record).collect())
}

/// A cell as it was meant. A formula of bare arithmetic is an answer that was typed after `=`.
fn shown(value: Data, formula: Option<String>) -> String {
    let is_meant = |formula: &String| {
        !formula.is_empty() && (value == Data::Empty || !formula.contains(char::is_alphabetic))
    };
    match (formula.filter(is_meant), value) {
        (Some(formula), _) => format!("={formula}"),
        // Its serial number would pass for a card or a target.
        (_, Data::DateTime(time)) => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            let date = format!("{year}-{month:02}-{day:02}");
            let clock = format!("{hour:02}:{minute:02}:{second:02}");
            match time.as_f64() < 1.0 {
                true => clock,
                false => format!("{date} {clock}").replace(" 00:00:00", ""),
            }
        }
        (_, value) => value.to_string(),
    }
}
