//! The two exhaustive jobs.

use card_core::Control;

use crate::job::{Goal, Job};
use crate::{Count, Error, Options, Rules, Search};

/// Finds every longest unslapped sequence, and proves that none is longer.
///
/// When `control` stops it, the result is the best found so far, marked unproved. A rule may have
/// endless sequences: give those a maximum length or a time limit.
///
/// ```
/// use slap_search::{Control, Options, Rules, search};
///
/// let found = search(&Rules::up_to(4)?, &Options::new(), &Control::new())?;
/// assert!(found.proved);
/// assert_eq!((found.longest, found.count), (9, 1));
/// # Ok::<(), slap_search::Error>(())
/// ```
pub fn search(rules: &Rules, options: &Options, control: &Control) -> Result<Search, Error> {
    let job = Job::perform(rules, Goal::Search, options, control)?;
    job.to_search(options.max_length, options.limit, control.stopped())
}

/// Counts the unslapped sequences of each length, by visiting them all.
///
/// ```
/// use slap_search::{Control, Options, Rules, count};
///
/// let counted = count(&Rules::up_to(2)?, &Options::new(), &Control::new())?;
/// assert_eq!(counted.counts, [2, 2, 2]);
/// # Ok::<(), slap_search::Error>(())
/// ```
pub fn count(rules: &Rules, options: &Options, control: &Control) -> Result<Count, Error> {
    Job::perform(rules, counting(options)?, options, control)?.to_count(control.stopped())
}

pub(crate) fn counting(options: &Options) -> Result<Goal, Error> {
    match options.bound {
        Some(_) => Err(Error::Options(
            "a count visits every sequence, so it takes no bound",
        )),
        None => Ok(Goal::Count {
            max_length: options.max_length,
        }),
    }
}
