//! Noting each operation of an expression as it is worked out.

use super::parse::{self, Build};
use super::token::Token;
use super::verdict::Fault;
use super::work::Work;
use crate::{Op, Step, Value};

/// Operations, each with the numbers that are left after it.
pub(super) type Trace = Vec<(Step, Vec<Value>)>;

/// Works out an expression, and adds its operations to `trace`.
pub(super) fn expression(
    tokens: &[Token],
    work: &mut Work,
    trace: &mut Trace,
) -> Result<Option<Value>, Fault> {
    let (held, before) = (Vec::new(), trace.len());
    let mut tracer = Tracer { work, trace, held };
    parse::expression(tokens, &mut tracer)?;
    let value = tracer.held.pop().flatten();
    // A minus before the whole comes after its last operation.
    if let Some((_, left)) = trace[before..].last_mut() {
        left.pop();
        left.extend(value.clone());
    }
    Ok(value)
}

struct Tracer<'a, 'b> {
    work: &'b mut Work<'a>,
    trace: &'b mut Trace,
    /// The operands that have been taken and not yet joined.
    held: Vec<Option<Value>>,
}

impl Build for Tracer<'_, '_> {
    /// The values are in `held`.
    type Out = ();

    fn operand(&mut self, tokens: &[Token], at: usize) -> Result<Option<((), usize)>, Fault> {
        let operand = self.work.operand(tokens, at)?;
        Ok(operand.map(|(value, length)| (self.held.push(value), length)))
    }

    fn negate(&mut self, (): (), sign: &Token) {
        let operand = self.held.pop().flatten();
        self.held.push(self.work.negate(operand, sign));
    }

    fn join(&mut self, (): (), op: Op, (): (), sign: &Token) -> Result<(), Fault> {
        let (right, left) = (self.held.pop().flatten(), self.held.pop().flatten());
        let result = self.work.join(left.clone(), op, right.clone(), sign)?;
        self.held.push(result.clone());
        if let (Some(left), Some(right), Some(result), Some((unused, ..)), None) =
            (left, right, result, &self.work.spent, &self.work.fault)
        {
            let numbers = unused.iter().chain(self.held.iter().flatten()).cloned();
            let step = Step {
                left,
                op,
                right,
                result,
            };
            self.trace.push((step, numbers.collect()));
        }
        Ok(())
    }
}
