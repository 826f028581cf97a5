//! The autopilot, and attract mode.

use crate::support::{Pair, settings};
use dino_sim::bench::Bench;
use dino_sim::{Inputs, Phase};

fn survives_20_000_ticks(seeds: impl Iterator<Item = u16>) {
    let mut bench = Bench::new(&Default::default()).unwrap();
    for seed in seeds {
        bench.reset(seed, Inputs::AUTOPILOT).unwrap();
        for tick in 1..=20_000 {
            let state = bench.tick(Inputs::AUTOPILOT).unwrap();
            assert_eq!(state.phase, Phase::Running, "seed {seed}, tick {tick}: {state:?}");
        }
    }
}

#[test]
fn it_survives_on_a_few_seeds() {
    survives_20_000_ticks([0, 777, 2047].into_iter());
}

#[test]
#[ignore = "slow"]
fn full_it_survives_on_200_seeds() {
    survives_20_000_ticks((1..).step_by(10).take(200));
}

#[test]
fn a_game_that_it_had_a_hand_in_sets_no_high_score() {
    let mut pair = Pair::new(&Default::default());
    pair.tick(Inputs::JUMP);
    pair.tick(Inputs::AUTOPILOT);
    pair.hold_until(Inputs::NONE, |state| state.phase == Phase::Crashed);
    assert_eq!(pair.hold(Inputs::NONE, 60).high_score, 0);
    pair.tick(Inputs::JUMP);
    pair.hold_until(Inputs::NONE, |state| state.phase == Phase::Crashed);
    assert_eq!(pair.state().high_score, pair.state().score);
}

#[test]
fn attract_mode_starts_after_30_seconds_and_gives_way_to_either_button() {
    let mut pair = Pair::new(&Default::default());
    assert_eq!(pair.hold_until(Inputs::NONE, |state| state.attract_mode), 1800);
    pair.compares_pictures = false;
    let playing = pair.hold(Inputs::NONE, 600);
    assert!(playing.phase == Phase::Running && playing.running_score > 90);

    let waiting = pair.tick(Inputs::DUCK);
    assert_eq!((waiting.phase, waiting.attract_mode, waiting.score), (Phase::Waiting, false, 0));
    // Any press starts the wait again.
    pair.hold(Inputs::NONE, 1000);
    pair.tick(Inputs::DUCK);
    assert!((1800..=1801).contains(&pair.hold_until(Inputs::NONE, |state| state.attract_mode)));

    pair.hold(Inputs::NONE, 300);
    let own = pair.tick(Inputs::JUMP);
    assert_eq!(
        (own.phase, own.attract_mode, own.score, own.dino_y),
        (Phase::Running, false, 0, 82)
    );
    pair.hold_until(Inputs::NONE, |state| state.phase == Phase::Crashed);
    assert!(pair.state().high_score > 0);
}

#[test]
fn attract_mode_starts_again_after_a_crash_and_sets_no_high_score() {
    // No jump this weak clears a cactus.
    let mut pair = Pair::new(&settings(&[("jump_strength", "6"), ("gravity", "1.5")]));
    pair.compares_pictures = false;
    pair.hold_until(Inputs::NONE, |state| state.phase == Phase::Crashed);
    assert!(pair.hold_until(Inputs::NONE, |state| state.phase == Phase::Running) <= 61);
    assert_eq!((pair.state().attract_mode, pair.state().high_score), (true, 0));
    pair.hold_until(Inputs::NONE, |state| state.phase == Phase::Crashed);
    let own = pair.tick(Inputs::JUMP);
    assert_eq!((own.phase, own.attract_mode, own.high_score), (Phase::Running, false, 0));
}
