//! What a job is to do, and the choice of its bound and scheme.

use card_core::Control;

use crate::limits::MAX_LENGTH;
use crate::steps::Steps;
use crate::tally::{Keep, Tally};
use crate::units::{Pivot, Scheme, Space, Symmetries};
use crate::{Error, Options, Rules, Shard, check, engine, hunt};

/// A rule that yields a sequence this long at once may have no end, and will not be settled. Its search
/// is for a witness, which grows best at one end.
const OPEN_ENDED: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    Search,
    Count { max_length: usize },
}

impl Goal {
    pub fn count(options: &Options) -> Result<Self, Error> {
        if options.bound.is_some() || !options.from.is_empty() {
            let field = options.bound.map_or("from", |_| "bound");
            let cause = "a count visits every sequence, so it takes no bound";
            return Err(Error::option(field, cause));
        }
        let max_length = options.max_length;
        Ok(Self::Count { max_length })
    }
}

/// What a job is to do. It never changes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Plan {
    pub rules: Rules,
    pub goal: Goal,
    /// Shorter sequences are not looked for.
    pub bound: usize,
    pub shard: Shard,
}

impl Plan {
    pub fn space(&self, scheme: Scheme) -> Space {
        let cut = match self.goal {
            Goal::Search => MAX_LENGTH,
            Goal::Count { max_length } => max_length,
        };
        Space::new(&self.rules, scheme, cut)
    }

    /// What this plan is about, when that is not what `rules` and `goal` are.
    pub fn differs(&self, rules: &Rules, goal: Goal) -> Option<String> {
        match self.goal {
            _ if self.rules != *rules => Some(format!("it is for another rule: {}", self.rules)),
            mine if mine == goal => None,
            Goal::Search => Some("it is a search, not a count".to_owned()),
            Goal::Count { .. } if goal == Goal::Search => {
                Some("it is a count, not a search".to_owned())
            }
            Goal::Count { max_length } => {
                Some(format!("it counts up to another length, {max_length}"))
            }
        }
    }
}

/// A job before it is cut into units.
pub(crate) struct Start {
    pub plan: Plan,
    pub scheme: Scheme,
    pub tally: Tally,
}

impl Start {
    /// Finds a bound, and chooses a scheme for it. Unless `control` stops it, this is deterministic.
    pub fn new(
        rules: &Rules,
        goal: Goal,
        options: &Options,
        control: &Control,
    ) -> Result<Self, Error> {
        rules.require_cards()?;
        options.validate()?;
        let mut witness = check::given_start(rules, &options.from)?;
        let mut bound = options.bound.unwrap_or(1).max(witness.len());
        let longer = |given, found| std::cmp::max_by_key(found, given, Vec::len);
        let (mut scheme, mut keep) = (Scheme::Prefix, Keep::Counts);
        if goal == Goal::Search {
            control.begin("Finding a bound", 0);
            if let Some(steps) = Steps::new(rules) {
                // A bound that is saved must not depend on when a stop came. The scout is brief.
                let unstoppable = Control::new();
                let lasting = options.checkpoint.is_some() || options.shard.is_some();
                let control = if lasting { &unstoppable } else { control };
                witness = longer(witness, hunt::scout(&steps, control));
                bound = bound.max(witness.len());
                scheme = Scheme::quickest(&steps, bound, witness.len());
                keep = Keep::All;
            } else {
                keep = Keep::First(options.limit.max(Options::DEFAULT_LIMIT));
                witness = longer(witness, engine::first_sequence(rules, OPEN_ENDED)?);
                if witness.len() < OPEN_ENDED {
                    bound = bound.max(witness.len());
                    scheme = Scheme::Pivoted(Pivot::new(rules.alphabet().len(), bound));
                }
                if (witness.len() + 1..MAX_LENGTH).contains(&options.max_length) {
                    let found = hunt::scout_any(rules, options.max_length, control);
                    witness = longer(witness, found);
                }
            }
        } else if Symmetries::new(rules).exist() {
            // Two different cards leave few renamings that keep them, and four cards hardly any.
            let head = if rules.alphabet().len() > 12 { 2 } else { 4 };
            scheme = Scheme::Orbits { head };
        }
        let mut tally = Tally::new(keep, bound);
        tally.see(&witness);
        let plan = Plan {
            rules: rules.clone(),
            goal,
            bound,
            shard: options.shard.unwrap_or(Shard::WHOLE),
        };
        Ok(Self {
            plan,
            scheme,
            tally,
        })
    }
}
