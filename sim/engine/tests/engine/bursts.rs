//! A design made to break each thing that a burst takes for granted, over a run long enough to burst.

use dino_engine::engine::{Engine, Setup};
use dino_netlist::Design;
use dino_netlist::prelude::*;

const STAGES: usize = 12;

#[derive(LogicBlock, Default)]
struct Restless {
    pub clock: Signal<In, Clock>,
    pub hurries: Signal<In, Bit>,
    /// A counter whose comparison steers a hot word and nothing cold.
    count: Register<Bits<10>>,
    total: Register<Bits<16>>,
    /// A cold word that only an input moves, so a burst leaves its logic out.
    echo: Register<Bit>,
    /// Flips now and then, and the flip takes many edges to pass along these cold words.
    stages: [Register<Bit>; STAGES],
}

impl Logic for Restless {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, count, total, echo);
        self.echo.d.next = self.hurries.val();
        self.count.d.next = self.count.q.val() + 1;
        if self.hurries.val() {
            self.total.d.next = self.total.q.val() + 7;
        } else if self.count.q.val() < 700 {
            self.total.d.next = self.total.q.val() + 3;
        } else {
            self.total.d.next = self.total.q.val() + 5;
        }
        for i in 0..STAGES {
            self.stages[i].clock.next = self.clock.val();
        }
        self.stages[0].d.next = self.total.q.val().get_bit(11);
        for i in 1..STAGES {
            self.stages[i].d.next = self.stages[i - 1].q.val();
        }
    }
}

/// A number that is compared with a register, and one that is read by a high bit.
#[derive(LogicBlock, Default)]
struct Dimmer {
    pub clock: Signal<In, Clock>,
    pub level: Signal<In, Bits<12>>,
    phase: Register<Bits<12>>,
    uptime: Register<Bits<20>>,
    lamp: Register<Bit>,
}

impl Logic for Dimmer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, phase, uptime, lamp);
        self.phase.d.next = self.phase.q.val() + 1;
        self.uptime.d.next = self.uptime.q.val() + 1;
        self.lamp.d.next =
            (self.phase.q.val() < self.level.val()) & self.uptime.q.val().get_bit(13);
    }
}

#[test]
fn counters_that_are_compared_with_an_input_or_read_by_one_bit_are_jumped() {
    let design = Design::lower(&Dimmer::default(), "dimmer").unwrap();
    let setup = Setup::default().watch("clock", &["lamp"]);
    let [(fast, run), (plain, _)] = [setup.clone(), setup.without_skipping()].map(|setup| {
        let mut engine = Engine::new(&design, &setup).unwrap();
        for level in [0, 1, 2000, 4095] {
            engine.set("level", level).unwrap();
            engine.step("clock", 50_001).unwrap();
        }
        (engine.take_changes(0), engine.shortcuts())
    });
    assert!(fast == plain && plain.len() > 30);
    assert!(run.tracked_edges + run.burst_edges < 1000, "{run:?}");
}

#[test]
fn inputs_counters_and_cold_words_are_all_heeded() {
    let design = Design::lower(&Restless::default(), "restless").unwrap();
    let setup = Setup::default().watch("clock", &["stages_11", "echo"]);
    let [fast, plain] = [setup.clone(), setup.without_skipping()].map(|setup| {
        let mut engine = Engine::new(&design, &setup).unwrap();
        let round = |round: u64| {
            engine.set("hurries", u64::from(round % 3 == 2)).unwrap();
            engine.step("clock", 5000).unwrap();
            // So few edges are tracked ones, after which a burst could start at once.
            engine.step("clock", 3).unwrap();
            (engine.peek("total").unwrap(), engine.take_changes(0))
        };
        ((0..60).map(round).collect::<Vec<_>>(), engine.shortcuts().burst_edges)
    });
    let ((fast, burst_edges), (plain, none)) = (fast, plain);
    assert!(burst_edges > 60 * 5003 / 4 && none == 0, "{burst_edges} edges ran in bursts");
    assert!(plain.iter().all(|(_, flips)| flips.len() > 5));
    assert!(fast == plain);
}

/// Late in each line, a counter is put back to where it was at power-up, and then takes one step.
#[derive(LogicBlock, Default)]
struct PutBack {
    pub clock: Signal<In, Clock>,
    column: Register<Bits<8>>,
    steps: Register<Bits<16>>,
}

impl Logic for PutBack {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, column, steps);
        self.column.d.next = self.column.q.val() + 1;
        if self.column.q.val() == 200 {
            self.steps.d.next = 0.into();
        } else if self.column.q.val() == 220 {
            self.steps.d.next = self.steps.q.val() + 1;
        }
    }
}

#[test]
fn a_counter_that_is_put_back_in_each_lap_does_not_go_on_from_lap_to_lap() {
    let design = Design::lower(&PutBack::default(), "put_back").unwrap();
    let mut engine = Engine::new(&design, &Setup::default()).unwrap();
    engine.step("clock", 256 * 1000 + 100).unwrap();
    assert_eq!(engine.peek("steps").unwrap(), 1);
    assert!(engine.shortcuts().lapped_edges > 256 * 900, "{:?}", engine.shortcuts());
}
