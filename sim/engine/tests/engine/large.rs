//! A block so large that its code is compiled in parts.

use dino_engine::engine::{Engine, Setup};
use dino_netlist::Design;
use dino_netlist::prelude::*;

const STAGES: usize = 2500;

#[derive(LogicBlock)]
struct Mixer {
    pub clock: Signal<In, Clock>,
    pub seed: Signal<In, Bits<16>>,
    stages: [Register<Bits<16>>; STAGES],
}

impl Logic for Mixer {
    #[hdl_gen]
    fn update(&mut self) {
        for i in 0..STAGES {
            self.stages[i].clock.next = self.clock.val();
        }
        self.stages[0].d.next = self.stages[0].q.val() + self.seed.val();
        for i in 1..STAGES {
            self.stages[i].d.next = self.stages[i].q.val();
            if !self.stages[i].q.val().get_bit(9) {
                self.stages[i].d.next =
                    (self.stages[i - 1].q.val() + self.stages[i].q.val()) ^ (self.seed.val() + 7);
            }
        }
    }
}

#[test]
fn values_pass_into_the_parts_of_a_long_function_and_out_again() {
    let stages = std::array::from_fn(|_| Register::default());
    let mixer = Mixer { clock: Signal::default(), seed: Signal::default(), stages };
    let mut engine =
        Engine::new(&Design::lower(&mixer, "mixer").unwrap(), &Setup::default()).unwrap();
    let mut expected = [0_u16; STAGES];
    for seed in [3, 20, 100, 41, 300, 9] {
        engine.set("seed", seed.into()).unwrap();
        engine.step("clock", 1).unwrap();
        for i in (1..STAGES).rev() {
            if expected[i] & 1 << 9 == 0 {
                expected[i] = expected[i - 1].wrapping_add(expected[i]) ^ (seed + 7);
            }
        }
        expected[0] += seed;
        for i in (0..STAGES).step_by(13) {
            assert_eq!(
                engine.peek(&format!("stages_{i}")).unwrap(),
                u64::from(expected[i]),
                "stage {i}"
            );
        }
    }
}
