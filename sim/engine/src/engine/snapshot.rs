//! Reads and writes an engine's state from outside.

use super::running::Engine;
use super::{Change, ClockTiming};
use crate::Error;
use crate::suggestions::lacks;
use dino_netlist::flat::{Node, WordId, mask};

/// All that an [`Engine`] held at one instant: the time, every input, register and memory, and the
/// changes that had not been taken.
#[derive(Clone)]
pub struct Snapshot {
    origin: Origin,
    cells: Box<[u64]>,
    changes: Vec<Vec<Change>>,
    printed: String,
}

/// Enough to tell that two engines differ, unless only their logic does.
#[derive(Clone, PartialEq, Eq)]
struct Origin {
    name: String,
    timings: Vec<ClockTiming>,
    /// Cells, nodes, words and watches.
    counts: [usize; 4],
    skips: bool,
}

impl Snapshot {
    /// The memory that it takes.
    pub fn size_bytes(&self) -> usize {
        let changes = self.changes.iter().map(|changes| size_of_val(&changes[..]));
        size_of_val(&*self.cells) + changes.sum::<usize>()
    }
}

impl Engine {
    /// Copies the whole state, at any instant.
    pub fn snapshot(&self) -> Snapshot {
        let cells = self.words()[..self.machine.program().layout.state_count].into();
        let (changes, printed) = (self.changes.clone(), self.printed.clone());
        Snapshot { origin: self.origin(), cells, changes, printed }
    }

    /// Goes to the instant of a snapshot. Given the same inputs, all that follows is as it was.
    ///
    /// # Errors
    ///
    /// If it was taken of another design, or with another [`Setup`](super::Setup).
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), Error> {
        if snapshot.origin != self.origin() {
            let name = &self.netlist().name;
            return Err(Error::Usage(format!(
                "that snapshot is not of {name} as it is set up here"
            )));
        }
        self.machine.state().1.copy_from_slice(&snapshot.cells);
        self.changes.clone_from(&snapshot.changes);
        self.printed.clone_from(&snapshot.printed);
        Ok(())
    }

    /// Every word of a RAM or a ROM.
    pub fn memory(&self, path: &str) -> Result<Vec<u64>, Error> {
        let index = self.memory_named(path)?;
        let addresses = 0..self.netlist().memories[index].depth as u64;
        Ok(addresses.map(|address| self.machine.load(index, address)).collect())
    }

    /// Writes a memory from its first word on.
    pub fn set_memory(&mut self, path: &str, words: &[u64]) -> Result<(), Error> {
        let index = self.memory_named(path)?;
        let memory = &self.netlist().memories[index];
        if words.len() > memory.depth || words.iter().any(|&word| word > mask(memory.width)) {
            return Err(Error::Usage(format!("those words do not fit {path}")));
        }
        let (program, cells) = self.machine.state();
        program.fill_memory(cells, index, words);
        program.wake_all(cells);
        Ok(())
    }

    /// Gives a value to a register, or to any other of the netlist's words.
    pub fn poke(&mut self, path: &str, value: u64) -> Result<(), Error> {
        let netlist = self.netlist();
        let aliased = || match netlist.graph.node(netlist.signal(path)?.node) {
            Node::Word(word) => Some(word),
            _ => None,
        };
        let Some(word) = netlist.words.iter().position(|it| it.path == path).or_else(aliased)
        else {
            let paths = netlist.words.iter().map(|word| &word.path);
            return Err(lacks(&netlist.name, "register", path, paths));
        };
        if value > mask(netlist.words[word].width) {
            return Err(Error::Usage(format!("{value} does not fit {path}")));
        }
        self.overwrite(word, value);
        Ok(())
    }

    /// Moves the time on, without running the edges on the way.
    pub fn skip_to(&mut self, time_ps: u64) {
        let (program, cells) = self.machine.state();
        cells[program.layout.now_ps] = time_ps;
        for (clock, timing) in program.layout.clocks.iter().zip(&program.timings) {
            cells[clock.edges_done] = timing.edges_before(time_ps);
        }
        program.wake_all(cells);
    }

    pub(super) fn overwrite(&mut self, word: WordId, value: u64) {
        let (program, cells) = self.machine.state();
        for cell in [word, program.layout.shadow(word), program.layout.heard(word)] {
            cells[cell] = value;
        }
        program.wake_all(cells);
    }

    fn memory_named(&self, path: &str) -> Result<usize, Error> {
        let netlist = self.netlist();
        let paths = netlist.memories.iter().map(|memory| &memory.path);
        let missing = || lacks(&netlist.name, "memory", path, paths);
        netlist.memories.iter().position(|memory| memory.path == path).ok_or_else(missing)
    }

    fn origin(&self) -> Origin {
        let (program, netlist) = (self.machine.program(), self.netlist());
        let (cells, nodes) = (program.layout.state_count, netlist.graph.ids().len());
        Origin {
            name: netlist.name.clone(),
            timings: program.timings.clone(),
            counts: [cells, nodes, netlist.words.len(), program.watches.len()],
            skips: program.skips,
        }
    }
}
