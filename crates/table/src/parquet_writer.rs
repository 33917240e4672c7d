//! Writing JSON rows as Parquet.

use std::io::Write;
use std::sync::Arc;

use card_core::Problem;
use parquet::basic::Compression;
use parquet::column::writer::{ColumnWriter::*, ColumnWriterImpl};
use parquet::data_type::DataType;
use parquet::errors::{ParquetError, Result};
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;
use serde_json::Value;

/// The rows that are held at once.
const GROUP: usize = 2048;

/// Writes rows under a `schema` in Parquet's own notation.
///
/// Its values are `int64`, `double`, `boolean` or text. Only a value may be optional, and only
/// outside a list. A list has the standard `list.element` form, is never empty, and holds no list.
pub fn write_parquet(
    out: &mut dyn Write,
    schema: &str,
    rows: impl Iterator<Item = Value>,
) -> Result<(), Problem> {
    write(out, schema, rows).map_err(Problem::new)
}

fn write(out: &mut dyn Write, schema: &str, rows: impl Iterator<Item = Value>) -> Result<()> {
    let properties = WriterProperties::builder().set_compression(Compression::SNAPPY);
    let schema = Arc::new(parse_message_type(schema)?);
    // The writer wants an output that can be sent between threads, so it gets a buffer.
    let mut file = SerializedFileWriter::new(Vec::new(), schema, Arc::new(properties.build()))?;
    let columns = file.schema_descr().columns().to_vec();
    let mut rows = rows.peekable();
    while rows.peek().is_some() {
        let rows = Vec::from_iter(rows.by_ref().take(GROUP));
        let mut group = file.next_row_group()?;
        for column in &columns {
            // Each value, with Parquet's repetition level: 1 where it goes on with a list.
            let mut cells = Vec::new();
            rows.iter()
                .for_each(|row| gather(row, column.path().parts(), 0, &mut cells));
            let repeats = Vec::from_iter(cells.iter().map(|cell| cell.1));
            let values = cells.iter().map(|cell| cell.0);
            let present = Vec::from_iter(values.clone().map(|it| i16::from(!it.is_null())));
            let present = (column.max_def_level() > 0).then_some(&*present);
            let repeats = (column.max_rep_level() > 0).then_some(&*repeats);
            let mut writer = group.next_column()?.expect("the schema has this column");
            let levels = [present, repeats];
            match writer.untyped() {
                Int64ColumnWriter(to) => put(to, values.filter_map(Value::as_i64), levels),
                DoubleColumnWriter(to) => put(to, values.filter_map(Value::as_f64), levels),
                BoolColumnWriter(to) => put(to, values.filter_map(Value::as_bool), levels),
                ByteArrayColumnWriter(to) => put(to, values.filter_map(Value::as_str), levels),
                _ => Err(ParquetError::NYI(column.physical_type().to_string())),
            }?;
            writer.close()?;
        }
        group.close()?;
        out.write_all(&std::mem::take(file.inner_mut()))?;
    }
    Ok(out.write_all(&file.into_inner()?)?)
}

fn put<T: DataType>(
    to: &mut ColumnWriterImpl<T>,
    values: impl Iterator<Item = impl Into<T::T>>,
    [present, repeats]: [Option<&[i16]>; 2],
) -> Result<usize> {
    to.write_batch(&Vec::from_iter(values.map(Into::into)), present, repeats)
}

fn gather<'a>(value: &'a Value, path: &[String], repeats: i16, cells: &mut Vec<(&'a Value, i16)>) {
    match (value, path) {
        (Value::Array(items), [_list, _element, rest @ ..]) => {
            for (at, item) in items.iter().enumerate() {
                gather(item, rest, i16::from(at > 0), cells);
            }
        }
        (_, [name, rest @ ..]) => gather(&value[name], rest, repeats, cells),
        (_, []) => cells.push((value, repeats)),
    }
}
