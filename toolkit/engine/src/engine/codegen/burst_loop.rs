//! Emits the loop for a [`Burst`].

use super::Emitter;
use crate::engine::burst::Burst;
use crate::engine::layout::status;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value};
use cranelift_frontend::Variable;
use dino_netlist::flat::WordId;

impl Emitter<'_> {
    pub(super) fn burst_loop(&mut self, burst: &Burst, end_edge: Value) {
        for &word in &burst.hot {
            let value = self.load(word);
            let [resident, next] = [(); 2].map(|()| self.variable(value));
            self.resident.insert(word, resident);
            self.next.insert(word, next);
        }
        let [top, exit, misfit] = [(); 3].map(|()| self.builder.create_block());
        self.give_up = Some(misfit);
        for &(node, is_set) in &burst.guards.bits {
            let bit = self.value(node);
            let differs = self.builder.ins().icmp_imm_u(IntCC::NotEqual, bit, i64::from(is_set));
            self.give_up_if(differs);
        }
        self.check_counters(burst);
        self.known.clear();
        self.give_up = Some(exit);
        self.builder.ins().jump(top, &[]);

        self.builder.switch_to_block(top);
        self.copy_hot(burst, |emitter, word| (emitter.resident[&word], emitter.next[&word]));
        self.check_counters(burst);
        self.actions(0, &burst.actions);
        self.actions(0, &burst.writes);
        burst.hot.iter().for_each(|&word| self.announce_if_changed(word));
        self.copy_hot(burst, |emitter, word| (emitter.next[&word], emitter.resident[&word]));
        let edge = self.builder.use_var(self.edge);
        let edge = self.builder.ins().iadd_imm_u(edge, 1);
        self.builder.def_var(self.edge, edge);
        let goes_on = self.builder.ins().icmp(IntCC::NotEqual, edge, end_edge);
        self.builder.ins().brif(goes_on, top, &[], exit, &[]);

        self.builder.switch_to_block(exit);
        self.builder.set_cold_block(exit);
        self.leave_burst(burst);

        self.builder.switch_to_block(misfit);
        self.builder.set_cold_block(misfit);
        self.return_with(status::MISFIT);
    }

    fn check_counters(&mut self, burst: &Burst) {
        for (word, interval) in &burst.guards.counters {
            let (count, lowest) = (self.word(*word), self.number(*interval.start()));
            let offset = self.builder.ins().isub(count, lowest);
            let span = (interval.end() - interval.start()) as i64;
            let is_outside =
                self.builder.ins().icmp_imm_u(IntCC::UnsignedGreaterThan, offset, span);
            self.give_up_if(is_outside);
        }
    }

    /// Leaves with the state from before this edge, if `test` is not 0.
    pub(super) fn give_up_if(&mut self, test: Value) {
        let (exit, onward) =
            (self.give_up.expect("only a burst gives up"), self.builder.create_block());
        self.builder.ins().brif(test, exit, &[], onward, &[]);
        self.builder.switch_to_block(onward);
    }

    /// Copies one variable to another for each hot word.
    fn copy_hot(
        &mut self,
        burst: &Burst,
        from_and_to: impl Fn(&Self, WordId) -> (Variable, Variable),
    ) {
        for &word in &burst.hot {
            let (from, to) = from_and_to(self, word);
            let value = self.builder.use_var(from);
            self.builder.def_var(to, value);
        }
    }

    /// Any hot word may have changed, so their readers are dirty and the clock is still busy.
    fn leave_burst(&mut self, burst: &Burst) {
        let layout = &self.program.layout;
        for &word in &burst.hot {
            let value = self.word(word);
            self.store(word, value);
            self.store(layout.shadow(word), value);
        }
        let readers = burst.hot.iter().fold(0, |bits, &word| bits | self.domain.readers[word]);
        let dirty = self.load(layout.dirty(self.domain.clock));
        let dirty = self.builder.ins().bor_imm_u(dirty, readers as i64);
        self.store(layout.dirty(self.domain.clock), dirty);
        self.return_with(status::BUSY);
    }

    fn return_with(&mut self, status: u64) {
        let (status, edge) = (self.number(status), self.builder.use_var(self.edge));
        self.store(self.program.layout.status, status);
        self.builder.ins().return_(&[edge]);
    }
}
