//! The boundary between Rust and generated code. All of the project's `unsafe` is here.

#![allow(unsafe_code)]

use super::burst::Burst;
use super::codegen::{self, Style};
use super::layout::{MAX_EDGES_PER_CALL, status, word_bytes};
use super::program::Program;
use crate::Error;
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, default_libcall_names};
use dino_netlist::flat::ClockId;
use std::mem::ManuallyDrop;

const _: () = assert!(cfg!(target_endian = "little"), "memories are packed little-endian");

/// Takes the cells, the first edge to run and the edge to stop before. Returns the first not run.
type Entry = unsafe extern "C" fn(*mut u64, u64, u64) -> u64;

/// One compiled function.
struct Code {
    entry: Entry,
    module: ManuallyDrop<JITModule>,
}

impl Code {
    fn compile(program: &Program, clock: ClockId, burst: Option<&Burst>) -> Result<Self, Error> {
        let failed =
            |cause| Error::Tool(format!("cannot compile the circuit for this machine: {cause}"));
        let verifies = if cfg!(debug_assertions) { "true" } else { "false" };
        let flags = [
            ("opt_level", "speed"),
            ("enable_verifier", verifies),
            // Windows grows a stack one page at a time, so a larger frame must touch each in turn.
            ("enable_probestack", "true"),
            ("probestack_strategy", "inline"),
        ];
        let mut module = JITModule::new(
            JITBuilder::with_flags(&flags, default_libcall_names()).map_err(failed)?,
        );
        let mut context = module.make_context();
        context.func =
            codegen::function(program, &program.domains[clock], burst, module.target_config());
        let id = module.declare_anonymous_function(&context.func.signature).map_err(failed)?;
        module.define_function(id, &mut context).map_err(failed)?;
        module.finalize_definitions().map_err(failed)?;
        // SAFETY: `codegen::function` gives every function the signature of `Entry`, in this
        // machine's C convention, and the code stays in place until `self` is dropped.
        let entry =
            unsafe { std::mem::transmute::<*const u8, Entry>(module.get_finalized_function(id)) };
        Ok(Self { entry, module: ManuallyDrop::new(module) })
    }
}

impl Drop for Code {
    fn drop(&mut self) {
        // SAFETY: the module is not used again, and its code is reached only through `entry`,
        // which goes with it.
        unsafe { ManuallyDrop::take(&mut self.module).free_memory() }
    }
}

/// The cells, and the code that works on them.
pub struct Machine {
    cells: Box<[u64]>,
    program: Program,
    /// For each clock.
    general: Vec<Code>,
    /// For each clock, bursts for its hot words in several situations, the latest in use first.
    bursts: Vec<Vec<Code>>,
}

impl Machine {
    pub fn new(program: Program) -> Result<Self, Error> {
        let clocks = 0..program.domains.len();
        let general = clocks
            .clone()
            .map(|clock| Code::compile(&program, clock, None))
            .collect::<Result<_, _>>()?;
        Ok(Self {
            cells: power_up(&program),
            general,
            bursts: clocks.map(|_| Vec::new()).collect(),
            program,
        })
    }

    pub fn program(&self) -> &Program {
        &self.program
    }

    pub fn cells(&self) -> &[u64] {
        &self.cells
    }

    /// The program, and the cells to change. A word's value must fit its width.
    pub fn parts(&mut self) -> (&Program, &mut [u64]) {
        (&self.program, &mut self.cells)
    }

    pub fn burst_count(&self, clock: ClockId) -> usize {
        self.bursts[clock].len()
    }

    pub fn forget_bursts(&mut self, clock: ClockId) {
        self.bursts[clock].clear();
    }

    /// Adds a burst. One that cannot be compiled is only a lost chance of speed.
    pub fn add_burst(&mut self, clock: ClockId, burst: &Burst) {
        self.bursts[clock].extend(Code::compile(&self.program, clock, Some(burst)));
    }

    /// Runs edges from `first_edge`, at most up to `end_edge`, and gives the first that it did not.
    /// It gives nothing if a burst is wanted and none fits.
    pub fn run(
        &mut self,
        clock: ClockId,
        style: Style,
        first_edge: u64,
        end_edge: u64,
    ) -> Option<u64> {
        if style != Style::Burst {
            return Some(self.call(self.general[clock].entry, first_edge, end_edge));
        }
        (0..self.bursts[clock].len()).find_map(|index| {
            let next_edge = self.call(self.bursts[clock][index].entry, first_edge, end_edge);
            let fits = self.cells[self.program.layout.status] != status::MISFIT;
            fits.then(|| self.bursts[clock].swap(0, index)).map(|()| next_edge)
        })
    }

    /// Empties the logs, and calls one of this machine's own functions.
    fn call(&mut self, entry: Entry, first_edge: u64, end_edge: u64) -> u64 {
        let end_edge = end_edge.clamp(first_edge + 1, first_edge + MAX_EDGES_PER_CALL);
        self.program.layout.logs.iter().for_each(|&log| self.cells[log] = 0);
        // SAFETY: the code touches only `cells`, which has the size of the layout it was compiled
        // for. Its offsets are constants but for two kinds. A memory address is masked to the
        // memory's depth. A log starts empty, gains at most an entry an edge, and has room for this many.
        unsafe { entry(self.cells.as_mut_ptr(), first_edge, end_edge) }
    }
}

fn power_up(Program { netlist, layout, domains, .. }: &Program) -> Box<[u64]> {
    let mut cells = vec![0; layout.cell_count];
    for (id, word) in netlist.words.iter().enumerate() {
        (cells[id], cells[layout.shadow(id)], cells[layout.coldness(id)]) =
            (word.initial, word.initial, status::COLD);
    }
    domains.iter().for_each(|domain| cells[layout.dirty(domain.clock)] = domain.all_bits());
    for (memory, first_cell) in netlist.memories.iter().zip(&layout.memories) {
        let bytes = word_bytes(memory.width);
        for (address, word) in memory.contents.iter().flat_map(|words| words.iter()).enumerate() {
            cells[first_cell + address * bytes / 8] |= word << (address * bytes % 8 * 8);
        }
    }
    cells.into()
}
