//! One test for each rule that random play might seldom reach.

use crate::support::{Pair, good_play, settings};
use dino_sim::bench::Slot;
use dino_sim::{Button, GameState, Inputs, Phase};
use dino_sprites::{Pose, Sprite};

fn has_crashed(state: &GameState) -> bool {
    state.phase == Phase::Crashed
}

#[test]
fn the_first_obstacle_comes_181_ticks_after_the_start() {
    let mut pair = Pair::new(&Default::default());
    pair.tick(Inputs::JUMP);
    assert_eq!(pair.hold_until(Inputs::NONE, |state| !state.obstacles.is_empty()), 181);
}

#[test]
fn a_restart_takes_a_new_press_60_ticks_after_the_crash() {
    let mut pair = Pair::new(&Default::default());
    for (press_at, restarts) in [(59, false), (60, true)] {
        pair.reset(0);
        pair.tick(Inputs::JUMP);
        pair.hold_until(Inputs::NONE, has_crashed);
        pair.hold(Inputs::NONE, press_at - 1);
        assert_eq!(!has_crashed(pair.hold(Inputs::JUMP, 100)), restarts);
    }
}

#[test]
fn a_restart_at_night_keeps_only_the_high_score_and_the_moon() {
    let mut pair = Pair::new(&settings(&[("night_interval", "15")]));
    let opening = |pair: &mut Pair| {
        let presses = (0..180).map(|tick| if tick < 9 { Inputs::JUMP } else { Inputs::NONE });
        Vec::from_iter(presses.map(|inputs| pair.tick(inputs).clone()))
    };
    let first = opening(&mut pair);
    pair.hold_until(Inputs::NONE, has_crashed);
    let end = pair.hold(Inputs::NONE, 60).clone();
    assert_eq!((end.night, end.night_level, end.moon_phase), (true, 63, 1));
    for (mut expected, second) in first.into_iter().zip(opening(&mut pair)) {
        expected.high_score = end.score;
        expected.moon_phase += 1;
        assert_eq!(second, expected);
    }
}

#[test]
fn the_moon_goes_through_seven_phases_and_round_the_sky() {
    let mut pair = Pair::new(&settings(&[("start_speed", "13"), ("night_interval", "20")]));
    for phase in [1, 2, 3, 4, 5, 6, 0, 1] {
        pair.hold_until(Inputs::AUTOPILOT, |state| !state.night);
        pair.hold_until(Inputs::AUTOPILOT, |state| state.night);
        assert_eq!(pair.tick(Inputs::AUTOPILOT).moon_phase, phase);
    }
}

#[test]
fn each_hit_takes_a_life_and_gives_two_quiet_seconds() {
    let mut pair = Pair::new(&settings(&[("body_lives", "4")]));
    assert_eq!(pair.tick(Inputs::JUMP.with(Button::BodyControl, true)).lives, 4);
    for lives in [3, 2, 1] {
        pair.hold_until(Inputs::NONE, |state| state.lives == lives);
        for left in (1..=120).rev() {
            assert_eq!(pair.state().immunity_ticks, left);
            let newest_x = pair.state().obstacles.last().map(|newest| newest.x);
            let after = pair.tick(Inputs::NONE);
            assert!(after.obstacles.last().map(|newest| newest.x) <= newest_x);
            assert_eq!((after.lives, after.phase), (lives, Phase::Running));
        }
    }
    pair.hold_until(Inputs::NONE, has_crashed);
    assert_eq!((pair.state().lives, pair.state().immunity_ticks), (0, 0));
}

#[test]
fn the_queue_drops_nothing_in_a_crowded_game() {
    // The model's list has no limit, so the two part if the queue drops one.
    for (speed, most) in [("1", 4), ("6", 3)] {
        let slow = [("start_speed", speed), ("acceleration", "0"), ("lives", "9")];
        let mut pair = Pair::new(&settings(&slow));
        pair.compares_pictures = false;
        let counts = (0..8000).map(|_| pair.tick(Inputs::AUTOPILOT).obstacles.len());
        assert!(counts.max().unwrap() >= most, "at speed {speed}");
    }
}

/// The lengths of the whole spells for which `frame` finds one frame of an animation.
fn spells<T: PartialEq>(
    pair: &mut Pair,
    inputs: Inputs,
    ticks: usize,
    frame: impl Fn(&Slot) -> Option<T>,
) -> Vec<usize> {
    let frames = Vec::from_iter((0..ticks).map(|_| {
        pair.tick(inputs);
        pair.slots.iter().find_map(&frame)
    }));
    let spells = Vec::from_iter(frames.chunk_by(|a, b| a == b));
    let is_whole = |three: &&[&[Option<T>]]| three.iter().all(|spell| spell[0].is_some());
    spells.windows(3).filter(is_whole).map(|three| three[1].len()).collect()
}

fn pose(slot: &Slot) -> Option<Pose> {
    if let Slot::Dino { pose, .. } = *slot { Some(pose) } else { None }
}

#[test]
fn legs_change_every_5_ticks_or_8_when_ducking_and_wings_every_10() {
    let wings = |slot: &Slot| match *slot {
        Slot::Sprite { sprite: wings @ (Sprite::BirdUp | Sprite::BirdDown), .. } => Some(wings),
        _ => None,
    };
    let mut pair = Pair::new(&settings(&[("start_speed", "9")]));
    pair.hold_until(Inputs::JUMP, |state| !state.airborne);
    for (lengths, expected) in [
        (spells(&mut pair, Inputs::NONE, 60, pose), 5),
        (spells(&mut pair, Inputs::DUCK, 60, pose), 8),
        (spells(&mut pair, Inputs::AUTOPILOT, 900, wings), 10),
    ] {
        assert!(lengths.len() > 4 && lengths.iter().all(|&n| n == expected), "{lengths:?}");
    }
}

#[test]
fn the_waiting_dino_blinks_at_most_three_times() {
    let mut pair = Pair::new(&Default::default());
    let mut blinks = |seed| {
        pair.reset(seed);
        let poses = Vec::from_iter((0..1500).map(|_| {
            pair.tick(Inputs::DUCK);
            pair.slots.iter().find_map(pose)
        }));
        poses.chunk_by(|a, b| a == b).filter(|spell| spell[0] == Some(Pose::Blink)).count()
    };
    let counts = [1, 2, 3].map(&mut blinks);
    assert!(counts.iter().all(|&count| count <= 3) && counts != [0; 3], "{counts:?}");
}

#[test]
#[ignore = "slow"]
fn full_a_sixth_digit_appears_and_the_high_score_makes_room() {
    let fast = settings(&[("start_speed", "16"), ("top_speed", "16"), ("lives", "9")]);
    let mut pair = Pair::new(&fast);
    for inputs in good_play(&fast, 0, 251_000) {
        pair.compares_pictures = pair.state().running_score > 99_900;
        pair.tick(inputs);
    }
    pair.hold_until(Inputs::NONE, has_crashed);
    pair.hold(Inputs::NONE, 60);
    pair.tick(Inputs::JUMP);
    pair.hold_until(Inputs::NONE, has_crashed);
    assert!(pair.state().high_score > 100_000 && pair.state().score < 1000);
}

#[test]
fn a_jump_that_leaves_the_playfield_is_warned_of_with_its_height() {
    assert_eq!(settings(&[]).warnings(), [""; 0]);
    let floaty = settings(&[("gravity", "0.2"), ("top_speed", "6")]);
    let mut pair = Pair::new(&floaty);
    let top = (0..100).map(|_| pair.tick(Inputs::JUMP).dino_y).min().unwrap();
    assert!(floaty.warnings()[0].contains(&format!("goes {} pixels above", -top)), "{top}");
}
