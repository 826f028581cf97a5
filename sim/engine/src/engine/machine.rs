//! The boundary between Rust and generated code. All of the project's `unsafe` is here.

#![allow(unsafe_code)]

use super::burst::Burst;
use super::code::Function;
use super::layout::MOST_BURSTS;
use super::program::Program;
use super::{codegen, native, outline};
use crate::Error;
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, default_libcall_names};
use dino_netlist::flat::{ClockId, Graph, MemoryId, NodeId};
use std::mem::ManuallyDrop;

const _: () = assert!(cfg!(target_endian = "little"), "memories are packed little-endian");

/// Takes the cells and a [`Function`]'s two arguments.
type Entry = unsafe extern "C" fn(*mut u64, u64, u64) -> u64;

/// One compiled function.
struct Code {
    entry: Entry,
    module: ManuallyDrop<JITModule>,
    /// The functions that it has been cut into, which it calls.
    parts: Vec<Code>,
}

impl Code {
    fn compile(program: &Program, function: Function, optimizes: bool) -> Result<Self, Error> {
        let mut parts = Vec::new();
        let rest = outline::shortened(function, program.layout.passing, |part| {
            Ok::<_, Error>(parts.push_mut(Self::compile_whole(part, optimizes)?).address())
        })?;
        let mut code = Self::compile_whole(&rest, optimizes)?;
        code.parts = parts;
        Ok(code)
    }

    fn compile_whole(function: &Function, optimizes: bool) -> Result<Self, Error> {
        let failed =
            |cause| Error::Tool(format!("cannot compile the circuit for this machine: {cause}"));
        let flags = [
            ("opt_level", if optimizes { "speed" } else { "none" }),
            ("enable_verifier", "false"),
            // Windows grows a stack one page at a time, so a larger frame must touch each in turn.
            ("enable_probestack", "true"),
            ("probestack_strategy", "inline"),
        ];
        let mut module = JITModule::new(
            JITBuilder::with_flags(&flags, default_libcall_names()).map_err(failed)?,
        );
        let mut context = module.make_context();
        context.func = native::translate(function, module.target_config());
        let id = module.declare_anonymous_function(&context.func.signature).map_err(failed)?;
        module.define_function(id, &mut context).map_err(failed)?;
        module.finalize_definitions().map_err(failed)?;
        // SAFETY: `native::translate` gives every function the signature of `Entry`, in this
        // machine's C convention, and the code stays in place until `self` is dropped.
        let entry =
            unsafe { std::mem::transmute::<*const u8, Entry>(module.get_finalized_function(id)) };
        Ok(Self { entry, module: ManuallyDrop::new(module), parts: Vec::new() })
    }

    fn address(&self) -> u64 {
        self.entry as usize as u64
    }
}

impl Drop for Code {
    fn drop(&mut self) {
        // SAFETY: the module is not used again. Its code is reached only through `entry`, which goes
        // with it, or through a cell, which `Machine` has overwritten or is dropping.
        unsafe { ManuallyDrop::take(&mut self.module).free_memory() }
    }
}

/// The cells, and the code that works on them.
pub struct Machine {
    cells: Box<[u64]>,
    program: Program,
    schedule: Code,
    /// It is called through its cell.
    _reaction: Code,
    /// For each clock, the code of its edges, and its bursts.
    clocks: Vec<(Code, Vec<(Burst, Code)>)>,
}

impl Machine {
    pub fn new(program: Program) -> Result<Self, Error> {
        let (mut cells, mut clocks) = (program.power_up(), Vec::new());
        for (clock, pacing) in program.layout.pacing.iter().enumerate() {
            let code = Code::compile(&program, codegen::edges(&program, clock), true)?;
            cells[pacing.function] = code.address();
            clocks.push((code, Vec::new()));
        }
        let reaction = Code::compile(&program, codegen::reaction(&program), false)?;
        cells[program.layout.reaction] = reaction.address();
        Ok(Self {
            _reaction: reaction,
            schedule: Code::compile(&program, codegen::schedule(&program), true)?,
            cells,
            program,
            clocks,
        })
    }

    pub fn program(&self) -> &Program {
        &self.program
    }

    pub fn cells(&self) -> &[u64] {
        &self.cells
    }

    pub fn load(&self, memory: MemoryId, address: u64) -> u64 {
        self.program.load(&self.cells, memory, address)
    }

    /// As [`Graph::evaluate`], with the memories as they are now.
    pub fn evaluate(&self, graph: &Graph, cone: &[NodeId], words: &[u64], values: &mut [u64]) {
        graph.evaluate(cone, words, |memory, address| self.load(memory, address), values);
    }

    /// The program, and the cells of the state. A word's value must fit its width.
    pub fn state(&mut self) -> (&Program, &mut [u64]) {
        (&self.program, &mut self.cells[..self.program.layout.state_count])
    }

    pub fn bursts(&self, clock: ClockId) -> impl Iterator<Item = &Burst> {
        self.clocks[clock].1.iter().map(|(burst, _)| burst)
    }

    /// Makes a run stop after this many more edges that a burst might have run.
    pub fn survey_after(&mut self, clock: ClockId, edges: u64) {
        self.cells[self.program.layout.pacing[clock].edges_to_survey] = edges;
    }

    /// Adds a burst, in place of the least used if there is no room. One that cannot be compiled
    /// is only a lost chance of speed.
    pub fn add_burst(&mut self, clock: ClockId, burst: Burst) {
        // Cranelift's optimizer would move back into the loops what has been hoisted out of them.
        let Ok(code) =
            Code::compile(&self.program, codegen::burst(&self.program, clock, &burst), false)
        else {
            return;
        };
        let (layout, bursts) = (&self.program.layout, &mut self.clocks[clock].1);
        let pacing = &layout.pacing[clock];
        let uses = &mut self.cells[pacing.burst_uses..][..MOST_BURSTS];
        let least_used = (0..MOST_BURSTS).min_by_key(|&slot| uses[slot]);
        let slot = if bursts.len() < MOST_BURSTS { bursts.len() } else { least_used.unwrap_or(0) };
        uses.iter_mut().for_each(|edges| *edges -= *edges / 16);
        self.program.enter_burst(&mut self.cells, clock, slot, &burst.hot, code.address());
        match bursts.get_mut(slot) {
            Some(old) => *old = (burst, code),
            None => bursts.push((burst, code)),
        }
    }

    /// Empties the logs, and runs towards `end_ps`. Gives why it stopped short, or 0.
    pub fn run(&mut self, end_ps: u64) -> u64 {
        self.program.layout.logs.iter().for_each(|&log| self.cells[log] = 0);
        // SAFETY: the code touches only `cells`, which has the size of the layout it was compiled
        // for. An offset is a constant, or is masked to its memory, log or table, and the queue
        // has room for every store. It calls only what this file put in the cells past the state, which nothing else can write.
        unsafe { (self.schedule.entry)(self.cells.as_mut_ptr(), end_ps, 0) }
    }
}
