//! The flags that are passed on to `cardsharp`. They are read by its own definitions.

use std::ffi::OsString;

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches};
use slap_search::Shard;

/// The longest name that a run's folder gets.
const LONGEST_NAME: usize = 80;

/// The flags of `slap search` and of `slap count`, each once.
pub fn definitions() -> Vec<Arg> {
    let root = cardsharp::command();
    let verbs = root.get_subcommands().flat_map(|it| it.get_subcommands());
    let verbs = verbs.filter(|verb| ["search", "count"].contains(&verb.get_name()));
    let mut flags = Vec::<Arg>::new();
    for flag in verbs.chain([&root]).flat_map(|it| it.get_arguments()) {
        if flags.iter().all(|it| it.get_id() != flag.get_id()) {
            flags.push(flag.clone().global(false));
        }
    }
    flags
}

/// The matches of a command that has those [`definitions`].
#[derive(Clone, Copy)]
pub struct Passed<'a>(pub &'a ArgMatches);

/// Text that is safe in a file's name.
fn slug(text: &str) -> String {
    let parts = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
    Vec::from_iter(parts.filter(|part| !part.is_empty())).join("_")
}

impl<'a> Passed<'a> {
    /// Whether the user gave the flag that fills this field of the request.
    pub fn has(self, field: &str) -> bool {
        self.0.value_source(field) == Some(ValueSource::CommandLine)
    }

    /// The first value that the user gave for a field, as it was typed.
    pub fn text(self, field: &str) -> Option<&'a str> {
        let mut values = self.0.get_raw(field).filter(|_| self.has(field))?;
        values.next()?.to_str()
    }

    pub fn shard(self) -> Option<Shard> {
        self.text("shard")?.parse().ok()
    }

    /// The flags whose fields `keep` accepts, as words of a command line.
    pub fn only(self, keep: impl Fn(&str) -> bool) -> Vec<OsString> {
        let mut words = Vec::new();
        for flag in definitions() {
            let (field, name) = (flag.get_id().as_str(), flag.get_long().unwrap_or_default());
            let values = self.0.get_raw(field).into_iter().flatten();
            for value in values.filter(|_| self.has(field) && keep(field)) {
                words.push(match flag.get_action().takes_values() {
                    true => OsString::from_iter([format!("--{name}=").as_ref(), value]),
                    false => format!("--{name}").into(),
                });
            }
        }
        words
    }

    /// A name that two commands share when one can resume the other.
    pub fn run_name(self, count: bool, shards: Option<u32>) -> String {
        let (mut valued, mut switches) = (Vec::new(), Vec::new());
        for flag in definitions() {
            let field = flag.get_id().to_string();
            match flag.get_help_heading() {
                Some("Rule") if flag.get_action().takes_values() => valued.push(field),
                Some("Rule") if self.has(&field) && field != "digits" => switches.push(field),
                _ => {}
            }
        }
        valued.extend([if count { "max_length" } else { "bound" }, "from"].map(String::from));
        let part = |field: &String| Some(field.replace('_', "-") + &slug(self.text(field)?));
        let mut parts = Vec::from_iter(valued.iter().filter_map(part));
        parts.extend(switches.iter().map(|field| field.replace('_', "-")));
        parts.extend(count.then(|| "count".to_owned()));
        let shards = shards.or(self.shard().map(Shard::count));
        parts.extend(shards.map(|count| format!("shards{count}")));
        let name = parts.join("-");
        let hash = crc32fast::hash(name.as_bytes());
        match name.len() <= LONGEST_NAME {
            true => name,
            false => format!("{}-{hash:08x}", &name[..LONGEST_NAME - 9]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matches(line: &str) -> ArgMatches {
        let command = clap::Command::new("search").no_binary_name(true);
        let command = command.args(definitions());
        command.get_matches_from(line.split(' '))
    }

    #[test]
    fn only_the_flags_that_were_given_are_passed_on() {
        let matches = matches("--json --from 1 -2 --n 9 --mod=-1 --all");
        let words = ["--all", "--from=1", "--from=-2", "--n=9", "--mod=-1"];
        assert_eq!(Passed(&matches).only(|it| it != "json"), words);
    }

    #[test]
    fn a_run_is_named_after_what_it_searches() {
        let name = |line: &str, count| Passed(&matches(line)).run_name(count, None);
        let idle = "--threads 2 --n=9 --time-limit 5 --backend gpu --max-length 50";
        assert_eq!(name(idle, false), "n9");
        assert_eq!(
            name("--equal-length --cards [-1,0,../3] --max-length 9", true),
            "cards-1_0_3-max-length9-equal-length-count"
        );
        let shard = "--n 9 --bound 40 --shard 2/8";
        assert_eq!(name(shard, false), "n9-bound40-shards8");
        let many = "123456789,".repeat(30);
        let long = |last| name(&format!("--cards {many}{last}"), false);
        assert_ne!(long(1), long(2));
        assert_eq!(long(1).len(), LONGEST_NAME);
    }
}
