//! One block on the engine, with its ports named by their fields.

use super::text_wave::TextWave;
use dino_engine::engine::{ClockTiming, Engine, Setup};
use dino_netlist::flat::Netlist;
use dino_netlist::prelude::{Block, In, Signal};
use dino_netlist::{Carried, Design, Field, Fields};
use dino_rig::output::Wave;
use std::fmt::Display;
use std::marker::PhantomData;
use std::path::Path;

const PERIOD_PS: u64 = 10_000;

/// A block under test. Its inputs start at 0, its clocks rise together, and its checks are on.
///
/// ```
/// use dino_kit::blocks::DecimalCounter;
/// use dino_kit::testing::BlockTest;
///
/// let counter = DecimalCounter::default();
/// let mut test = BlockTest::new(&counter);
/// test.set(&counter.count, true);
/// test.step(12);
/// assert_eq!(test.get(&counter.digits), 0x12);
/// ```
///
/// So a misspelt port does not compile:
///
/// ```compile_fail,E0609
/// # let counter = dino_kit::blocks::DecimalCounter::default();
/// # let mut test = dino_kit::testing::BlockTest::new(&counter);
/// test.set(&counter.cuont, true);
/// ```
///
/// Whatever goes wrong is a panic, on the test's own line.
pub struct BlockTest<'a> {
    design: Design,
    netlist: Netlist,
    engine: Engine,
    fields: Fields,
    wave: Option<Wave>,
    block: PhantomData<&'a dyn Block>,
}

impl<'a> BlockTest<'a> {
    /// At power-up.
    #[track_caller]
    pub fn new(block: &'a dyn Block) -> Self {
        let design = or_panic(Design::lower(block, "test"));
        // Inputs change halfway between two edges, which is easier to read in a waveform.
        let timing = ClockTiming::from_period_ps(PERIOD_PS).first_rising_at(PERIOD_PS / 2);
        let clocks = design.ports().into_iter().filter(|port| port.is_clock);
        let setup = clocks.fold(Setup::default(), |setup, port| setup.clock(&port.name, timing));
        let engine = or_panic(Engine::new(&design, &setup));
        let (netlist, fields) = (engine.netlist().clone(), Fields::of(block));
        Self { design, netlist, engine, fields, wave: None, block: PhantomData }
    }

    /// Drives an input from now on.
    #[track_caller]
    pub fn set<T: Carried>(&mut self, input: &Signal<In, T>, value: T::Plain) {
        let Some(carried) = T::of_plain(value) else {
            panic!("{value:?} does not fit in this input's {} bits", T::BITS);
        };
        for (path, bits) in self.fields.words(input, &self.netlist, carried) {
            or_panic(self.engine.set(&path, bits));
        }
    }

    /// The value that a port or a register has now, a child's too.
    #[track_caller]
    pub fn get<F: Field>(&mut self, field: &F) -> <F::Carries as Carried>::Plain {
        self.fields.read(field, &self.netlist, |path| or_panic(self.engine.peek(path)))
    }

    /// Runs through this many rising edges.
    #[track_caller]
    pub fn step(&mut self, clocks: u64) {
        let time_ps = self.engine.time_ps().saturating_add(clocks.saturating_mul(PERIOD_PS));
        match &mut self.wave {
            Some(wave) => or_panic(wave.run_until(&mut self.engine, time_ps)),
            None => or_panic(self.engine.run_until(time_ps)),
        }
    }

    /// Goes through a waveform that has a line for each signal, and a column for each clock. In each
    /// column it drives the inputs, compares the other signals, and then makes an edge.
    ///
    /// A cell is a number or a state. `.` is the same as the cell before, and `?` is anything.
    ///
    /// ```
    /// # let counter = dino_kit::blocks::DecimalCounter::default();
    /// dino_kit::testing::BlockTest::new(&counter).expect("
    ///     count   1 . 0 1 .
    ///     clear   0 . . 1 0
    ///     digits  0 1 2 . 0
    /// ");
    /// ```
    #[track_caller]
    pub fn expect(&mut self, waveform: &str) {
        let mut wave = or_panic(TextWave::parse(waveform, &self.netlist));
        for clock in 0..wave.clocks() {
            or_panic(wave.drive_and_read(clock, &mut self.engine));
            self.step(1);
        }
        or_panic(wave.verdict());
    }

    /// Writes all that follows to an `.fst` or a `.vcd` file, even if the test fails.
    #[track_caller]
    pub fn record(&mut self, path: impl AsRef<Path>) {
        let wave = or_panic(Wave::create(path.as_ref(), &self.design.flatten(false), &[]));
        if let Some(earlier) = self.wave.replace(wave) {
            or_panic(earlier.finish());
        }
    }

    /// For what has no field, such as a memory's contents.
    pub fn engine(&mut self) -> &mut Engine {
        &mut self.engine
    }
}

impl Drop for BlockTest<'_> {
    fn drop(&mut self) {
        if let Some(Err(why)) = self.wave.take().map(Wave::finish) {
            // A second panic would abort, and hide the first.
            assert!(std::thread::panicking(), "{why}");
        }
    }
}

#[track_caller]
fn or_panic<T>(outcome: Result<T, impl Display>) -> T {
    match outcome {
        Ok(value) => value,
        Err(why) => panic!("{why}"),
    }
}
