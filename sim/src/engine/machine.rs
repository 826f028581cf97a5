//! The boundary between Rust and generated code. All of the project's `unsafe` is here.

#![allow(unsafe_code)]

use super::codegen::{self, Program, Style};
use super::layout::{Layout, MAX_EDGES_PER_CALL, word_bytes};
use crate::Error;
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, default_libcall_names};
use dino_netlist::flat::ClockId;
use std::mem::ManuallyDrop;

/// Takes the cells, the first edge to run and the edge to stop before. Returns the first not run.
type Entry = unsafe extern "C" fn(*mut u64, u64, u64) -> u64;

/// The cells, and the code that works on them.
pub struct Machine {
    cells: Box<[u64]>,
    logs: Vec<usize>,
    /// For each clock, its code in each [`Style`] that it has.
    entries: Vec<[Option<Entry>; 3]>,
    module: ManuallyDrop<JITModule>,
}

impl Machine {
    pub fn compile(program: &Program, styles: &[Vec<Style>]) -> Result<Self, Error> {
        let failed =
            |cause| Error::Tool(format!("cannot compile the circuit for this machine: {cause}"));
        let verifies = if cfg!(debug_assertions) { "true" } else { "false" };
        let flags = [("opt_level", "speed"), ("enable_verifier", verifies)];
        let mut module = JITModule::new(
            JITBuilder::with_flags(&flags, default_libcall_names()).map_err(failed)?,
        );
        let mut functions = Vec::new();
        for (domain, styles) in program.domains.iter().zip(styles) {
            for &style in styles {
                let mut context = module.make_context();
                context.func = codegen::function(program, domain, style, module.target_config());
                let id =
                    module.declare_anonymous_function(&context.func.signature).map_err(failed)?;
                module.define_function(id, &mut context).map_err(failed)?;
                functions.push((domain.clock, style, id));
            }
        }
        module.finalize_definitions().map_err(failed)?;
        let mut entries = vec![[None; 3]; program.domains.len()];
        for (clock, style, id) in functions {
            let code = module.get_finalized_function(id);
            // SAFETY: `codegen::function` gives every function the signature of `Entry`, in this
            // machine's C convention, and the code stays in place until `self` is dropped.
            entries[clock][style as usize] =
                Some(unsafe { std::mem::transmute::<*const u8, Entry>(code) });
        }
        let (cells, logs) = (power_up(program), program.layout.logs.clone());
        Ok(Self { cells, logs, entries, module: ManuallyDrop::new(module) })
    }

    pub fn cells(&self) -> &[u64] {
        &self.cells
    }

    /// For what only steers the generated code, and for words. A word's value must fit its width.
    pub fn cells_mut(&mut self) -> &mut [u64] {
        &mut self.cells
    }

    /// Empties the logs, then runs at least one edge from `first_edge`, and at most up to `end_edge`.
    pub fn run(&mut self, clock: ClockId, style: Style, first_edge: u64, end_edge: u64) -> u64 {
        let entry =
            self.entries[clock][style as usize].expect("the scheduler asked for this style");
        let end_edge = end_edge.clamp(first_edge + 1, first_edge + MAX_EDGES_PER_CALL);
        self.logs.iter().for_each(|&log| self.cells[log] = 0);
        // SAFETY: the code touches only `cells`, which was sized by the layout it was compiled for.
        // Its offsets are constants but for two kinds. A memory address is masked to the memory's
        // depth. A log starts empty, gains at most an entry an edge, and has room for this many.
        unsafe { entry(self.cells.as_mut_ptr(), first_edge, end_edge) }
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        // SAFETY: the module is not used again, and its code is reached only through `entries`,
        // which goes with it.
        unsafe { ManuallyDrop::take(&mut self.module).free_memory() }
    }
}

fn power_up(Program { netlist, layout, .. }: &Program) -> Box<[u64]> {
    let Layout { cell_count, memories, .. } = layout;
    let mut cells = vec![0; *cell_count];
    for (id, word) in netlist.words.iter().enumerate() {
        (cells[id], cells[layout.shadow(id)]) = (word.initial, word.initial);
    }
    for (memory, first_cell) in netlist.memories.iter().zip(memories) {
        let bytes = word_bytes(memory.width);
        // Cranelift's targets that people run this on are all little-endian.
        for (address, word) in memory.contents.iter().flat_map(|words| words.iter()).enumerate() {
            cells[first_cell + address * bytes / 8] |= word << (address * bytes % 8 * 8);
        }
    }
    cells.into()
}

const _: () = assert!(cfg!(target_endian = "little"), "memories are packed little-endian");
