//! The mat and the wristband, on loads synthesized from the rules of their paper.

use super::*;
use crate::pins::{MAT_PINS, picoseconds};
use Move::*;
use std::fmt::Write;

/// Seconds for which zones A to E bear these multiples of the player's weight.
type Phase = (f64, [f64; 5]);

const fn middle(seconds: f64, load: f64) -> Phase {
    (seconds, [0.0, 0.0, load, 0.0, 0.0])
}

const fn forward(seconds: f64, left: f64, right: f64) -> Phase {
    (seconds, [left, right, 0.0, 0.0, 0.0])
}

const fn backward(seconds: f64, left: f64, right: f64) -> Phase {
    (seconds, [0.0, 0.0, 0.0, left, right])
}

const CALIBRATION: Phase = middle(5.5, 1.0);

const RATE_HZ: f64 = 80.0;
/// An HX711's filter takes this many readings to follow a step.
const SETTLING_READINGS: usize = 4;

fn recorded(rate_hz: f64, weight_kg: f64, phases: &[Phase]) -> Recording {
    let mut table = String::from("t_s,a_kg,b_kg,c_kg,d_kg,e_kg\n");
    let rows = phases.iter().flat_map(|&(s, loads)| vec![loads; (s * rate_hz).round() as usize]);
    let rows: Vec<[f64; 5]> = rows.collect();
    for n in 0..rows.len() {
        let recent = &rows[(n + 1).saturating_sub(SETTLING_READINGS)..=n];
        let loads = [0, 1, 2, 3, 4]
            .map(|zone| recent.iter().map(|row| row[zone]).sum::<f64>() / recent.len() as f64);
        let noise_kg = (n as f64 * 2.4).sin() * 0.2;
        let [a, b, c, d, e] = loads.map(|load| load * weight_kg + noise_kg);
        writeln!(table, "{},{a:.2},{b:.2},{c:.2},{d:.2},{e:.2}", n as f64 / rate_hz).unwrap();
    }
    read(table, &ReadOptions::default()).unwrap()
}

fn mat_settings() -> BodySettings {
    let mut settings = BodySettings::default();
    settings.mat = true;
    settings
}

fn replayed(recording: &Recording) -> Replay {
    Replay::of(recording, &BodySettings::default()).unwrap()
}

fn after_calibration(phases: &[Phase]) -> Vec<Move> {
    kinds(&replayed(&recorded(
        RATE_HZ,
        70.0,
        &[&[CALIBRATION], phases, &[middle(1.0, 1.0)]].concat(),
    )))
}

fn every_move() -> Vec<Phase> {
    let mut phases =
        vec![CALIBRATION, middle(0.2, 2.3), middle(0.2, 0.0), middle(0.1, 3.0), middle(1.0, 1.0)];
    for lane in [forward, backward] {
        phases.extend([
            lane(0.5, 0.5, 0.5),
            lane(0.2, 0.0, 2.3),
            lane(0.1, 0.0, 0.0),
            lane(0.2, 2.3, 0.0),
        ]);
        phases.extend([
            lane(1.2, 0.5, 0.5),
            lane(0.2, 1.3, 2.2),
            lane(0.3, 0.0, 0.0),
            lane(0.1, 2.5, 2.5),
        ]);
        phases.push(middle(1.0, 1.0));
    }
    phases
}

#[test]
fn every_move_is_felt_for_players_from_25_to_120_kg() {
    for weight_kg in [25.0, 52.0, 120.0] {
        let replay = replayed(&recorded(RATE_HZ, weight_kg, &every_move()));
        let (ducks, rest): (Vec<Move>, Vec<Move>) =
            kinds(&replay).iter().partition(|&&m| m == Duck);
        assert_eq!(rest, [Jump, Run, JumpForward, RunBackward, JumpBackward], "{weight_kg} kg");
        assert!(!ducks.is_empty() && starts_s(&replay, Duck)[0] > 10.5, "{replay:?}");
        assert!((replay.weight_kg.unwrap() - weight_kg).abs() < 0.2, "{replay:?}");
    }
}

#[test]
fn at_ten_readings_a_second_the_moves_are_lost_and_the_reader_says_why() {
    let recording = recorded(10.0, 70.0, &every_move());
    assert!(recording.notes()[0].contains("set it to 80"));
    assert!(!kinds(&replayed(&recording)).contains(&Run));
}

#[test]
fn all_moves_go_out_as_letters_and_all_jumps_reach_the_game() {
    let changes = || recorded(RATE_HZ, 60.0, &every_move()).pin_events(&mat_settings(), clock_hz());
    let mut bench = Bench::watching(&mat_settings(), clock_hz(), &["move_tx"]).unwrap();
    bench.play(changes()).unwrap();
    let mut letters = link::sent_bytes(&mut bench);
    letters.retain(|letter| !b"Dd".contains(letter));
    assert_eq!(letters, b"JjRrFfVvBb");

    let mut bench = Bench::watching(&mat_settings(), clock_hz(), &["jump", "calibrating"]).unwrap();
    bench.play(changes()).unwrap();
    let outputs: Vec<u64> =
        bench.engine.take_changes(3).iter().map(|change| change.value).collect();
    assert_eq!(outputs, [0b10, 0, 1, 0, 1, 0, 1, 0]);
}

#[test]
fn the_weight_is_a_median_that_waits_for_the_player_and_ignores_fidgeting() {
    let phases =
        [middle(3.0, 0.0), middle(1.0, 3.0), middle(1.0, 0.4), middle(1.0, 2.2), middle(3.0, 1.0)];
    let replay = replayed(&recorded(RATE_HZ, 50.0, &phases));
    assert!(
        (replay.weight_kg.unwrap() - 50.0).abs() < 0.3 && replay.moves.is_empty(),
        "{replay:?}"
    );
    assert_eq!(replayed(&recorded(RATE_HZ, 50.0, &[middle(4.5, 1.0)])).weight_kg, None);
}

#[test]
fn walking_about_and_near_misses_are_no_moves() {
    let walk = [forward(0.5, 0.0, 1.2), forward(0.5, 1.2, 0.0), middle(0.5, 1.0), middle(0.3, 1.9)];
    let late_left_foot = [forward(0.2, 0.0, 2.3), forward(1.2, 0.5, 0.5), forward(0.2, 2.3, 0.0)];
    let light_left_foot = [forward(0.2, 0.8, 2.3), forward(0.3, 0.0, 0.0)];
    for phases in [&walk[..], &late_left_foot, &light_left_foot, &[backward(0.1, 1.0, 0.0)]] {
        assert_eq!(after_calibration(phases), [], "{phases:?}");
    }
}

#[test]
fn a_late_landing_is_no_second_jump_but_bouncing_off_again_is() {
    let (push, flight) = (middle(0.2, 2.5), middle(0.4, 0.0));
    assert_eq!(after_calibration(&[push, flight, middle(0.1, 1.2), middle(0.1, 3.5)]), [Jump]);
    assert_eq!(after_calibration(&[push, flight, push, flight, push, flight, push]), [Jump; 3]);
}

#[test]
fn standing_back_ducks_until_the_player_leaves_or_the_mat_falls_silent() {
    assert_eq!(after_calibration(&[backward(2.0, 0.5, 0.5)]), [Duck]);
    let recording = recorded(RATE_HZ, 70.0, &[CALIBRATION, backward(1.0, 0.5, 0.5)]);
    assert!(replayed(&recording).moves[0].end_s < recording.seconds() + 0.25);
}

#[test]
fn a_punch_along_x_or_y_is_felt_once_and_drawing_back_is_not() {
    let mut table = String::from("t_ms;A (N);B (N);C (N);D (N);E (N);wrist_x_g;wrist_y_g\n");
    for step in 0..200 {
        let (x, y) = match step {
            20..26 => (2.0, 0.3),
            30..40 => (-1.4, 0.9),
            80..85 => (0.1, 1.1),
            120.. => (1.02, 0.0),
            _ => (0.0, 0.0),
        };
        writeln!(table, "{};0;0;600;0;0;{x};{y}", step * 20).unwrap();
    }
    let replay = replayed(&read(table, &ReadOptions::default()).unwrap());
    let lines: Vec<String> = replay.moves.iter().map(ToString::to_string).collect();
    assert_eq!(lines, ["0.40 punch", "1.60 punch", "2.40 punch"]);
}

/// The waveforms are laid out beforehand, so this checks that they are what a real chip would do.
#[test]
fn the_reader_and_the_waveform_keep_to_the_hx711s_protocol() {
    for clock_hz in [clock_hz(), 25_000_000, 33_333_333] {
        let signals = [MAT_PINS[2], "mat_clock_2", "mat.zones_2.load"];
        let mut bench = Bench::watching(&mat_settings(), clock_hz, &signals).unwrap();
        let mut recording = recorded(10.0, 1.0, &[middle(0.1, 0.0)]);
        std::sync::Arc::make_mut(&mut recording.mat)[0].kg[2] = 69.9;
        bench.play(recording.pin_events(&mat_settings(), clock_hz)).unwrap();
        let changes = bench.engine.take_changes(3);
        let (mut pulses, mut rose_at) = (0, 0);
        for pair in changes.windows(2) {
            let (flipped, now) = (pair[0].value ^ pair[1].value, pair[1]);
            if flipped & now.value & 2 != 0 {
                (pulses, rose_at) = (pulses + 1, now.edge);
            } else if flipped & 2 != 0 {
                let high_ps = (now.edge - rose_at) * picoseconds(1.0 / clock_hz as f64);
                assert!((200_000..50_000_000).contains(&high_ps), "{high_ps} ps");
            }
            let becomes_ready = pulses % 25 == 0 && now.value & 3 == 0;
            assert!(flipped & 1 == 0 || becomes_ready || now.edge - rose_at <= 1, "{now:?}");
        }
        assert_eq!(pulses, 6 * 25);
        let load = changes.iter().map(|change| change.value >> 2).max().unwrap();
        assert!(load.abs_diff(699 * 20_000 / 10 / 256) <= 1, "{load}");
    }
}

#[test]
fn a_mat_that_is_not_plugged_in_is_not_alive_and_sounds_no_buzzer() {
    for value in [0, 1] {
        let outputs = ["alive", "calibrating", "jump", "duck"];
        let mut bench = Bench::watching(&mat_settings(), clock_hz(), &outputs).unwrap();
        bench.play(MAT_PINS.map(|pin| PinEvent { time_ps: 0, pin, value }).into_iter()).unwrap();
        assert_eq!(bench.engine.take_changes(3), []);
    }
}
