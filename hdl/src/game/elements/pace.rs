use crate::Settings;
use crate::game::element::{Element, Phase, Speed, World};
use crate::game::parts::decimal::FractionAdder;
use crate::settings::scaled;
use crate::slot::BLANK_SLOT;
use dino_netlist::prelude::*;

/// The game's speed, which rises a little at each running tick, up to a limit. It draws nothing.
#[derive(LogicBlock, Documented, Default)]
pub struct Pace {
    pub clock: Signal<In, Clock>,
    pub world: Signal<In, World>,
    pub element: Element,
    pub speed: Signal<Out, Speed>,
    start_speed: Parameter<Speed>,
    top_speed: Parameter<Speed>,
    /// Thousandths of a pixel a tick, each tick.
    acceleration: Parameter<Bits<10>>,
    /// From this total on, one more step would reach the top speed.
    last_step_from: Parameter<Bits<15>>,
    whole: Register<Bits<5>>,
    thousandths: Register<Bits<10>>,
    total: Register<Bits<15>>,
    fractions: FractionAdder,
}

impl Pace {
    pub fn new(settings: &Settings) -> Self {
        let [start, top, acceleration] =
            [settings.start_speed, settings.top_speed, settings.acceleration]
                .map(|value| scaled(value, 1000));
        let speed = |total: u64| Speed {
            whole: (total / 1000).into(),
            thousandths: (total % 1000).into(),
            total: total.into(),
        };
        Self {
            start_speed: Parameter::new(speed(start)),
            top_speed: Parameter::new(speed(top)),
            acceleration: Parameter::new(acceleration),
            last_step_from: Parameter::new(top - acceleration),
            whole: Register::up_to(top / 1000),
            total: Register::up_to(top),
            ..Self::default()
        }
    }
}

#[circuit]
impl Logic for Pace {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, whole, thousandths, total);
        self.element.done.next = true;
        self.element.random_range.next = 0.into();
        self.element.slot_count.next = 0.into();
        self.element.slot.next = BLANK_SLOT.into();
        self.speed.next.whole = self.whole.q.val();
        self.speed.next.thousandths = self.thousandths.q.val();
        self.speed.next.total = self.total.q.val();

        self.fractions.a.next = self.thousandths.q.val();
        self.fractions.b.next = self.acceleration.val();
        if self.world.val().clear {
            self.whole.d.next = self.start_speed.val().whole;
            self.thousandths.d.next = self.start_speed.val().thousandths;
            self.total.d.next = self.start_speed.val().total;
        } else if self.element.turn.val() && self.world.val().phase == Phase::Running {
            if self.total.q.val() >= self.last_step_from.val() {
                self.whole.d.next = self.top_speed.val().whole;
                self.thousandths.d.next = self.top_speed.val().thousandths;
                self.total.d.next = self.top_speed.val().total;
            } else {
                self.whole.d.next = self.whole.q.val() + self.fractions.carry.val();
                self.thousandths.d.next = self.fractions.sum.val();
                self.total.d.next =
                    self.total.q.val() + bit_cast::<15, 10>(self.acceleration.val());
            }
        }
    }
}
