//! The circuit and the model agree, in state and in picture, on every tick.

use crate::support::{Pair, for_each, settings};
use dino_hdl::Settings;
use dino_sim::bench::strategy;
use dino_sim::{Button, Inputs, Phase};
use std::cell::RefCell;

fn play(pair: &mut Pair, seed: u16, inputs: &[Inputs]) {
    pair.reset(seed);
    for &inputs in inputs {
        pair.tick(inputs);
    }
}

#[test]
fn under_random_play() {
    let pair = RefCell::new(Pair::new(&Settings::default()));
    for_each(10, strategy::games(1500), |game| {
        play(&mut pair.borrow_mut(), game.seed, &game.inputs)
    });
}

fn play_with_random_settings(games: u32) {
    for_each(games, strategy::games_with(strategy::settings(), 2000), |game| {
        play(&mut Pair::new(&game.settings), game.seed, &game.inputs)
    });
}

#[test]
fn under_random_settings() {
    play_with_random_settings(8);
}

#[test]
#[ignore = "slow"]
fn full_under_many_random_settings() {
    play_with_random_settings(100);
}

#[test]
fn from_the_start_speed_to_the_top_and_through_three_nights() {
    let mut pair = Pair::new(&Settings::default());
    pair.reset(1234);
    let end = pair.hold(Inputs::AUTOPILOT, 9200);
    assert_eq!((end.phase, end.speed, end.moon_phase), (Phase::Running, 13.001, 3));
}

#[test]
fn at_the_ends_of_every_range() {
    let slowest = [("start_speed", "1"), ("acceleration", "0"), ("night_interval", "1")];
    let fastest = [("top_speed", "20"), ("acceleration", "0.1"), ("night_interval", "0")];
    let floatiest = [("gravity", "0.2"), ("jump_strength", "14"), ("lives", "9")];
    let heaviest = [("gravity", "1.5"), ("jump_strength", "6"), ("lives", "9")];
    for (pace, physics) in
        [(slowest, floatiest), (slowest, heaviest), (fastest, floatiest), (fastest, heaviest)]
    {
        let mut pair = Pair::new(&settings(&[pace, physics].concat()));
        for held_ticks in 1..60 {
            pair.hold(Inputs::JUMP, held_ticks);
            pair.hold(if held_ticks % 3 == 0 { Inputs::DUCK } else { Inputs::NONE }, 25);
        }
    }
}

#[test]
fn when_buttons_and_switches_change_at_any_tick() {
    use dino_sim::bench::proptest::{collection::vec, prelude::*};
    const FLICKED: [(Button, f64); 6] = [
        (Button::Jump, 0.4),
        (Button::Duck, 0.2),
        (Button::Autopilot, 0.1),
        (Button::BodyControl, 0.3),
        (Button::Xray, 0.2),
        (Button::Reset, 0.002),
    ];
    let one = |(button, chance)| {
        prop::bool::weighted(chance).prop_map(move |is_down| Inputs::NONE.with(button, is_down))
    };
    let inputs =
        FLICKED.map(one).prop_map(|each| each.into_iter().fold(Inputs::NONE, |a, b| a | b));
    let changes = [("start_speed", "11"), ("night_interval", "30"), ("body_lives", "2")];
    let pair = RefCell::new(Pair::new(&settings(&changes)));
    for_each(4, (strategy::seeds(), vec(inputs, 1500)), |(seed, inputs)| {
        play(&mut pair.borrow_mut(), seed, &inputs)
    });
}
