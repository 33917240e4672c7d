//! `cardsharp make24 steps`.

use anyhow::Result;
use make24::StepStatus;
pub use report::make24::StepsRequest as Args;

use super::check::with_answer;
use crate::context::{Context, Status};
use crate::output::spaced;

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let check = with_answer(&args.check)?;
    let followed = context.run(&Args { check })?;
    let steps = &followed.trail.steps;
    context.show(&followed, |out| {
        for step in steps {
            let text = step.step.replace(char::is_control, " ");
            let left = || format!("leaves {}", spaced(&step.left));
            let remark = step.message.clone().unwrap_or_else(left);
            writeln!(out, "{}: {text} ({remark})", step.status)?;
        }
        match steps.is_empty() {
            true => writeln!(out, "There are no steps."),
            false => Ok(()),
        }
    })?;
    let last = steps.last().map(|step| step.status);
    Ok(Status::answer(last == Some(StepStatus::OnTrack)))
}
