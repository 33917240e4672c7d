//! A puzzle as a row that verl or TRL loads.

use clap::ValueEnum;
use make24::{Level, Row, Rules};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::question::played;
use super::wording::instructions;

/// Whose columns a data set has.
#[derive(Clone, Copy, Debug, Default, Deserialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Layout {
    #[default]
    Verl,
    Trl,
}

/// It asks for what the rewards take under any of their options, and shows no sum to be copied.
pub(super) fn default_prompt(may_be_unsolvable: bool) -> String {
    let prompt = "Make {target} from the numbers {numbers}. {rules} Work it out step by step. \
        Then end your reply with one expression between <answer> and </answer>.";
    match may_be_unsolvable {
        true => format!("{prompt} If it cannot be done, write No solution between those tags."),
        false => prompt.to_owned(),
    }
}

/// How a puzzle becomes a row.
#[derive(Clone, Debug)]
pub struct Trainer {
    layout: Layout,
    template: String,
    /// Unless the rules are the usual ones, a row carries them, so that it is scored by them.
    rules: Map<String, Value>,
}

impl Trainer {
    pub(super) fn new(layout: Layout, template: &str, rules: Rules) -> Self {
        let unusual = Some(played(&rules)).filter(|it| *it != played(&Rules::default()));
        Self {
            layout,
            template: template.replace("{rules}", &instructions(&rules)),
            rules: unusual.unwrap_or_default(),
        }
    }

    /// The row of a puzzle that is in this split, at this index.
    pub fn row(&self, puzzle: &Row, split: &str, index: usize) -> Value {
        let prompt = (self.template)
            .replace("{numbers}", &format!("{:?}", puzzle.cards))
            .replace("{target}", &puzzle.target.to_string());
        let prompt = json!([{"role": "user", "content": prompt}]);
        let (solution, difficulty) = puzzle.solved.as_ref().map(|it| (&it.0, it.1)).unzip();
        let level = difficulty.map(Level::of);
        let with_rules = |mut fields: Value| {
            for (key, value) in &self.rules {
                fields[key] = value.clone();
            }
            fields
        };
        match self.layout {
            Layout::Trl => with_rules(json!({
                "prompt": prompt, "nums": puzzle.cards, "target": puzzle.target,
                "solution": solution, "difficulty": difficulty, "level": level,
            })),
            Layout::Verl => json!({
                "data_source": "countdown", "prompt": prompt, "ability": "math",
                "reward_model": {
                    "style": "rule",
                    "ground_truth": with_rules(json!({"numbers": puzzle.cards, "target": puzzle.target})),
                },
                "extra_info": {
                    "split": split, "index": index,
                    "solution": solution, "difficulty": difficulty, "level": level,
                },
            }),
        }
    }

    /// The types of a row, in Parquet's notation.
    pub fn schema(&self) -> String {
        let text = |name: &str| format!("required binary {name} (STRING);");
        let list = |name: &str, element: &str| {
            format!("required group {name} (LIST) {{ repeated group list {{ {element} }} }}")
        };
        let message = text("role") + &text("content");
        let prompt = list("prompt", &format!("required group element {{ {message} }}"));
        let puzzle = |hand| list(hand, "required int64 element;") + " required int64 target;";
        let rules = String::from_iter(self.rules.iter().map(|(key, value)| match value {
            Value::Bool(_) => format!("required boolean {key};"),
            _ => text(key),
        }));
        let solved = "optional binary solution (STRING); optional double difficulty; optional binary level (STRING);";
        match self.layout {
            Layout::Trl => format!("message row {{ {prompt} {} {solved} {rules} }}", puzzle("nums")),
            Layout::Verl => format!(
                "message row {{ {} {prompt} {}
                    required group reward_model {{ {} required group ground_truth {{ {} {rules} }} }}
                    required group extra_info {{ {} required int64 index; {solved} }} }}",
                text("data_source"), text("ability"), text("style"), puzzle("numbers"), text("split"),
            ),
        }
    }
}
