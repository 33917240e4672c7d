//! CSV that a spreadsheet opens with every cell as it was written.

use clap::ValueEnum;

#[derive(clap::Args)]
#[command(next_help_heading = "Files", about = None, long_about = None)]
pub struct SheetFlags {
    /// How to print the rows; csv keeps the input's columns [default: jsonl]
    #[arg(long, value_enum)]
    pub format: Option<RowFormat>,
    /// Start CSV with a byte-order mark, by which Excel knows that it is UTF-8
    #[arg(long, requires = "format")]
    pub bom: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum RowFormat {
    #[value(alias = "json")]
    Jsonl,
    Csv,
}

/// Adds one line of CSV. An apostrophe goes before what would become a formula or a date.
pub fn write_row(out: &mut Vec<u8>, cells: impl IntoIterator<Item = impl AsRef<str>>) {
    for (column, cell) in cells.into_iter().enumerate() {
        let cell = cell.as_ref();
        // A spreadsheet may split at any of these, and so start a formula within a cell.
        let quote: &[u8] = if cell.contains([',', ';', '\t', '"', '\r', '\n']) {
            b"\""
        } else {
            b""
        };
        out.extend((column > 0).then_some(b','));
        out.extend(quote);
        out.extend((is_formula(cell) || is_date(cell)).then_some(b'\''));
        for part in cell.split_inclusive('"') {
            out.extend(part.as_bytes());
            out.extend(part.ends_with('"').then_some(b'"'));
        }
        out.extend(quote);
    }
    out.push(b'\n');
}

fn is_formula(cell: &str) -> bool {
    let is_number =
        |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit() || b == b'.');
    let starts = cell
        .trim_start()
        .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    starts && !cell.strip_prefix('-').is_some_and(is_number)
}

/// Whether this is like `8/3` or `12-1-11`. A date that starts with its year is meant as one.
fn is_date(cell: &str) -> bool {
    let mut parts = cell.split(['/', '-']).map(str::parse::<u16>);
    let starts = matches!(
        (parts.next(), parts.next()),
        (Some(Ok(1..=31)), Some(Ok(1..=99)))
    );
    starts && matches!((parts.next(), parts.next()), (None | Some(Ok(_)), None))
}
