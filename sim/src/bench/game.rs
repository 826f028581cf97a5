use super::Bench;
use crate::{Error, GameState, Inputs, Script};
use dino_hdl::Settings;
use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed, TestCaseError, TestError, TestRunner};
use std::cell::RefCell;
use std::fmt;

/// Everything that decides a game. It prints as a script that `dino sim --script` replays.
#[derive(Clone, PartialEq)]
#[non_exhaustive]
pub struct Game {
    /// The circuit's settings.
    pub settings: Settings,
    /// The seed switches.
    pub seed: u16,
    /// What is down in each frame, from frame 0.
    pub inputs: Vec<Inputs>,
}

impl Game {
    /// A game from its three parts.
    pub fn new(settings: Settings, seed: u16, inputs: Vec<Inputs>) -> Self {
        Self { settings, seed, inputs }
    }

    /// Its script, which runs one frame past the last input so as to show what that did.
    pub fn script(&self) -> Script {
        let mut script = Script::for_game(&self.settings, self.seed);
        self.inputs.iter().chain(&[Inputs::NONE]).for_each(|&inputs| script.record(inputs));
        script
    }

    /// Resets a bench for this game, which leaves it at frame 0. It must have this game's settings.
    ///
    /// # Errors
    ///
    /// As for [`Bench::reset`].
    pub fn start(&self, bench: &mut Bench) -> Result<(), Error> {
        bench
            .reset(self.seed, self.inputs.first().map_or(Inputs::NONE, |first| first.switches()))
            .map(drop)
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.script().fmt(f)
    }
}

/// Plays `cases` games, and calls `property(before, inputs, after)` at every tick of each.
///
/// The games are the same on every run, unless `PROPTEST_RNG_SEED` is set.
///
/// # Panics
///
/// If `property` does, with the simplest such game that could be found, as a script.
pub fn check(
    cases: u32,
    games: impl Strategy<Value = Game>,
    property: impl Fn(&GameState, Inputs, &GameState),
) {
    let compiled: RefCell<Option<(Settings, Bench)>> = RefCell::new(None);
    let play = |game: Game| -> Result<(), Error> {
        let mut compiled = compiled.borrow_mut();
        let (_, bench) = match &mut *compiled {
            Some(known) if known.0 == game.settings => known,
            other => other.insert((game.settings.clone(), Bench::new(&game.settings)?)),
        };
        game.start(bench)?;
        for &inputs in &game.inputs {
            let before = bench.state().clone();
            property(&before, inputs, bench.tick(inputs)?);
        }
        Ok(())
    };
    let mut config =
        Config { cases, failure_persistence: None, max_shrink_iters: 2000, ..Config::default() };
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(0);
    }
    match TestRunner::new(config)
        .run(&games, |game| play(game).map_err(|error| TestCaseError::fail(error.to_string())))
    {
        Ok(()) => {}
        Err(TestError::Fail(reason, game)) => {
            panic!(
                "{reason}\n\n# Save from this line on, and replay it with `dino sim --script FILE`.{game:?}"
            )
        }
        Err(aborted) => panic!("{aborted}"),
    }
}
