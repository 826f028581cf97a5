//! The proofs that follow from the blocks' checks.
#![allow(missing_docs)]

use crate::ir::Module;
pub use crate::ir::{Check, Claim};
use crate::verilog;

/// A module to be proved alone, with any inputs that keep to its assumptions.
#[derive(Clone, Debug)]
pub struct Unit {
    pub module: String,
    pub parameters: Vec<(String, String)>,
    /// The macro that makes its own assumptions assumptions.
    pub alone: String,
    pub has_several_clocks: bool,
    /// Its own checks, and then its children's assumptions, as assertions.
    pub checks: Vec<Check>,
}

pub(crate) fn checks_of(module: &Module) -> impl Iterator<Item = &Check> {
    module.signals.iter().filter_map(|signal| signal.notes.check.as_ref())
}

pub(crate) fn alone_macro(module: &Module) -> String {
    format!("{}_ALONE", module.kind.to_uppercase())
}

/// Each module that has something to prove, children first.
pub(crate) fn units(modules: &[Module]) -> Vec<Unit> {
    let mut units = Vec::new();
    for (module, usage) in modules.iter().zip(verilog::usages(modules)) {
        let mut checks: Vec<Check> = checks_of(module).cloned().collect();
        let of_children = module.instances.iter().flat_map(|it| checks_of(&modules[it.module]));
        for assumption in of_children.filter(|check| check.claim == Claim::Assume) {
            let owed = Check { claim: Claim::Assert, ..assumption.clone() };
            checks.extend((!checks.contains(&owed)).then_some(owed));
        }
        if checks.iter().any(|check| check.claim != Claim::Assume) {
            units.push(Unit {
                module: usage.name,
                parameters: usage.parameters,
                alone: alone_macro(module),
                has_several_clocks: module.clocks().count() > 1,
                checks,
            });
        }
    }
    units
}
