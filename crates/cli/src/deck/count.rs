//! `cardsharp deck count`.

use anyhow::Result;
use report::deck::{CountRequest, share};

use super::print::print;
use crate::context::{Context, Status};
use crate::output::spaced;

pub fn run(request: &CountRequest, context: &Context) -> Result<Status> {
    let (answer, order) = (context.run(request)?, request.order()?);
    let what = if order.is_empty() {
        "Winning arrangements".to_owned()
    } else {
        format!("Winning completions of {}", spaced(&order))
    };
    let (rules, winning) = (
        request.rules.rules()?,
        answer.found.as_ref().map(|it| &it.winning),
    );
    let share = share(winning, &deck_stack::arrangements(&rules, &order)?);
    let status = Status::Done.unless(answer.stopped);
    let lines = vec![format!("{what}: {share}")];
    print(&answer, lines, status, &rules, context)
}
