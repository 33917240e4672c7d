//! `cardsharp deck verify`.

use std::fs::File;
use std::io;
use std::path::PathBuf;

use anyhow::{Result, bail};
use deck_stack::{Claim, Rejection};
use report::TimeLimit;
use serde_json::json;

use crate::context::{Context, Status};
use crate::output::spaced;

#[derive(clap::Args)]
pub struct Args {
    /// A folder that `deck upstart --certificate` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    expected: Expected,
    #[command(flatten)]
    time: TimeLimit,
}

#[derive(clap::Args)]
#[command(next_help_heading = "The deck that it must be for")]
struct Expected {
    /// Reject it unless the deck has ranks 1 to R
    #[arg(long, value_name = "R")]
    ranks: Option<usize>,
    /// Reject it unless the deck has C copies of each rank
    #[arg(long, value_name = "C")]
    copies: Option<usize>,
    /// Reject it unless it is for this rule
    #[arg(long, value_parser = ["final-ace", "any-ace"])]
    rule: Option<String>,
    /// Reject it unless the opponent has S starts
    #[arg(long, value_name = "S")]
    starts: Option<usize>,
}

impl Expected {
    fn require(&self, claim: Claim) -> Result<Claim, Rejection> {
        let fits = self.ranks.is_none_or(|it| it == claim.ranks)
            && self.copies.is_none_or(|it| it == claim.copies)
            && self.starts.is_none_or(|it| it == claim.starts)
            && self.rule.as_ref().is_none_or(|it| *it == claim.goal);
        let why = format!("it is for other rules: {}", rules(&claim));
        fits.then_some(claim).ok_or(Rejection::Invalid(why))
    }
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let open = |name: &str| {
        let file = File::open(args.folder.join(name));
        file.map_err(|error| io::Error::new(error.kind(), format!("{name}: {error}")))
    };
    let checked = context.attend(|control| deck_stack::verify(open, &args.time.on(control)));
    let (mut claim, mut reason, mut stopped) = (None, None, None);
    let text = match checked.and_then(|claim| args.expected.require(claim)) {
        Ok(proved) => what_is_proved(claim.insert(proved)),
        Err(Rejection::Invalid(why)) => {
            format!("The certificate is rejected: {}.", reason.insert(why))
        }
        Err(Rejection::Stopped(stop)) => format!("Unproved: {}.", stopped.insert(stop)),
        Err(error) => bail!("cannot read {}: {error}", args.folder.display()),
    };
    let proved = claim.is_some();
    let found = json!({
        "holds": stopped.is_none().then_some(proved), "claim": claim, "reason": reason,
        "proved": proved, "stopped": stopped,
    });
    context.show(&found, |out| writeln!(out, "{text}"))?;
    Ok(Status::answer(proved).unless(stopped))
}

fn rules(claim: &Claim) -> String {
    format!(
        "ranks 1..{}, {} of each, starts 1..{}, {}",
        claim.ranks, claim.copies, claim.starts, claim.goal
    )
}

fn what_is_proved(claim: &Claim) -> String {
    let mut text = format!("Rules: {}\nThe certificate holds: ", rules(claim));
    text += &match claim.d <= claim.ranks {
        true => format!("the least d that always wins is {}.", claim.d),
        false => "no d always wins.".to_owned(),
    };
    if claim.d > 1 {
        let (d, order) = (claim.d - 1, spaced(&claim.unwinnable));
        text += &format!("\nAt d = {d} this order is unwinnable: {order}");
    }
    text
}
