//! RAM on one clock and on two, and the engine's refusals.

use dino_engine::Error;
use dino_engine::engine::{ClockTiming, Engine, Setup};
use dino_netlist::Design;
use dino_netlist::prelude::*;

#[derive(LogicBlock, Default)]
struct Store {
    pub writer: Signal<In, Clock>,
    pub reader: Signal<In, Clock>,
    pub write_at: Signal<In, Bits<4>>,
    pub read_at: Signal<In, Bits<4>>,
    pub data: Signal<In, Bits<12>>,
    rams: [Ram<Bits<12>, 4>; 2],
}

impl Logic for Store {
    #[hdl_gen]
    fn update(&mut self) {
        for i in 0..2 {
            self.rams[i].write_clock.next = self.writer.val();
            self.rams[i].write_enable.next = self.data.val().any();
            self.rams[i].write_address.next = self.write_at.val();
            self.rams[i].write_data.next = self.data.val();
            self.rams[i].read_enable.next = true;
        }
        self.rams[0].read_clock.next = self.writer.val();
        self.rams[0].read_address.next = self.write_at.val();
        self.rams[1].read_clock.next = self.reader.val();
        self.rams[1].read_address.next = self.read_at.val();
    }
}

fn engine() -> Engine {
    let design = Design::lower(&Store::default(), "store").unwrap();
    Engine::new(
        &design,
        &Setup::default().clock("reader", ClockTiming::from_period_ps(7000).first_rising_at(1)),
    )
    .unwrap()
}

#[test]
fn on_one_clock_a_read_gives_the_word_from_before_the_write() {
    let mut engine = engine();
    engine.set("write_at", 5).unwrap();
    engine.set("data", 0xabc).unwrap();
    let reads = [(); 2]
        .map(|()| engine.step("writer", 1).and_then(|()| engine.peek("rams_0_read_data")).unwrap());
    assert_eq!(reads, [0, 0xabc]);
}

#[test]
fn reading_a_word_that_the_other_clock_is_writing_is_an_error() {
    let mut engine = engine();
    for (input, value) in [("write_at", 5), ("data", 7), ("read_at", 4)] {
        engine.set(input, value).unwrap();
    }
    engine.step("writer", 100).unwrap();
    engine.set("write_at", 6).unwrap();
    engine.set("read_at", 5).unwrap();
    engine.step("reader", 100).unwrap();
    assert_eq!(engine.peek("rams_1_read_data").unwrap(), 7);
    engine.set("read_at", 6).unwrap();
    assert!(
        matches!(engine.step("reader", 1), Err(Error::Collision { memory, .. }) if memory == "rams_1")
    );
}

/// The reader is always a word ahead of the writer, and both move on at the same instant.
#[derive(LogicBlock, Default)]
struct DelayLine {
    pub first: Signal<In, Clock>,
    pub second: Signal<In, Clock>,
    counts: [Register<Bits<4>>; 2],
    rams: [Ram<Bits<4>, 4>; 2],
}

impl Logic for DelayLine {
    #[hdl_gen]
    fn update(&mut self) {
        self.counts[0].clock.next = self.first.val();
        self.counts[1].clock.next = self.second.val();
        self.rams[0].write_clock.next = self.first.val();
        self.rams[0].read_clock.next = self.second.val();
        self.rams[1].write_clock.next = self.second.val();
        self.rams[1].read_clock.next = self.first.val();
        self.rams[0].read_address.next = self.counts[1].q.val() + 1;
        self.rams[1].read_address.next = self.counts[0].q.val() + 1;
        for i in 0..2 {
            self.counts[i].d.next = self.counts[i].q.val() + 1;
            self.rams[i].write_enable.next = true;
            self.rams[i].write_address.next = self.counts[i].q.val();
            self.rams[i].write_data.next = self.counts[i].q.val();
            self.rams[i].read_enable.next = true;
        }
    }
}

#[test]
fn clocks_in_step_do_not_collide_whichever_is_declared_first() {
    let design = Design::lower(&DelayLine::default(), "delay_line").unwrap();
    for setup in [Setup::default(), Setup::default().without_skipping()] {
        let mut engine = Engine::new(&design, &setup).unwrap();
        engine.step("first", 100).unwrap();
        assert_eq!(
            ["rams_0_read_data", "rams_1_read_data"].map(|data| engine.peek(data).unwrap()),
            [4, 4]
        );
    }
}

/// The reader and the writer each go round the RAM at their own pace.
#[derive(LogicBlock, Default)]
struct Chase {
    pub writer: Signal<In, Clock>,
    pub reader: Signal<In, Clock>,
    pub lead: Signal<In, Bits<10>>,
    write_at: Register<Bits<10>>,
    read_at: Register<Bits<10>>,
    ram: Ram<Bits<10>, 10>,
}

impl Logic for Chase {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, writer, write_at);
        dff_setup!(self, reader, read_at);
        self.write_at.d.next = self.write_at.q.val() + 1;
        self.read_at.d.next = self.read_at.q.val() + 1;
        self.ram.write_clock.next = self.writer.val();
        self.ram.write_enable.next = true;
        self.ram.write_address.next = self.write_at.q.val() + self.lead.val();
        self.ram.write_data.next = self.lead.val();
        self.ram.read_clock.next = self.reader.val();
        self.ram.read_enable.next = true;
        self.ram.read_address.next = self.read_at.q.val();
    }
}

#[test]
fn a_clock_that_runs_ahead_of_another_still_collides_with_it_at_the_right_edge() {
    let design = Design::lower(&Chase::default(), "chase").unwrap();
    for (writer_ps, lead) in [(1100_u64, 700_u64), (900, 300), (1000, 512), (3000, 900), (400, 77)]
    {
        let periods_ps = [1000, writer_ps];
        let timings = periods_ps.map(ClockTiming::from_period_ps);
        // Each address is the number of its clock's edges so far.
        let meets = |time_ps: &u64| {
            let [read, written] = timings.map(|it| it.edges_before(*time_ps));
            read % 1024 == (written + lead) % 1024
        };
        let edges_ps = timings.iter().flat_map(|it| (0..30_000).map(|edge| it.time_of(edge)));
        let expected = edges_ps.filter(|&it| it < 10_000_000).filter(meets).min();

        let setup = Setup::default().clock("reader", timings[0]).clock("writer", timings[1]);
        let mut engine = Engine::new(&design, &setup).unwrap();
        engine.set("lead", lead).unwrap();
        let found = engine.run_until(10_000_000).err().map(|error| match error {
            Error::Collision { time_ps, .. } => time_ps,
            other => panic!("{other}"),
        });
        assert_eq!(found, expected, "with a period of {writer_ps} ps");
        assert!(engine.shortcuts().ahead_edges > 100, "{:?}", engine.shortcuts());
    }
}

/// The writer sleeps while its timer runs, and then writes the word that is being read.
#[derive(LogicBlock, Default)]
struct Ambush {
    pub writer: Signal<In, Clock>,
    pub reader: Signal<In, Clock>,
    timer: Register<Bits<10>>,
    ram: Ram<Bits<4>, 2>,
}

impl Logic for Ambush {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, writer, timer);
        self.timer.d.next = self.timer.q.val() + 1;
        self.ram.write_clock.next = self.writer.val();
        self.ram.write_enable.next = self.timer.q.val() == 500;
        self.ram.write_address.next = 1.into();
        self.ram.write_data.next = 5.into();
        self.ram.read_clock.next = self.reader.val();
        self.ram.read_enable.next = true;
        self.ram.read_address.next = 1.into();
    }
}

#[test]
fn a_port_that_a_sleeping_clocks_counter_enables_collides_at_the_other_clocks_next_edge() {
    let [reader, writer] = [70, 1000].map(ClockTiming::from_period_ps);
    let setup = Setup::default().clock("reader", reader).clock("writer", writer);
    let mut engine =
        Engine::new(&Design::lower(&Ambush::default(), "ambush").unwrap(), &setup).unwrap();
    let expected_ps = reader.time_of(reader.edges_before(writer.time_of(499) + 1));
    let outcome = engine.run_until(1_000_000);
    assert!(
        matches!(outcome, Err(Error::Collision { time_ps, .. }) if time_ps == expected_ps),
        "{outcome:?}"
    );
}
