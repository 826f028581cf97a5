//! What the tests share.

use crate::model::{self, Model};
use dino_hdl::{Circuit, Settings};
use dino_sim::bench::proptest::strategy::Strategy;
use dino_sim::bench::proptest::test_runner::{Config, RngSeed, TestRunner};
use dino_sim::bench::{Bench, Slot};
use dino_sim::{Button, GameState, Inputs};
use dino_sprites::{Art, Scale};

/// The default settings, with changes written as on the command line.
pub fn settings(changes: &[(&str, &str)]) -> Settings {
    let mut settings = Settings::default();
    changes.iter().for_each(|(key, value)| settings.set(key, value).unwrap());
    settings
}

/// Runs `test` on `cases` values, the same on every run unless `PROPTEST_RNG_SEED` is set.
pub fn for_each<S: Strategy>(cases: u32, values: S, test: impl Fn(S::Value)) {
    let mut config =
        Config { cases, failure_persistence: None, max_shrink_iters: 20, ..Config::default() };
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(0);
    }
    let passes = |value| {
        test(value);
        Ok(())
    };
    TestRunner::new(config).run(&values, passes).unwrap_or_else(|failure| panic!("{failure}"));
}

/// The circuit and the model side by side. Every tick compares their states and their pictures.
pub struct Pair {
    pub bench: Bench,
    pub model: Model,
    /// What the circuit draws now, if pictures are being compared.
    pub slots: Vec<Slot>,
    /// Reading the slots takes longer than the tick.
    pub compares_pictures: bool,
    settings: Settings,
    seed: u16,
    frame: u64,
}

impl Pair {
    /// At frame 0, with seed 0.
    pub fn new(settings: &Settings) -> Self {
        let mut pair = Self {
            bench: Bench::new(settings).unwrap(),
            model: Model::new(settings, 0),
            slots: Vec::new(),
            compares_pictures: true,
            settings: settings.clone(),
            seed: 0,
            frame: 0,
        };
        pair.reset(0);
        pair
    }

    pub fn reset(&mut self, seed: u16) {
        self.seed = seed;
        self.bench.reset(seed, Inputs::NONE).unwrap();
        self.follow(Inputs::NONE.with(Button::Reset, true));
    }

    pub fn state(&self) -> &GameState {
        self.bench.state()
    }

    pub fn tick(&mut self, inputs: Inputs) -> &GameState {
        self.bench.tick(inputs).unwrap();
        self.follow(inputs);
        self.state()
    }

    pub fn hold(&mut self, inputs: Inputs, ticks: usize) -> &GameState {
        for _ in 0..ticks {
            self.tick(inputs);
        }
        self.state()
    }

    /// Holds `inputs` until `is_over`, and says how many ticks that took.
    pub fn hold_until(&mut self, inputs: Inputs, is_over: impl Fn(&GameState) -> bool) -> usize {
        (1..30_000).find(|_| is_over(self.tick(inputs))).expect("it never happened")
    }

    fn follow(&mut self, inputs: Inputs) {
        self.frame += 1;
        if inputs.has(Button::Reset) {
            (self.model, self.frame) = (Model::new(&self.settings, self.seed), 0);
        }
        self.model.tick(inputs, pilots_buttons(&mut self.bench));
        let (seed, frame) = (self.seed, self.frame);
        assert_eq!(self.state(), &self.model.state(), "circuit, model: seed {seed}, frame {frame}");
        if self.compares_pictures {
            self.slots = self.bench.slots().unwrap();
            let is_not_xray = |slot: &Slot| !matches!(slot, Slot::Rectangle { .. });
            let drawn = self.slots.iter().copied().filter(is_not_xray).collect();
            let (drawn, expected) = (model::without_animation(drawn), self.model.picture());
            for index in 0..drawn.len().max(expected.len()) {
                let (drawn, expected) = (drawn.get(index), expected.get(index));
                assert_eq!(drawn, expected, "circuit, model: seed {seed}, frame {frame}");
            }
        }
    }
}

/// The buttons that the autopilot pressed at the last tick, as a player would press them.
pub fn pilots_buttons(bench: &mut Bench) -> Inputs {
    let mut is_down = |path| bench.peek(path).unwrap() == 1;
    Inputs::NONE
        .with(Button::Jump, is_down("director.controls_jump"))
        .with(Button::Duck, is_down("director.controls_duck"))
}

/// A player's presses for a game as good as the autopilot's, which starts at frame 1.
pub fn good_play(settings: &Settings, seed: u16, ticks: usize) -> Vec<Inputs> {
    let mut bench = Bench::new(settings).unwrap();
    bench.reset(seed, Inputs::NONE).unwrap();
    let press = |_| {
        bench.tick(Inputs::AUTOPILOT).unwrap();
        pilots_buttons(&mut bench)
    };
    (0..ticks).map(press).collect()
}

/// The whole of `dino_core`, with the built-in art.
pub fn circuit(settings: &Settings, scale: Scale) -> Circuit {
    Circuit::new(settings, &Art::builtin(scale)).unwrap()
}

/// The rows of a CSV file after its header. It has no quotes.
pub fn rows<const N: usize>(csv: &str) -> Vec<[&str; N]> {
    csv.lines().skip(1).map(|line| Vec::from_iter(line.split(',')).try_into().unwrap()).collect()
}
