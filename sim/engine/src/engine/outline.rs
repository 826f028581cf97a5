//! Moves stretches of a very long function into functions of their own.
//!
//! The time and the memory that Cranelift takes grow faster than a function's length. A game's whole
//! tick can be 100,000 steps, and runs once a frame, so a few calls within it cost nothing.

use super::code::{Function, Label, Local, Step, Value, call, load};
use super::layout::PASSING_CELLS;
use std::collections::BTreeSet;

/// A function with fewer steps is left whole.
const LONG_FUNCTION_STEPS: usize = 30_000;
const PART_STEPS: usize = 2000;

/// A function's locals go to a part, and come back, through the cells from `passing` on.
/// `compile` gives what a part is called by.
pub fn shortened<Error>(
    mut function: Function,
    passing: usize,
    mut compile: impl FnMut(&Function) -> Result<u64, Error>,
) -> Result<Function, Error> {
    if function.steps.len() < LONG_FUNCTION_STEPS {
        return Ok(function);
    }
    let old = std::mem::take(&mut function.steps);
    let (last_uses, mut steps) = (last_uses(&old, function.local_count), Vec::new());
    // For the function and each open block, where its latest stretch with no jump out of it starts.
    let mut starts = vec![0];
    for (at, step) in old.into_iter().enumerate() {
        match step {
            Step::Block | Step::Loop => starts.push(steps.len() + 1),
            Step::End => drop(starts.pop()),
            Step::Jump(Label(target)) | Step::JumpIf(_, Label(target)) => {
                starts[target + 1..].fill(usize::MAX);
            }
            Step::Return(_) => starts.fill(usize::MAX),
            _ => {}
        }
        steps.push((step, last_uses[at]));
        let (depth, length) = (starts.len() - 1, steps.len());
        starts[depth] = starts[depth].min(length);
        if length - starts[depth] >= PART_STEPS {
            let traffic = Traffic::of(&steps[starts[depth]..], at);
            if traffic.inputs.len().max(traffic.outputs.len()) <= PASSING_CELLS {
                let body = steps.drain(starts[depth]..).map(|(step, _)| step);
                let part = traffic.part(body, depth, function.local_count, passing);
                steps.extend(traffic.call(compile(&part)?, passing));
            }
            starts[depth] = steps.len();
        }
    }
    function.steps = steps.into_iter().map(|(step, _)| step).collect();
    Ok(function)
}

/// For each step that declares a local, the last step that uses it.
fn last_uses(steps: &[Step], local_count: u32) -> Vec<usize> {
    let (mut latest, mut last_uses) = (vec![0; local_count as usize], vec![0; steps.len()]);
    for (at, step) in steps.iter().enumerate().rev() {
        if let Step::Declare(local, _) = step {
            last_uses[at] = std::mem::take(&mut latest[local.0 as usize]);
        }
        step.visit_locals(&mut |local| latest[local.0 as usize] = at.max(latest[local.0 as usize]));
    }
    last_uses
}

/// The locals that cross the ends of a stretch.
#[derive(Default)]
struct Traffic {
    inputs: BTreeSet<Local>,
    /// Each with the last step that uses it, if the stretch declares it.
    outputs: Vec<(Local, Option<usize>)>,
}

impl Traffic {
    /// Each step comes with its last use. `end` is the number that the last of them had.
    fn of(stretch: &[(Step, usize)], end: usize) -> Self {
        let (mut traffic, mut own) = (Self::default(), BTreeSet::new());
        for (step, last_use) in stretch {
            step.visit_locals(&mut |it| traffic.inputs.extend((!own.contains(&it)).then_some(it)));
            match *step {
                Step::Declare(local, _) => {
                    own.insert(local);
                    traffic.outputs.extend((*last_use > end).then_some((local, Some(*last_use))));
                }
                Step::Set(local, _) if own.insert(local) => traffic.outputs.push((local, None)),
                _ => {}
            }
        }
        traffic
    }

    /// `depth` blocks were open around `body`.
    fn part(
        &self,
        body: impl Iterator<Item = Step>,
        depth: usize,
        local_count: u32,
        passing: usize,
    ) -> Function {
        let mut part = Function::new();
        part.local_count = local_count;
        let inputs = self.inputs.iter().zip(passing..);
        part.steps.extend(inputs.map(|(&local, cell)| Step::Declare(local, load(cell))));
        part.steps.extend(body.map(|step| match step {
            Step::Jump(label) => Step::Jump(Label(label.0 - depth)),
            Step::JumpIf(test, label) => Step::JumpIf(test, Label(label.0 - depth)),
            other => other,
        }));
        self.outputs.iter().zip(passing..).for_each(|(&(local, _), cell)| part.store(cell, local));
        part.give(0);
        part
    }

    /// The steps that take the stretch's place, each with its last use.
    fn call(&self, part: u64, passing: usize) -> Vec<(Step, usize)> {
        let mut code = Function::new();
        self.inputs.iter().zip(passing..).for_each(|(&local, cell)| code.store(cell, local));
        code.store(passing + PASSING_CELLS, call(Value::from(part), 0, 0));
        let mut steps = Vec::from_iter(code.steps.into_iter().map(|step| (step, 0)));
        for (&(local, last_use), cell) in self.outputs.iter().zip(passing..) {
            steps.push(match last_use {
                Some(last_use) => (Step::Declare(local, load(cell)), last_use),
                None => (Step::Set(local, load(cell)), 0),
            });
        }
        steps
    }
}
