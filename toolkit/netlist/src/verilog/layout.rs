//! Decides how each combinational signal is written: in place, as an `assign`, or in an `always`.
//!
//! One `always @*` for the whole module would look to a simulator like a loop whenever the module
//! feeds a child and reads it back. So signals share a block only when they read the same wires.

use crate::ir::{Expr, Kind, Module, SignalId, Statement, assignments_to, for_each_read};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Layout {
    /// Inputs of children, written where they are connected.
    pub in_place: BTreeMap<SignalId, Expr>,
    /// The rest, in the designer's order.
    pub drivers: Vec<Driver>,
}

pub enum Driver {
    Assign { target: SignalId, value: Expr, comment: String },
    Always(BTreeSet<SignalId>),
}

impl Layout {
    pub fn of(module: &Module) -> Self {
        let mut layout = Self::default();
        let mut blocks = BTreeMap::new();
        let mut wires: Vec<(Vec<usize>, SignalId)> = (0..module.signals.len())
            .filter(|&id| module.signals[id].is_combinational())
            .map(|id| (positions_assigning(module, id), id))
            .collect();
        wires.sort_by_key(|(positions, id)| {
            (module.signals[*id].kind != Kind::Helper, positions.last().copied(), *id)
        });
        for (positions, id) in wires {
            let own = assignments_to(&module.body, &|target| target == id);
            let is_child_input = module.signals[id].kind == Kind::ToChild;
            match own.as_slice() {
                [Statement::Assign(_, value)] if is_child_input => {
                    layout.in_place.insert(id, value.clone());
                }
                [Statement::Assign(_, value)] => layout.assign(id, value, ""),
                [Statement::Comment(text), Statement::Assign(_, value)] => {
                    layout.assign(id, value, text)
                }
                _ => {
                    let mut reads = BTreeSet::new();
                    for_each_read(&own, &mut |read, _| reads.extend([read]));
                    reads.remove(&id);
                    if reads.is_empty() {
                        // `always @*` never wakes if it reads nothing.
                        layout.assign(
                            id,
                            &Expr::constant(settle(&own, 0), module.signals[id].width),
                            "",
                        );
                        continue;
                    }
                    reads.retain(|&read| {
                        !matches!(module.signals[read].kind, Kind::Register { .. })
                    });
                    let index =
                        *blocks.entry((positions.last().copied(), reads)).or_insert_with(|| {
                            layout.drivers.push(Driver::Always(BTreeSet::new()));
                            layout.drivers.len() - 1
                        });
                    if let Driver::Always(targets) = &mut layout.drivers[index] {
                        targets.insert(id);
                    }
                }
            }
        }
        layout
    }

    pub fn is_in_always(&self, id: SignalId) -> bool {
        self.drivers.iter().any(|driver| matches!(driver, Driver::Always(all) if all.contains(&id)))
    }

    fn assign(&mut self, target: SignalId, value: &Expr, comment: &str) {
        self.drivers.push(Driver::Assign { target, value: value.clone(), comment: comment.into() });
    }
}

/// Which top-level statements assign a signal.
fn positions_assigning(module: &Module, id: SignalId) -> Vec<usize> {
    let assigns = |&position: &usize| {
        !assignments_to(&module.body[position..=position], &|target| target == id).is_empty()
    };
    (0..module.body.len()).filter(assigns).collect()
}

/// The final value of a wire whose statements read no other signal.
fn settle(statements: &[Statement], mut so_far: u64) -> u64 {
    for statement in statements {
        so_far = match statement {
            Statement::Assign(_, value) => value.evaluate(so_far),
            Statement::If(test, yes, no) => {
                settle(if test.evaluate(0) == 1 { yes } else { no }, so_far)
            }
            Statement::Case(case) => {
                let subject = Some(case.subject.evaluate(0));
                let arm = case.arms.iter().find(|(label, _)| label.as_constant() == subject);
                settle(arm.map_or(&case.default, |(_, arm)| arm), so_far)
            }
            Statement::Comment(_) => so_far,
        };
    }
    so_far
}
