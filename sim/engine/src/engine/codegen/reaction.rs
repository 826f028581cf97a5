//! Emits the function for what follows at once on a change from outside a clock.

use super::emitter::{Emitter, Style};
use crate::engine::code::{Function, load};
use crate::engine::program::Program;
use dino_netlist::flat::Action;

/// It takes the time, which every clock must have caught up with, and gives a status. It is seldom
/// run, so it simply makes every process run at its clock's next edge.
pub fn reaction(program: &Program) -> Function {
    let (mut emitter, layout) = (Emitter::new(program, 0), &program.layout);
    let actions = &program.netlist.reaction.actions;
    let sets = Action::words_set(actions);
    (emitter.style, emitter.branch_budget) = (Style::Reaction, 0);
    for &word in &sets {
        emitter.code.store(layout.shadow(word), load(word));
    }
    emitter.actions(actions);
    emitter.flush_stores();
    for &word in &sets {
        emitter.code.store(word, load(layout.shadow(word)));
        emitter.code.store(layout.heard(word), load(word));
    }
    for (domain, cells) in program.domains.iter().zip(&layout.clocks) {
        emitter.code.store(cells.dirty, domain.all_bits());
        emitter.code.store(cells.wake_edge, load(cells.edges_done));
    }
    emitter.code.give(emitter.status);
    emitter.code
}
