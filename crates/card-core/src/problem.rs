//! Why a request cannot be met, in words that every front end can show.

use std::fmt::{self, Display};

use serde::Serialize;

/// A message that may name fields of a request.
///
/// A library never names a flag. It names the field, and each front end spells that its own way:
/// `--hand-column`, `hand_column=`, or a label on the page.
///
/// ```
/// use card_core::Problem;
///
/// let problem = Problem::new("two columns hold hands: choose with ").field("hand_column");
/// assert_eq!(problem.to_string(), "two columns hold hands: choose with `hand_column`");
/// let flag = |field: &str| format!("--{}", field.replace('_', "-"));
/// assert_eq!(problem.spell(flag), "two columns hold hands: choose with --hand-column");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Problem(Vec<Part>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Part {
    Text(String),
    Field(String),
}

impl Problem {
    /// A message that starts with this text.
    pub fn new(text: impl Display) -> Self {
        Self::default().text(text)
    }

    /// Says that the value of a field is at fault, as `FIELD: CAUSE`.
    pub fn of(field: &str, cause: impl Display) -> Self {
        Self::default().field(field).text(format_args!(": {cause}"))
    }

    /// Adds text, which is never respelled.
    #[must_use]
    pub fn text(mut self, text: impl Display) -> Self {
        self.0.push(Part::Text(text.to_string()));
        self
    }

    /// Adds the name of a field.
    #[must_use]
    pub fn field(mut self, name: &str) -> Self {
        self.0.push(Part::Field(name.to_owned()));
        self
    }

    /// Adds another message.
    #[must_use]
    pub fn then(mut self, rest: impl Into<Self>) -> Self {
        self.0.extend(rest.into().0);
        self
    }

    /// The message, with each field's name as `spelling` gives it.
    pub fn spell(&self, spelling: impl Fn(&str) -> String) -> String {
        let parts = self.0.iter().map(|part| match part {
            Part::Text(text) => text.clone(),
            Part::Field(name) => spelling(name),
        });
        parts.collect()
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spell(|name| format!("`{name}`")))
    }
}

impl std::error::Error for Problem {}
