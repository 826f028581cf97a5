use super::ZONES;
use super::calibrator::Calibrator;
use super::footwork::{Footwork, ZONE_C};
use super::zone::Zone;
use crate::body::BodySettings;
use crate::body::moves::MOVES;
use dino_netlist::prelude::*;

/// Turns five load cells into moves, once the player has stood on the middle one for five seconds.
///
/// The mat must be empty at reset.
#[derive(LogicBlock, Documented)]
pub struct PressureMat {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub tick: Signal<In, Bit>,
    /// Each HX711's DOUT. They need not be in step.
    pub data: [Signal<In, Bit>; ZONES],
    /// Each HX711's PD_SCK.
    pub serial_clock: [Signal<Out, Bit>; ZONES],
    /// Every bit but the punch.
    pub moves: Signal<Out, Bits<MOVES>>,
    /// The middle zone is sending readings.
    pub alive: Signal<Out, Bit>,
    /// It is, and the player's weight is not yet known. Registered.
    pub calibrating: Signal<Out, Bit>,
    zones: [Zone; ZONES],
    calibrator: Calibrator,
    footwork: Footwork,
    weighing: Register<Bit>,
    /// The zones have had a clock to judge their loads by the final weight.
    weighed: Register<Bit>,
}

impl PressureMat {
    pub fn new(settings: &BodySettings, clock_hz: u64) -> Self {
        Self {
            clock: Signal::default(),
            reset: Signal::default(),
            tick: Signal::default(),
            data: Default::default(),
            serial_clock: Default::default(),
            moves: Signal::default(),
            alive: Signal::default(),
            calibrating: Signal::default(),
            zones: std::array::from_fn(|_| Zone::new(clock_hz)),
            calibrator: Calibrator::new(settings.mat_counts_per_kg),
            footwork: Footwork::default(),
            weighing: Register::default(),
            weighed: Register::default(),
        }
    }
}

#[circuit]
impl Logic for PressureMat {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, weighing, weighed);
        clock!(self, clock, calibrator, footwork);
        for i in 0..ZONES {
            self.zones[i].clock.next = self.clock.val();
            self.zones[i].reset.next = self.reset.val();
            self.zones[i].tick.next = self.tick.val();
            self.zones[i].data.next = self.data[i].val();
            self.zones[i].standing.next = self.calibrator.standing.val();
            self.serial_clock[i].next = self.zones[i].serial_clock.val();
            self.footwork.zones[i].next = self.zones[i].pressure.val();
        }
        self.alive.next = self.zones[ZONE_C].alive.val();

        self.calibrator.reset.next = self.reset.val();
        self.calibrator.tick.next = self.tick.val();
        self.calibrator.load.next = self.zones[ZONE_C].load.val();
        self.weighed.d.next = self.calibrator.done.val();
        self.weighing.d.next = self.alive.val() & !self.calibrator.done.val();
        self.calibrating.next = self.weighing.q.val();

        self.footwork.reset.next = !self.weighed.q.val();
        self.footwork.tick.next = self.tick.val();
        self.moves.next = self.footwork.moves.val();
    }
}
