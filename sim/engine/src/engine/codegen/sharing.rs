//! Keeps a function from growing out of hand.
//!
//! A node is emitted in each branch that needs it, which is quickest to run. But in a large design with
//! much shared logic, that gives code which takes minutes to compile. Such a function is emitted again,
//! and the nodes that were repeated most are then worked out before the branches that share them.

use super::emitter::Emitter;
use crate::engine::code::Function;
use dino_netlist::flat::{Action, Node, NodeId};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

/// A large function is emitted again if its nodes come this often on average.
const MANY_COPIES: usize = 3;

#[derive(Default)]
pub struct Sharing {
    /// How often each node has been emitted.
    copies: FxHashMap<NodeId, usize>,
    /// The nodes to work out early, each with how many others use it.
    repeated: FxHashMap<NodeId, usize>,
}

impl Sharing {
    pub fn is_on(&self) -> bool {
        !self.repeated.is_empty()
    }

    pub fn is_repeated(&self, id: NodeId) -> bool {
        self.repeated.contains_key(&id)
    }
}

/// The function that `emit` writes with an emitter from `start`. It is large with `large_steps`.
pub fn compact<'a>(
    large_steps: usize,
    start: impl Fn() -> Emitter<'a>,
    emit: impl Fn(&mut Emitter<'a>),
) -> Function {
    let mut first = start();
    emit(&mut first);
    let copies = &first.sharing.copies;
    if first.code.steps.len() < large_steps
        || copies.values().sum::<usize>() < MANY_COPIES * copies.len()
    {
        return first.code;
    }
    let mut second = start();
    let is_search = |id: NodeId| matches!(first.graph.node(id), Node::Run(..));
    let repeated = copies.iter().filter(|&(&id, &count)| count >= MANY_COPIES && !is_search(id));
    second.sharing.repeated = repeated.map(|(&id, _)| (id, 0)).collect();
    for operand in copies.keys().flat_map(|&id| first.graph.node(id).operands()) {
        second.sharing.repeated.entry(operand).and_modify(|users| *users += 1);
    }
    emit(&mut second);
    second.code
}

impl Emitter<'_> {
    /// What comes after the last branch is emitted once, but might have been often.
    pub(super) fn count_a_copy(&mut self, id: NodeId) {
        let has_run_out = self.program.skips && self.branch_budget == 0;
        *self.sharing.copies.entry(id).or_default() += if has_run_out { MANY_COPIES } else { 1 };
    }

    /// Works out the repeated nodes that several of these actions need, or both arms of one.
    pub(super) fn share_among(&mut self, actions: &[Action]) {
        if !self.sharing.is_on() {
            return;
        }
        let mut users = FxHashMap::<NodeId, usize>::default();
        for action in actions {
            let parts = match action {
                Action::If(test, yes, no) => {
                    vec![vec![*test], Action::roots(yes), Action::roots(no)]
                }
                _ => vec![Action::roots(std::slice::from_ref(action))],
            };
            for id in parts.into_iter().flat_map(|roots| self.still_to_do(roots)) {
                *users.entry(id).or_default() += 1;
            }
        }
        users.retain(|&id, count| *count > 1 && self.sharing.is_repeated(id));
        self.work_out_first(Action::roots(actions), |id| users.contains_key(&id));
    }

    /// Works out the repeated nodes under a test or an arm of a mux that are also used outside it.
    pub(super) fn share_with_the_rest(&mut self, arm: NodeId) {
        if !self.sharing.is_on() {
            return;
        }
        let (branch, mut users) =
            (self.still_to_do(vec![arm]), FxHashMap::<NodeId, usize>::default());
        for operand in branch.iter().flat_map(|&id| self.graph.node(id).operands()) {
            *users.entry(operand).or_default() += 1;
        }
        let is_shared = |id: &NodeId| self.sharing.repeated.get(id) > users.get(id).or(Some(&1));
        let shared = FxHashSet::from_iter(branch.into_iter().filter(is_shared));
        self.work_out_first(vec![arm], |id| shared.contains(&id));
    }

    /// Works out the topmost nodes under `pending` that are shared. They see to what is under them.
    pub(super) fn work_out_first(
        &mut self,
        mut pending: Vec<NodeId>,
        is_shared: impl Fn(NodeId) -> bool,
    ) {
        let (mut seen, mut topmost) = (FxHashSet::default(), BTreeSet::new());
        while let Some(id) = pending.pop() {
            if is_shared(id) {
                topmost.insert(id);
            } else if self.recall(id).is_none() && seen.insert(id) {
                pending.extend(self.graph.node(id).operands());
            }
        }
        topmost.into_iter().for_each(|id| drop(self.value(id)));
    }
}
