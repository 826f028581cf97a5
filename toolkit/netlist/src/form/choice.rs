//! `if`, `match`, and the item of a list that a signal chooses.

use super::record::{self, Arm, Node, NodeId, Step};
use super::wire::{Operand, Unsigned, Wire};
use rust_hdl_core::prelude::Synth;

/// A choice on an `S` that gives a `T`, or `()` as a statement.
pub struct Choice<S, T> {
    subject: Wire<S>,
    chosen: Option<T>,
    arms: Vec<Arm>,
    /// The steps around the choice, while an arm is being recorded.
    outside: Vec<Step>,
}

impl<S: Synth, T> Choice<S, T> {
    pub fn of(subject: Wire<S>) -> Self {
        Self { subject, chosen: None, arms: Vec::new(), outside: Vec::new() }
    }

    /// Whether to run the next arm, which has these labels.
    pub fn enter(&mut self, labels: &[Wire<S>]) -> bool {
        if record::is_recording() {
            self.arms
                .push(Arm { labels: labels.iter().map(|it| it.node).collect(), ..Arm::default() });
            self.outside = record::swap_steps(Vec::new());
            return true;
        }
        let matches = labels.is_empty() || labels.iter().any(|label| label.now == self.subject.now);
        matches && self.chosen.is_none()
    }

    fn close_arm(&mut self, now: T, value: Option<NodeId>) {
        self.chosen = Some(now);
        if let Some(arm) = self.arms.last_mut() {
            (arm.steps, arm.value) = (record::swap_steps(std::mem::take(&mut self.outside)), value);
        }
    }

    fn recorded(self) -> record::Choice {
        record::Choice { subject: self.subject.node, arms: self.arms }
    }
}

impl<S: Synth> Choice<S, ()> {
    pub fn leave(&mut self) {
        self.close_arm((), None);
    }

    pub fn end(self) {
        record::step(Step::Choice(self.recorded()));
    }
}

impl<S: Synth, T: Synth> Choice<S, T> {
    pub fn give(&mut self, value: impl Operand<T>) {
        let value = value.wire();
        self.close_arm(value.now, Some(value.node));
    }

    pub fn value(self) -> Wire<T> {
        Wire::new(self.chosen.unwrap_or_default(), Node::Choice(self.recorded()))
    }
}

/// Labelled rows, of which a signal chooses one. Past the end it chooses the last.
pub struct Table<T>(Vec<(&'static str, Wire<T>)>);

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Synth> Table<T> {
    pub fn row(&mut self, label: &'static str, value: impl Operand<T>) {
        self.0.push((label, value.wire()));
    }

    pub fn at<D: Unsigned>(self, index: Wire<D>) -> Wire<T> {
        let (rows, reach) = (self.0.len(), 1_u128 << D::BITS.min(64));
        if rows == 0 {
            record::fault("this list is empty; fill it in the constructor".into());
        } else if rows as u128 > reach {
            record::fault(format!("this index reaches only {reach} of {rows} items; widen it"));
        }
        let chosen = self.0.get(index.now.number() as usize).or(self.0.last());
        let rows = self.0.iter().map(|(label, value)| (*label, value.node)).collect();
        Wire::new(chosen.map(|(_, row)| row.now).unwrap_or_default(), Node::Row(index.node, rows))
    }
}
