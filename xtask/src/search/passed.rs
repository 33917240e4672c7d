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

/// Each flag that was given, with its values.
pub struct Passed(Vec<(Arg, Vec<OsString>)>);

/// Text that is safe in a file's name.
fn slug(text: &str) -> String {
    let parts = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
    Vec::from_iter(parts.filter(|part| !part.is_empty())).join("_")
}

fn name(flag: &Arg) -> &str {
    flag.get_long().unwrap_or_default()
}

impl Passed {
    pub fn new(matches: &ArgMatches) -> Self {
        let given = definitions().into_iter().filter_map(|flag| {
            let id = flag.get_id().as_str();
            let values = matches.get_raw(id)?.map(OsString::from);
            let values = values
                .filter(|_| flag.get_action().takes_values())
                .collect();
            (matches.value_source(id)? == ValueSource::CommandLine).then_some((flag, values))
        });
        Self(given.collect())
    }

    pub fn has(&self, wanted: &str) -> bool {
        self.0.iter().any(|(flag, _)| name(flag) == wanted)
    }

    pub fn value(&self, wanted: &str) -> Option<&str> {
        let (_, values) = self.0.iter().find(|(flag, _)| name(flag) == wanted)?;
        values.first()?.to_str()
    }

    pub fn shard(&self) -> Option<Shard> {
        self.value("shard")?.parse().ok()
    }

    /// The flags that `keep` accepts, as words of a command line.
    pub fn only(&self, keep: impl Fn(&str) -> bool) -> Vec<OsString> {
        let mut words = Vec::new();
        for (flag, values) in self.0.iter().filter(|(flag, _)| keep(name(flag))) {
            let start = OsString::from(format!("--{}", name(flag)));
            words.extend(values.is_empty().then(|| start.clone()));
            words.extend(values.iter().map(|value| {
                OsString::from_iter([&start, &OsString::from("="), value].map(OsString::as_os_str))
            }));
        }
        words
    }

    /// A name that two commands share when one can resume the other.
    pub fn run_name(&self, count: bool, shards: Option<u32>) -> String {
        let rule = self.0.iter().map(|(flag, _)| flag);
        let rule = rule
            .filter(|flag| flag.get_help_heading() == Some("Rule"))
            .map(name);
        let (valued, switches): (Vec<_>, Vec<_>) = rule.partition(|it| self.value(it).is_some());
        let start = [if count { "max-length" } else { "bound" }, "from"];
        let part = |name| Some(format!("{name}{}", slug(self.value(name)?)));
        let mut parts = Vec::from_iter(valued.into_iter().chain(start).filter_map(part));
        parts.extend(
            switches
                .into_iter()
                .filter(|it| *it != "digits")
                .map(str::to_owned),
        );
        parts.extend(count.then(|| "count".to_owned()));
        let shards = shards.or(self.shard().map(Shard::count));
        parts.extend(shards.map(|count| format!("shards{count}")));
        let name = parts.join("-");
        if name.len() <= LONGEST_NAME {
            return name;
        }
        format!(
            "{}-{:08x}",
            &name[..LONGEST_NAME - 9],
            crc32fast::hash(name.as_bytes())
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn passed(line: &str) -> Passed {
        let command = clap::Command::new("search").no_binary_name(true);
        Passed::new(
            &command
                .args(definitions())
                .get_matches_from(line.split(' ')),
        )
    }

    #[test]
    fn only_the_flags_that_were_given_are_passed_on() {
        let words = passed("--json --from 1 -2 --n 9 --mod=-1 --all").only(|it| it != "json");
        assert_eq!(
            words,
            ["--all", "--from=1", "--from=-2", "--n=9", "--mod=-1"]
        );
    }

    #[test]
    fn a_run_is_named_after_what_it_searches() {
        let name = |line, count| passed(line).run_name(count, None);
        assert_eq!(
            name(
                "--threads 2 --n=9 --time-limit 5 --backend gpu --max-length 50",
                false
            ),
            "n9"
        );
        assert_eq!(
            name("--equal-length --cards [-1,0,../3] --max-length 9", true),
            "cards-1_0_3-max-length9-equal-length-count"
        );
        assert_eq!(
            name("--n 9 --bound 40 --shard 2/8", false),
            "n9-bound40-shards8"
        );
        let long = |last| {
            name(
                format!("--cards {}{last}", "123456789,".repeat(30)).leak(),
                false,
            )
        };
        assert_ne!(long(1), long(2));
        assert_eq!(long(1).len(), LONGEST_NAME);
    }
}
