//! The circuit reproduces what was measured in Chrome's game.

use crate::support::{rows, settings};
use dino_sim::bench::Bench;
use dino_sim::{Button, Inputs, Phase};

#[test]
fn every_jump_follows_chromes_arc() {
    let jumps = rows::<6>(include_str!("vectors/jump.csv"));
    assert_eq!(jumps.len(), 137);
    for same_speed in jumps.chunk_by(|a, b| a[1] == b[1]) {
        let mut bench = Bench::new(&settings(&[("start_speed", same_speed[0][1])])).unwrap();
        for &[case, _, release, duck, duck_release, arc] in same_speed {
            bench.reset(0, Inputs::NONE).unwrap();
            for (frame, y) in (1..).zip(arc.split(' ')) {
                let has_come = |event: &str| event.parse().is_ok_and(|at: u32| frame >= at);
                let inputs = Inputs::NONE
                    .with(Button::Jump, !has_come(release))
                    .with(Button::Duck, has_come(duck) && !has_come(duck_release));
                let state = bench.tick(inputs).unwrap();
                assert_eq!(state.dino_y.to_string(), y, "case {case}, frame {frame}");
                assert_eq!(state.airborne, y != "93", "case {case}, frame {frame}");
            }
        }
    }
}

#[test]
fn speed_score_and_night_keep_chromes_time() {
    let progress = rows::<6>(include_str!("vectors/progress.csv"));
    assert_eq!(progress.len(), 351);
    let mut bench = Bench::new(&Default::default()).unwrap();
    let states =
        Vec::from_iter((0..=20_000).map(|_| bench.tick(Inputs::AUTOPILOT).unwrap().clone()));
    assert_eq!(states[20_000].phase, Phase::Running);
    for &[frame, speed, score, night, _, running_score] in &progress {
        let state = &states[frame.parse::<usize>().unwrap()];
        assert_eq!(state.speed, speed.parse::<f64>().unwrap(), "frame {frame}");
        assert_eq!(
            [state.score, state.night.into(), state.running_score].map(|n| n.to_string()),
            [score, night, running_score],
            "frame {frame}"
        );
    }
    let changes = (1..states.len()).filter(|&frame| states[frame].night != states[frame - 1].night);
    let events = progress.iter().filter(|row| row[4].starts_with("night_"));
    assert_eq!(
        Vec::from_iter(changes.map(|frame| frame.to_string())),
        Vec::from_iter(events.map(|row| row[0]))
    );
}
