use super::hx711::Hx711;
use super::{Pressure, Weight};
use crate::body::timer::{SILENCE_TICKS, TickTimer};
use dino_netlist::prelude::*;

/// One zone of the mat: its load cell, less its empty reading, against the player's weight.
///
/// As on a bathroom scale, the first reading after reset is taken for empty. A zone whose chip
/// falls silent reads empty within 234 ms.
#[derive(LogicBlock, Documented)]
pub struct Zone {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub tick: Signal<In, Bit>,
    /// The HX711's DOUT.
    pub data: Signal<In, Bit>,
    /// The HX711's PD_SCK.
    pub serial_clock: Signal<Out, Bit>,
    /// The player's weight.
    pub standing: Signal<In, Weight>,
    /// What the zone bears. It holds between readings, and is never negative.
    pub load: Signal<Out, Weight>,
    /// Follows `load` and `standing` by one clock.
    pub pressure: Signal<Out, Pressure>,
    /// Readings are arriving.
    pub alive: Signal<Out, Bit>,
    excess: Signal<Local, Signed<17>>,
    converter: Hx711,
    watch: TickTimer,
    tared: Register<Bit>,
    tare: Register<Bits<16>>,
    latest: Register<Weight>,
    judged: Register<Pressure>,
}

impl Zone {
    pub fn new(clock_hz: u64) -> Self {
        Self {
            clock: Signal::default(),
            reset: Signal::default(),
            tick: Signal::default(),
            data: Signal::default(),
            serial_clock: Signal::default(),
            standing: Signal::default(),
            load: Signal::default(),
            pressure: Signal::default(),
            alive: Signal::default(),
            excess: Signal::default(),
            converter: Hx711::new(clock_hz),
            watch: TickTimer::new(SILENCE_TICKS),
            tared: Register::default(),
            tare: Register::default(),
            latest: Register::default(),
            judged: Register::default(),
        }
    }
}

#[circuit]
impl Logic for Zone {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, tared, tare, latest, judged);
        clock!(self, clock, converter, watch);
        self.converter.reset.next = self.reset.val();
        self.converter.data.next = self.data.val();
        self.serial_clock.next = self.converter.serial_clock.val();

        self.watch.reset.next = self.reset.val();
        self.watch.tick.next = self.tick.val();
        self.watch.start.next = self.converter.received.val();
        self.alive.next = self.watch.running.val();

        self.excess.next =
            bit_cast_signed::<17, 16>(signed_cast::<16>(self.converter.reading.val()))
                - bit_cast_signed::<17, 16>(signed_cast::<16>(self.tare.q.val()));
        if self.converter.received.val() {
            if !self.tared.q.val() {
                self.tared.d.next = true;
                self.tare.d.next = self.converter.reading.val();
            } else if self.excess.val() < 0.into() {
                self.latest.d.next = 0.into();
            } else {
                self.latest.d.next = bit_cast::<16, 17>(unsigned_cast::<17>(self.excess.val()));
            }
        } else if !self.watch.running.val() {
            self.latest.d.next = 0.into();
        }
        self.load.next = self.latest.q.val();

        if self.load.val() <= (self.standing.val() >> 2) {
            self.judged.d.next = Pressure::Empty;
        } else if self.load.val() <= self.standing.val() {
            self.judged.d.next = Pressure::Touched;
        } else if (self.load.val() >> 1) < self.standing.val() {
            self.judged.d.next = Pressure::Heavy;
        } else {
            self.judged.d.next = Pressure::Stamped;
        }
        self.pressure.next = self.judged.q.val();

        if self.reset.val() {
            self.tared.d.next = false;
        }
    }
}
