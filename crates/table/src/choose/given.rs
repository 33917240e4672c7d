//! The fields that an option names.

use card_core::Problem;

use super::names::key;
use super::{Field, Survey};
use crate::problem::{Result, listed, quoted};

impl Survey<'_, '_> {
    /// Adds the field at a path such as `ys.0`, if it starts at one of the row's cells.
    pub fn add_path(&mut self, path: &str) {
        let within = |it: &Field| Some(it.child(path.strip_prefix(&it.name)?.strip_prefix('.')?));
        let is_there = |it: &Field| self.rows.is_empty() || self.cells(it).next().is_some();
        if self.fields.iter().all(|it| it.name != path) {
            let found = self.fields.iter().filter_map(within).find(is_there);
            self.fields.extend(found);
        }
    }

    /// The field of this name, or else the column of this number.
    pub fn given(&self, name: &str, option: &str) -> Result<&Field> {
        let (name, wanted) = (name.trim(), key(name));
        let mut found = Vec::from_iter(self.fields.iter().filter(|it| it.name.trim() == name));
        if found.is_empty() && !wanted.is_empty() && !wanted.starts_with(char::is_numeric) {
            found.extend(self.fields.iter().filter(|it| key(&it.name) == wanted));
        }
        if let (true, Ok(number @ 1..)) = (found.is_empty(), name.parse::<usize>()) {
            found.extend(self.fields.get(number - 1).filter(|it| it.is_own()));
        }
        let cause = match found[..] {
            [field] => return Ok(field),
            [] => format!("but the fields are {}", self.names()),
            _ => "as several fields are called: give the column's number".to_owned(),
        };
        let problem = Problem::default().field(option);
        Err(problem.text(format_args!(" names {}, {cause}", quoted(name))))
    }

    /// One field, or several such as `a,b,c` or `1..4`.
    pub fn given_list(&self, names: &str, option: &str) -> Result<Vec<&Field>> {
        let given = |name| self.given(name, option);
        if let Ok(field) = given(names) {
            return Ok(vec![field]);
        }
        let mut fields = Vec::new();
        for name in names.split(',') {
            match (given(name), name.split_once("..").or(name.split_once('-'))) {
                (Err(_), Some((first, last))) => {
                    let range = self.fields.get(given(first)?.column..=given(last)?.column);
                    let range = range.filter(|it| !it.is_empty());
                    fields.extend(
                        range.ok_or_else(|| Problem::of(option, "the range runs backwards"))?,
                    );
                }
                (field, _) => fields.push(field?),
            }
        }
        Ok(fields)
    }

    pub fn missing(&self, what: &str, option: &str) -> Problem {
        let names = self.names();
        Problem::new(format!(
            "no field holds the {what} among {names}: choose with "
        ))
        .field(option)
    }

    fn names(&self) -> String {
        match self.fields.is_empty() {
            true => "no fields".to_owned(),
            false => listed(self.fields.iter().map(Field::quoted)),
        }
    }
}
