use dino_netlist::prelude::*;

/// The top of the pitch word, in steps of 0.18°.
const PITCH_BITS: usize = 11;
const STEPS_PER_DEGREE: f64 = 1024.0 / 180.0;

/// Holds `duck` high while the thigh is near horizontal, whichever way up the sensor is.
///
/// `duck` changes when two angles in a row agree, so one wrong packet moves nothing.
#[derive(LogicBlock, Documented)]
pub struct DuckDetector {
    pub clock: Signal<In, Clock>,
    /// Forgets every angle so far, and takes the player to be standing.
    pub reset: Signal<In, Bit>,
    /// High for one clock with each `pitch`.
    pub sample: Signal<In, Bit>,
    /// From horizontal, 32768 to 180°, in two's complement.
    pub pitch: Signal<In, Bits<16>>,
    /// What the last angle alone said.
    pub tilted: Signal<Out, Bit>,
    pub duck: Signal<Out, Bit>,
    upright_steepness: Constant<Bits<PITCH_BITS>>,
    steepness: Signal<Local, Bits<PITCH_BITS>>,
    is_low: Signal<Local, Bit>,
    was_low: Register<Bit>,
    squatting: Register<Bit>,
}

impl DuckDetector {
    pub fn new(duck_degrees: f64) -> Self {
        let steps = (duck_degrees * STEPS_PER_DEGREE).round() as u64;
        Self {
            clock: Signal::default(),
            reset: Signal::default(),
            sample: Signal::default(),
            pitch: Signal::default(),
            tilted: Signal::default(),
            duck: Signal::default(),
            upright_steepness: Constant::new(steps.into()),
            steepness: Signal::default(),
            is_low: Signal::default(),
            was_low: Register::default(),
            squatting: Register::default(),
        }
    }
}

#[circuit]
impl Logic for DuckDetector {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, was_low, squatting);
        self.tilted.next = self.was_low.q.val();
        self.duck.next = self.squatting.q.val();

        if self.pitch.val().get_bit(15) {
            self.steepness.next = !self.pitch.val().get_bits::<PITCH_BITS>(5);
        } else {
            self.steepness.next = self.pitch.val().get_bits::<PITCH_BITS>(5);
        }
        self.is_low.next = self.steepness.val() < self.upright_steepness.val();

        if self.reset.val() {
            self.was_low.d.next = false;
            self.squatting.d.next = false;
        } else if self.sample.val() {
            self.was_low.d.next = self.is_low.val();
            if self.is_low.val() == self.was_low.q.val() {
                self.squatting.d.next = self.is_low.val();
            }
        }
    }
}
