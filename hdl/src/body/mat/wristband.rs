use crate::body::BodySettings;
use crate::body::serial::{ACCELERATION, SensorLink};
use crate::body::timer::TickTimer;
use dino_netlist::prelude::*;

const COUNTS_PER_G: f64 = 2048.0;
/// A punch lasts 200 ms, so that its wobble is not a second one.
const PUNCH_TICKS: u64 = 12;

/// Feels punches with a second WitMotion sensor: its x or y passes a threshold.
///
/// Both must fall to three quarters of the threshold before the next punch. So an arm that rests
/// with gravity along one of them punches at most once.
#[derive(LogicBlock, Documented)]
pub struct Wristband {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub tick: Signal<In, Bit>,
    /// May change at any time.
    pub rx: Signal<In, Bit>,
    /// High for 200 ms.
    pub punch: Signal<Out, Bit>,
    thrown: Constant<Signed<16>>,
    calm: Constant<Signed<16>>,
    sample: Signal<Local, Bit>,
    x: Signal<Local, Signed<16>>,
    y: Signal<Local, Signed<16>>,
    link: SensorLink,
    drawn_back: Register<Bit>,
    blow: TickTimer,
}

impl Wristband {
    pub fn new(settings: &BodySettings, clock_hz: u64) -> Self {
        let counts = |g: f64| Constant::new(((g * COUNTS_PER_G).round() as i64).into());
        Self {
            clock: Signal::default(),
            reset: Signal::default(),
            tick: Signal::default(),
            rx: Signal::default(),
            punch: Signal::default(),
            thrown: counts(settings.punch_g),
            calm: counts(settings.punch_g * 0.75),
            sample: Signal::default(),
            x: Signal::default(),
            y: Signal::default(),
            link: SensorLink::new(clock_hz, settings.sensor_baud),
            drawn_back: Register::default(),
            blow: TickTimer::new(PUNCH_TICKS),
        }
    }
}

#[circuit]
impl Logic for Wristband {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, drawn_back);
        clock!(self, clock, link, blow);
        self.link.reset.next = self.reset.val();
        self.link.rx.next = self.rx.val();
        self.sample.next = self.link.accepted.val() & (self.link.kind.val() == ACCELERATION);
        self.x.next = signed_cast::<16>(self.link.x.val());
        self.y.next = signed_cast::<16>(self.link.y.val());

        self.blow.reset.next = self.reset.val();
        self.blow.tick.next = self.tick.val();
        self.blow.start.next = self.sample.val()
            & self.drawn_back.q.val()
            & ((self.x.val() > self.thrown.val()) | (self.y.val() > self.thrown.val()));
        self.punch.next = self.blow.running.val();

        if self.sample.val() & (self.x.val() < self.calm.val()) & (self.y.val() < self.calm.val()) {
            self.drawn_back.d.next = true;
        }
        if self.reset.val() | self.blow.running.val() {
            self.drawn_back.d.next = false;
        }
    }
}
