//! `cardsharp deck count`.

use anyhow::Result;
use report::deck::{CountRequest, share};

use super::print::print;
use crate::context::{Context, Status};
use crate::output::spaced;

pub fn run(request: &CountRequest, context: &Context) -> Result<Status> {
    let (answer, (rules, order)) = (context.run(request)?, request.fields.order()?);
    let what = match order.is_empty() {
        true => "Winning arrangements".to_owned(),
        false => format!("Winning completions of {}", spaced(&order)),
    };
    let winning = answer.found.as_ref().map(|it| &it.winning);
    let share = share(winning, &deck_stack::arrangements(&rules, &order)?);
    let status = Status::Done.unless(answer.stopped);
    let lines = vec![format!("{what}: {share}")];
    print(&answer, lines, status, &rules, context)
}
