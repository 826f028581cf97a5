//! `let mut`.

use super::mode::{self, Visit};
use super::record::{self, Binding, NodeId, Step};
use super::wire::{Operand, Wire, alias, bind};
use super::write::Change;
use rust_hdl_core::prelude::Synth;

pub struct Variable<T> {
    node: NodeId,
    first: T,
    /// Each later value. One that an untaken arm gave lasts only to the end of that arm.
    later: Vec<(Option<Visit>, T)>,
}

impl<T: Synth> Variable<T> {
    /// `has_type` says whether the designer wrote its type.
    pub fn new(name: &'static str, has_type: bool, value: impl Operand<T>) -> Self {
        let Wire { now, node, .. } = bind(name, Binding::LetMut, has_type, value.wire());
        Self { node, first: now, later: Vec::new() }
    }

    /// Says that the name at this site of the source stands for its first value.
    pub fn mentioned(self, site: &'static str) -> Self {
        record::step(Step::Mention(site, self.node));
        self
    }

    /// What it holds at this point. No later assignment changes that.
    pub fn read(&self) -> Wire<T> {
        alias(false, self.place())
    }

    /// The variable itself, as the target of an assignment.
    pub fn place(&self) -> Wire<T> {
        let mut lasting = self.later.iter().filter(|(arm, _)| arm.is_none_or(mode::is_under_way));
        let now = lasting.next_back().map_or(self.first, |(_, value)| *value);
        Wire { now, node: self.node, is_fixed: false }
    }

    /// `reach` finds the part of it that changes.
    pub fn set<P: Copy>(
        &mut self,
        change: Change<P>,
        reach: impl FnOnce(&mut T) -> Option<&mut P>,
    ) {
        let mut whole = self.place().now;
        if let Some(part) = reach(&mut whole) {
            change.apply_to(part);
        }
        self.later.push((mode::innermost_untaken_arm(), whole));
    }
}
