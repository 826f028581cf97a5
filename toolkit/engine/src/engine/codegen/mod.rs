//! Turns one clock's processes into a Cranelift function that runs edge after edge.

mod actions;
mod burst_loop;
mod values;

use super::burst::Burst;
use super::layout::status;
use super::plan::{Domain, Task};
use super::program::Program;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{
    AbiParam, Block, Function, InstBuilder, MemFlagsData, Signature, UserFuncName, Value,
};
use cranelift_codegen::isa::TargetFrontendConfig;
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext, Variable};
use dino_netlist::flat::{Netlist, NodeId, WordId};
use std::collections::HashMap;

/// Tasks whose dirty bits are first tested together.
const TASKS_PER_GROUP: usize = 6;

/// Each style stops after an edge that changes an exported word or finds a collision.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Runs every process at every edge, with no shortcuts.
    Plain,
    /// Runs the dirty processes, and also stops after an edge that is not busy.
    Tracked,
    /// Runs a [`Burst`], and stops before an edge that it cannot keep.
    Burst,
}

struct Emitter<'a> {
    builder: FunctionBuilder<'a>,
    program: &'a Program,
    /// The program's, or a burst's own.
    netlist: &'a Netlist,
    domain: &'a Domain,
    style: Style,
    cells: Value,
    /// The number of the edge being run.
    edge: Variable,
    /// The bits of [`status`] raised by this edge.
    status: Variable,
    /// The dirty bits for the next edge.
    dirty_next: Variable,
    /// The bits of the tasks that have left a value in a shadow cell.
    pending: Variable,
    /// In a burst, the value of each hot word before this edge.
    resident: HashMap<WordId, Variable>,
    /// The value of each word after this edge, as far as its process has got.
    next: HashMap<WordId, Variable>,
    /// The step that each counter is taking.
    steps: HashMap<WordId, Variable>,
    /// The nodes worked out on the way to this point, oldest first.
    known: Vec<(NodeId, Value)>,
    /// In a burst, where to go to give up this edge.
    give_up: Option<Block>,
    /// How many more nodes may be emitted before muxes stop being branches.
    branch_budget: usize,
}

/// The code for a burst, or else the general code.
pub fn function(
    program: &Program,
    domain: &Domain,
    burst: Option<&Burst>,
    target: TargetFrontendConfig,
) -> Function {
    let style = match burst {
        Some(_) => Style::Burst,
        None if program.skips => Style::Tracked,
        None => Style::Plain,
    };
    let mut signature = Signature::new(target.default_call_conv);
    signature.params.extend([target.pointer_type(), I64, I64].map(AbiParam::new));
    signature.returns.push(AbiParam::new(I64));
    let mut function = Function::with_name_signature(UserFuncName::default(), signature);
    let mut context = FunctionBuilderContext::new();
    let mut builder = FunctionBuilder::new(&mut function, &mut context);
    let entry = builder.create_block();
    builder.append_block_params_for_function_params(entry);
    builder.switch_to_block(entry);
    let [cells, first_edge, end_edge] = [0, 1, 2].map(|index| builder.block_params(entry)[index]);
    let [edge, status, dirty_next, pending] = [(); 4].map(|()| builder.declare_var(I64));
    builder.def_var(edge, first_edge);
    let branch_budget = if style == Style::Plain { 0 } else { 20 * domain.size_nodes };
    let (resident, next, steps, known) = Default::default();
    let mut emitter = Emitter {
        builder,
        program,
        netlist: burst.map_or(&program.netlist, |burst| &burst.netlist),
        domain,
        style,
        cells,
        edge,
        status,
        dirty_next,
        pending,
        resident,
        next,
        steps,
        known,
        give_up: None,
        branch_budget,
    };
    match burst {
        Some(burst) => emitter.burst_loop(burst, end_edge),
        None => emitter.edge_loop(end_edge),
    }
    emitter.builder.seal_all_blocks();
    emitter.builder.finalize(target);
    function
}

impl Emitter<'_> {
    fn edge_loop(&mut self, end_edge: Value) {
        let layout = &self.program.layout;
        let dirty = self.load(layout.dirty(self.domain.clock));
        self.builder.def_var(self.dirty_next, dirty);
        let [top, again, exit] = [(); 3].map(|()| self.builder.create_block());
        self.builder.ins().jump(top, &[]);

        self.builder.switch_to_block(top);
        let (dirty, zero) = (self.builder.use_var(self.dirty_next), self.number(0));
        for variable in [self.status, self.dirty_next, self.pending] {
            self.builder.def_var(variable, zero);
        }
        if self.style == Style::Plain {
            self.plain_edge();
        } else {
            self.tracked_edge(dirty);
        }
        let (edge, raised) = (self.builder.use_var(self.edge), self.builder.use_var(self.status));
        let edge = self.builder.ins().iadd_imm_u(edge, 1);
        self.builder.def_var(self.edge, edge);
        let carry_on = if self.style == Style::Tracked { status::BUSY as i64 } else { 0 };
        let raised = self.builder.ins().band_imm_u(raised, !status::COLD as i64);
        let must_stop = self.builder.ins().icmp_imm_u(IntCC::NotEqual, raised, carry_on);
        self.builder.ins().brif(must_stop, exit, &[], again, &[]);
        self.builder.switch_to_block(again);
        let is_over = self.builder.ins().icmp(IntCC::Equal, edge, end_edge);
        self.builder.ins().brif(is_over, exit, &[], top, &[]);

        self.builder.switch_to_block(exit);
        self.builder.set_cold_block(exit);
        if self.style == Style::Plain {
            // Nothing was tracked, so the clock may not sleep.
            self.raise(self.status, status::BUSY);
        }
        for (cell, variable) in
            [(layout.dirty(self.domain.clock), self.dirty_next), (layout.status, self.status)]
        {
            let value = self.builder.use_var(variable);
            self.store(cell, value);
        }
        self.builder.ins().return_(&[edge]);
    }

    fn plain_edge(&mut self) {
        for task in &self.domain.tasks {
            self.run_task(task);
            for &word in &task.sets {
                let value = self.builder.use_var(self.next[&word]);
                self.announce_if_changed(word);
                self.store(self.program.layout.shadow(word), value);
            }
            self.known.clear();
        }
        self.domain.words().for_each(|word| self.copy_shadow(word));
    }

    fn tracked_edge(&mut self, dirty: Value) {
        let tasks: Vec<&Task> = self.domain.tasks.iter().collect();
        self.for_flagged(dirty, &tasks, |emitter, task| {
            emitter.run_task(task);
            task.sets.iter().for_each(|&word| emitter.commit(task, word));
        });
        // A shadow cell always holds its word's newest value, so copying too many does no harm.
        let tasks: Vec<&Task> =
            tasks.into_iter().filter(|task| !task.deferred.is_empty()).collect();
        let pending = self.builder.use_var(self.pending);
        self.for_flagged(pending, &tasks, |emitter, task| {
            task.deferred.iter().for_each(|&word| emitter.copy_shadow(word));
        });
    }

    /// Emits `body` for each task, to run if its bit is among `flags`.
    fn for_flagged(&mut self, flags: Value, tasks: &[&Task], body: impl Fn(&mut Self, &Task)) {
        for group in tasks.chunks(TASKS_PER_GROUP) {
            let bits = group.iter().fold(0, |bits, task| bits | task.bit);
            let any = self.builder.ins().band_imm_u(flags, bits as i64);
            self.when(any, |emitter| {
                for task in group {
                    let own = emitter.builder.ins().band_imm_u(flags, task.bit as i64);
                    emitter.when(own, |emitter| body(emitter, task));
                }
            });
        }
    }

    /// Emits `body` to run if `test` is not 0.
    fn when(&mut self, test: Value, body: impl FnOnce(&mut Self)) {
        let [inside, after] = [(); 2].map(|()| self.builder.create_block());
        self.builder.ins().brif(test, inside, &[], after, &[]);
        self.fill(inside, after, body);
        self.builder.switch_to_block(after);
    }

    /// Emits `body` as `block`, going on to `after`. What it works out is forgotten afterwards.
    fn fill(&mut self, block: Block, after: Block, body: impl FnOnce(&mut Self)) {
        let known_before = self.known.len();
        self.builder.switch_to_block(block);
        body(self);
        self.builder.ins().jump(after, &[]);
        self.known.truncate(known_before);
    }

    fn copy_shadow(&mut self, word: WordId) {
        let value = self.load(self.program.layout.shadow(word));
        self.store(word, value);
    }

    fn raise(&mut self, flags: Variable, bits: u64) {
        let old = self.builder.use_var(flags);
        let new = self.builder.ins().bor_imm_u(old, bits as i64);
        self.builder.def_var(flags, new);
    }

    fn variable(&mut self, value: Value) -> Variable {
        let variable = self.builder.declare_var(I64);
        self.builder.def_var(variable, value);
        variable
    }

    fn number(&mut self, value: u64) -> Value {
        self.builder.ins().iconst(I64, value as i64)
    }

    fn load(&mut self, cell: usize) -> Value {
        self.builder.ins().load(I64, MemFlagsData::trusted(), self.cells, offset(cell))
    }

    fn store(&mut self, cell: usize, value: Value) {
        self.builder.ins().store(MemFlagsData::trusted(), value, self.cells, offset(cell));
    }
}

/// The layout keeps every cell within reach of this.
fn offset(cell: usize) -> i32 {
    (cell * 8) as i32
}
