use super::{COUNTS_PER_WEIGHT, Weight};
use crate::body::timer::TickTimer;
use dino_netlist::prelude::*;

const READINGS: u64 = 100;
const LAST_READING: u64 = READINGS - 1;
const HALF_THE_READINGS: u64 = READINGS / 2;
/// 50 ms.
const TICKS_PER_READING: u64 = 3;
/// Anything lighter is nobody.
const LIGHTEST_PLAYER_KG: u64 = 10;
const TOP_BIT: u64 = 1 << 15;

#[derive(LogicState, Clone, Copy, Debug, PartialEq)]
enum Step {
    Collect,
    Fetch,
    Count,
    Decide,
    Done,
}

/// Weighs the player: the median of 100 readings, 50 ms apart. It waits while nobody is there.
///
/// The median needs no sorting. It is the largest value that half the readings reach, so it can be
/// found a bit at a time from the top, with one pass over the readings for each bit.
#[derive(LogicBlock, Documented)]
pub struct Calibrator {
    pub clock: Signal<In, Clock>,
    /// Starts again.
    pub reset: Signal<In, Bit>,
    pub tick: Signal<In, Bit>,
    /// What the middle zone bears.
    pub load: Signal<In, Weight>,
    /// Rises about 3,200 clocks after the last reading, and stays high.
    pub done: Signal<Out, Bit>,
    /// Valid while `done` is high.
    pub standing: Signal<Out, Weight>,
    lightest: Constant<Weight>,
    takes_reading: Signal<Local, Bit>,
    guess: Signal<Local, Weight>,
    step: Register<Step>,
    index: Register<Bits<7>>,
    /// How many readings of this pass reach the guess.
    reaching: Register<Bits<7>>,
    trial_bit: Register<Weight>,
    median: Register<Weight>,
    pause: TickTimer,
    readings: Ram<Weight, 7>,
}

impl Calibrator {
    pub fn new(counts_per_kg: u32) -> Self {
        let lightest = LIGHTEST_PLAYER_KG * u64::from(counts_per_kg) / COUNTS_PER_WEIGHT;
        Self {
            clock: Signal::default(),
            reset: Signal::default(),
            tick: Signal::default(),
            load: Signal::default(),
            done: Signal::default(),
            standing: Signal::default(),
            lightest: Constant::new(lightest.into()),
            takes_reading: Signal::default(),
            guess: Signal::default(),
            step: Register::default(),
            index: Register::default(),
            reaching: Register::default(),
            trial_bit: Register::default(),
            median: Register::default(),
            pause: TickTimer::new(TICKS_PER_READING),
            readings: Ram::default(),
        }
    }
}

#[circuit]
impl Logic for Calibrator {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, step, index, reaching, trial_bit, median);
        clock!(self, clock, pause);
        self.done.next = self.step.q.val() == Step::Done;
        self.standing.next = self.median.q.val();
        self.guess.next = self.median.q.val() | self.trial_bit.q.val();

        self.takes_reading.next = (self.step.q.val() == Step::Collect)
            & !self.pause.running.val()
            & (self.load.val() >= self.lightest.val());
        self.pause.reset.next = self.reset.val();
        self.pause.tick.next = self.tick.val();
        self.pause.start.next = self.takes_reading.val();

        self.readings.write_clock.next = self.clock.val();
        self.readings.write_enable.next = self.takes_reading.val();
        self.readings.write_address.next = self.index.q.val();
        self.readings.write_data.next = self.load.val();
        self.readings.read_clock.next = self.clock.val();
        self.readings.read_enable.next = self.step.q.val() == Step::Fetch;
        self.readings.read_address.next = self.index.q.val();

        match self.step.q.val() {
            Step::Collect => {
                self.median.d.next = 0.into();
                self.reaching.d.next = 0.into();
                self.trial_bit.d.next = TOP_BIT.into();
                if self.takes_reading.val() {
                    self.index.d.next = self.index.q.val() + 1;
                    if self.index.q.val() == LAST_READING {
                        self.index.d.next = 0.into();
                        self.step.d.next = Step::Fetch;
                    }
                }
            }
            Step::Fetch => self.step.d.next = Step::Count,
            Step::Count => {
                if self.readings.read_data.val() >= self.guess.val() {
                    self.reaching.d.next = self.reaching.q.val() + 1;
                }
                if self.index.q.val() == LAST_READING {
                    self.index.d.next = 0.into();
                    self.step.d.next = Step::Decide;
                } else {
                    self.index.d.next = self.index.q.val() + 1;
                    self.step.d.next = Step::Fetch;
                }
            }
            Step::Decide => {
                if self.reaching.q.val() >= HALF_THE_READINGS {
                    self.median.d.next = self.guess.val();
                }
                self.reaching.d.next = 0.into();
                self.trial_bit.d.next = self.trial_bit.q.val() >> 1;
                if self.trial_bit.q.val().get_bit(0) {
                    self.step.d.next = Step::Done;
                } else {
                    self.step.d.next = Step::Fetch;
                }
            }
            Step::Done => {}
        }

        if self.reset.val() {
            self.index.d.next = 0.into();
            self.step.d.next = Step::Collect;
        }
    }
}
