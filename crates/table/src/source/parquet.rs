//! Parquet as JSON Lines, a row at a time, so that nested columns are read as nested JSON is.

use card_core::Problem;
use parquet::basic::ConvertedType;
use parquet::file::reader::{ChunkReader, FileReader, SerializedFileReader};
use parquet::record::reader::RowIter;
use parquet::record::{Field, Row};
use parquet::schema::types::Type;
use serde_json::Value;

use super::packed::{guarded, require_allowed};
use super::record::{Form, Record, Records};
use crate::problem::{Result, problem};

/// The values read ahead in each column. Each may be a long response.
const VALUES: usize = 64;

fn damaged(error: impl std::fmt::Display) -> Problem {
    problem!("this Parquet file is damaged or cut short ({error})")
}

pub(super) fn open(file: impl ChunkReader + 'static) -> Result<(Form, Records)> {
    let mut rows = guarded(|| {
        let reader = SerializedFileReader::new(file).map_err(damaged)?;
        let groups = reader.metadata().row_groups().iter();
        for piece in groups.flat_map(|group| group.columns()) {
            let sizes = [piece.uncompressed_size(), piece.compressed_size()];
            require_allowed(sizes[0].unsigned_abs(), sizes[1].unsigned_abs())?;
        }
        let schema = reader.metadata().file_metadata().schema();
        let readable = schema.get_fields().iter().filter(|it| is_readable(it));
        let columns = Type::group_type_builder(schema.name());
        let columns = columns.with_fields(readable.cloned().collect()).build();
        let rows =
            RowIter::from_file_into(Box::new(reader)).project(Some(columns.map_err(damaged)?));
        Ok(rows.map_err(damaged)?.with_batch_size(VALUES))
    })?;
    let mut next = move |line| {
        let row = guarded(|| rows.next().transpose().map_err(damaged))?;
        let text = row.map(|it| Ok(object(&it).to_string()));
        Ok(text.map(|text| Some(Record { line, text })))
    };
    let (container, form) = (Some("Parquet".to_owned()), Form::default());
    let records = (1..).map_while(move |line| next(line).transpose());
    Ok((Form { container, ..form }, Box::new(records.fuse())))
}

/// The library's reader of rows has no value for an interval, which is never part of a puzzle.
fn is_readable(column: &Type) -> bool {
    match column.is_group() {
        true => column.get_fields().iter().all(|it| is_readable(it)),
        false => column.get_basic_info().converted_type() != ConvertedType::INTERVAL,
    }
}

fn object(row: &Row) -> Value {
    Value::from_iter(row.get_column_iter().map(|(name, it)| (name, json(it))))
}

/// Bytes are text, where the library would give base64.
fn json(field: &Field) -> Value {
    match field {
        Field::Bytes(bytes) => super::text::decode(bytes.data()).into(),
        Field::Group(row) => object(row),
        Field::ListInternal(list) => list.elements().iter().map(json).collect(),
        _ => field.to_json_value(),
    }
}
