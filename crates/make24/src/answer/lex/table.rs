//! Steps in a Markdown table.

use super::state::Lexer;
use crate::answer::symbols::{has_operation, is_cross, is_letter};
use crate::answer::token::{Gap, Kind};

impl Lexer<'_> {
    /// Starts a row if this line is one. `|2-5|*8` is none.
    pub fn start_row(&mut self) -> bool {
        let line = self.line();
        let is_rule = line.contains("--") && line.chars().all(|c| "|-: ".contains(c));
        let has_edges = line.starts_with("| ") && line.matches('|').count() > 2;
        self.in_row = line.contains('|') && (self.in_row || is_rule || has_edges);
        if self.in_row {
            self.run = Default::default();
            self.eat("|");
            self.cell();
        }
        self.in_row
    }

    /// Starts a cell. A number in the cell after an operation is its result. Other cells of
    /// numbers, such as the step's own and those that are left, are passed over.
    pub fn cell(&mut self) {
        let rest = self.rest();
        let cell = &rest[..rest.find(['|', '\n']).unwrap_or(rest.len())];
        let bare = cell.trim_matches(|c: char| !c.is_alphanumeric());
        let is_number = !bare.is_empty()
            && !bare.contains(", ")
            && bare.chars().all(|c| c.is_numeric() || ".,/".contains(c));
        let is_pending = self.follows_operand() && self.run.has_operation && !self.run.has_result;
        let is_step = cell.contains('=')
            || !self.run.has_result && has_operation(bare) && !cell.contains(", ");
        if is_pending && (is_number || bare.starts_with("frac")) {
            if !cell.contains('=') {
                self.push(Kind::Equals);
            }
        } else if is_step || bare.starts_with(is_letter) || cell.contains(is_cross) {
            self.end(Gap::Stop);
            self.run = Default::default();
        } else {
            self.at += cell.len();
        }
    }
}
