//! Private blocks, driven directly on the engine. The game as a whole is tested in `tests/game`.

mod arithmetic;
mod collision;
mod painting;
mod queue;
mod random;
mod two_simulators;

use dino_engine::engine::{Engine, Setup};
use dino_netlist::Design;
use dino_netlist::flat::mask;
use dino_netlist::prelude::Block;
use std::collections::HashMap;

/// One block on the engine.
struct Rig {
    engine: Engine,
    widths: HashMap<String, u32>,
}

impl Rig {
    fn new(block: &dyn Block) -> Self {
        let design = Design::lower(block, "under_test").unwrap();
        let widths = design.ports().iter().map(|port| (port.name.clone(), port.width)).collect();
        Self { engine: Engine::new(&design, &Setup::default()).unwrap(), widths }
    }

    /// Negative numbers go in as two's complement.
    fn set(&mut self, inputs: &[(&str, i64)]) {
        for &(port, value) in inputs {
            self.engine.set(port, value.cast_unsigned() & mask(self.widths[port])).unwrap();
        }
    }

    fn get(&mut self, signal: &str) -> u64 {
        self.engine.peek(signal).unwrap()
    }

    fn step(&mut self, clocks: u64) {
        self.engine.step("clock", clocks).unwrap();
    }

    /// Holds one input high for some clocks.
    fn pulse(&mut self, input: &str, clocks: u64) {
        self.set(&[(input, 1)]);
        self.step(clocks);
        self.set(&[(input, 0)]);
    }

    /// Steps until `signal` is high, and says how many clocks that took.
    fn wait_for(&mut self, signal: &str) -> u64 {
        let is_high = |_: &u64| {
            self.step(1);
            self.get(signal) == 1
        };
        (1..1000).find(is_high).expect("it never rose")
    }
}

/// Stimulus that is the same on every run: SplitMix64.
#[derive(Default)]
struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: u64) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed ^ mixed >> 31) % limit
    }

    fn one_in(&mut self, times: u64) -> bool {
        self.below(times) == 0
    }
}

/// The rows of a CSV file after its header. It has no quotes.
fn rows<const N: usize>(csv: &str) -> impl Iterator<Item = [&str; N]> {
    csv.lines().skip(1).map(|line| Vec::from_iter(line.split(',')).try_into().unwrap())
}

/// The number, among the circuit's kinds, of one that the vectors name.
fn kind_number(name: &str) -> usize {
    ["cactus_small", "cactus_large", "pterodactyl"].iter().position(|&kind| kind == name).unwrap()
}
