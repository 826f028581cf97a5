use super::duck_detector::DuckDetector;
use super::jump_detector::JumpDetector;
use super::orientation::Orientation;
use crate::body::BodySettings;
use crate::body::moves::{DUCK, JUMP, MOVES};
use crate::body::serial::{ACCELERATION, ANGLE, SensorLink};
use crate::body::timer::{SILENCE_TICKS, TickTimer};
use dino_netlist::prelude::*;

/// Turns the serial line of a sensor on the thigh into jumps and ducks.
///
/// Jumps need acceleration packets and ducks need angle packets. When either kind stops, its move
/// ends within 234 ms. The two moves are never high together.
#[derive(LogicBlock, Documented)]
pub struct ThighSensor {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub tick: Signal<In, Bit>,
    /// May change at any time.
    pub rx: Signal<In, Bit>,
    /// Only the jump and duck bits ever rise.
    pub moves: Signal<Out, Bits<MOVES>>,
    /// Packets of either kind are arriving.
    pub alive: Signal<Out, Bit>,
    new_acceleration: Signal<Local, Bit>,
    new_angle: Signal<Local, Bit>,
    y_quarter_g: Signal<Local, Bits<7>>,
    z_quarter_g: Signal<Local, Bits<7>>,
    link: SensorLink,
    acceleration_watch: TickTimer,
    angle_watch: TickTimer,
    orientation: Orientation,
    jumps: JumpDetector,
    ducks: DuckDetector,
}

impl ThighSensor {
    pub fn new(settings: &BodySettings, clock_hz: u64) -> Self {
        Self {
            clock: Signal::default(),
            reset: Signal::default(),
            tick: Signal::default(),
            rx: Signal::default(),
            moves: Signal::default(),
            alive: Signal::default(),
            new_acceleration: Signal::default(),
            new_angle: Signal::default(),
            y_quarter_g: Signal::default(),
            z_quarter_g: Signal::default(),
            link: SensorLink::new(clock_hz, settings.sensor_baud),
            acceleration_watch: TickTimer::new(SILENCE_TICKS),
            angle_watch: TickTimer::new(SILENCE_TICKS),
            orientation: Orientation::default(),
            jumps: JumpDetector::new(settings),
            ducks: DuckDetector::new(settings.duck_degrees),
        }
    }
}

#[circuit]
impl Logic for ThighSensor {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, link, acceleration_watch, angle_watch, orientation, jumps, ducks);
        self.link.reset.next = self.reset.val();
        self.link.rx.next = self.rx.val();
        self.new_acceleration.next =
            self.link.accepted.val() & (self.link.kind.val() == ACCELERATION);
        self.new_angle.next = self.link.accepted.val() & (self.link.kind.val() == ANGLE);

        self.acceleration_watch.reset.next = self.reset.val();
        self.acceleration_watch.tick.next = self.tick.val();
        self.acceleration_watch.start.next = self.new_acceleration.val();
        self.angle_watch.reset.next = self.reset.val();
        self.angle_watch.tick.next = self.tick.val();
        self.angle_watch.start.next = self.new_angle.val();
        self.alive.next = self.acceleration_watch.running.val() | self.angle_watch.running.val();

        self.orientation.reset.next = self.reset.val();
        self.orientation.tick.next = self.tick.val();
        self.orientation.sample.next = self.new_acceleration.val();
        self.orientation.x.next = self.link.x.val();

        // Each detector is held in reset for as long as its packets stay away.
        self.ducks.reset.next = !self.angle_watch.running.val() & !self.new_angle.val();
        self.ducks.sample.next = self.new_angle.val();
        self.ducks.pitch.next = self.link.y.val();

        self.jumps.reset.next = (!self.acceleration_watch.running.val()
            & !self.new_acceleration.val())
            | self.orientation.turning.val();
        self.jumps.tick.next = self.tick.val();
        self.jumps.sample.next = self.new_acceleration.val();
        self.jumps.load.next = self.orientation.load.val();
        self.jumps.tilted.next = self.ducks.tilted.val();

        // Within a quarter of a g of zero, the whole quarters are 0 or -1.
        self.y_quarter_g.next = self.link.y.val().get_bits::<7>(9);
        self.z_quarter_g.next = self.link.z.val().get_bits::<7>(9);
        self.jumps.weightless.next = !self.orientation.backwards.val()
            & (self.y_quarter_g.val().all() | !self.y_quarter_g.val().any())
            & (self.z_quarter_g.val().all() | !self.z_quarter_g.val().any());

        // Tucked or landing knees are no duck: in the game that would cut the jump short.
        self.moves.next = bits::<MOVES>(0)
            .replace_bit(JUMP, self.jumps.jump.val())
            .replace_bit(DUCK, self.ducks.duck.val() & !self.jumps.busy.val());
    }
}
