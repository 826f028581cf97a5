//! Real recordings, which are other people's files: `DINO_SAMPLES/sensor/captures` holds them.

use super::*;
use crate::Axis;
use itertools::Itertools;

const THIGH: &str = "thigh-dsa-25hz.csv";
const POCKET: &str = "pocket-umafall-200hz.csv";
/// In both files.
const ALONG_COLUMN: usize = 3;

fn capture(name: &str) -> Vec<u8> {
    let samples = std::env::var("DINO_SAMPLES").expect("DINO_SAMPLES names the samples' folder");
    std::fs::read(format!("{samples}/sensor/captures/{name}")).unwrap()
}

/// The moves in one clip. `turned` negates the axis along the thigh.
fn clip(label: &str, turned: bool) -> Replay {
    let (file, axis) = if label.starts_with('p') { (THIGH, Axis::X) } else { (POCKET, Axis::Y) };
    let text = String::from_utf8(capture(file)).unwrap();
    let turn = |line: &str| {
        let cells = line.split(',').enumerate().map(|(n, cell)| match cell.parse::<f64>() {
            Ok(number) if turned && n == ALONG_COLUMN => (-number).to_string(),
            _ => cell.to_owned(),
        });
        cells.format(",").to_string()
    };
    let options = ReadOptions { axis, clip: Some(label.into()), ..ReadOptions::default() };
    let recording = read(text.lines().map(turn).join("\n"), &options).unwrap();
    Replay::of(&recording, &BodySettings::default()).unwrap()
}

fn people(activity: &str) -> impl Iterator<Item = String> {
    (1..=8).map(move |person| format!("p{person},{activity}"))
}

#[test]
#[ignore = "needs DINO_SAMPLES"]
fn every_frame_of_the_raw_log_passes_the_uart_even_two_percent_off() {
    let log = capture("wit-raw-11byte.bin");
    let paced = read(&log, &ReadOptions::default()).unwrap().thigh.to_vec();
    for error in [0.98, 1.0, 1.02] {
        for bursts in [at_once(&log), paced.clone()] {
            let replay = play(waveform(bursts, BAUD * error));
            assert_eq!((replay.accepted, replay.rejected), (8068, 0), "{error}");
        }
    }
}

#[test]
#[ignore = "needs DINO_SAMPLES"]
fn every_second_frame_of_the_raw_log_is_rejected_with_one_byte_changed() {
    let mut log = capture("wit-raw-11byte.bin");
    for (n, pair) in log.chunks_mut(22).enumerate() {
        pair[n % 11] ^= 1 << (n % 8);
    }
    let replay = play(waveform(at_once(&log), BAUD));
    assert_eq!((replay.accepted, replay.rejected), (4034, 4034));
}

#[test]
#[ignore = "needs DINO_SAMPLES"]
fn every_capture_is_read_or_refused_by_its_cause() {
    let samples =
        |name| read(capture(name), &ReadOptions::default()).map(|found| found.thigh.len());
    assert_eq!(samples("wit-pc-old-jy901b.txt"), Ok(766));
    assert_eq!(samples("wit-pc-new-lunge.csv"), Ok(332));
    assert_eq!(samples(THIGH), Ok(4000));
    assert_eq!(samples(POCKET), Ok(7932));
    assert!(samples("wit-raw-ble-20byte.bin").unwrap_err().contains("Bluetooth"));
}

#[test]
#[ignore = "needs DINO_SAMPLES"]
fn flights_after_the_first_second_yield_one_jump_within_60_ms_either_way_up() {
    for turned in [false, true] {
        let (mut flights, mut prompt, mut extra, mut ducks, mut worst_s) = (0, 0, 0, 0, 0.0);
        for line in include_str!("flights.txt").lines().filter(|line| !line.starts_with('#')) {
            let (label, spans) = line.split_once(' ').unwrap();
            let replay = clip(label, turned);
            let mut jumps = starts_s(&replay, Move::Jump);
            ducks += starts_s(&replay, Move::Duck).iter().filter(|&&s| s >= 1.0).count();
            let seconds = spans.split([' ', '-']).map(|ms| ms.parse::<f64>().unwrap() / 1e3);
            for (take_off_s, landing_s) in seconds.tuples() {
                let own =
                    jumps.extract_if(.., |s| (take_off_s..landing_s).contains(s)).collect_vec();
                if take_off_s >= 1.0 {
                    flights += 1;
                    prompt += usize::from(matches!(own[..], [s] if s - take_off_s <= 0.06));
                    worst_s = own.iter().fold(worst_s, |worst, s| (s - take_off_s).max(worst));
                }
            }
            extra += jumps.len();
        }
        println!("{prompt} of {flights}, {extra} extra, {ducks} ducks, worst delay {worst_s:.3} s");
        assert!(flights == 79 && prompt * 100 >= flights * 95 && extra == 0);
    }
}

#[test]
#[ignore = "needs DINO_SAMPLES"]
fn standing_sitting_and_bending_yield_no_jump_and_sitting_is_a_duck() {
    for turned in [false, true] {
        for label in people("standing") {
            assert_eq!(clip(&label, turned).moves, [], "{label}");
        }
        for label in people("sitting") {
            let [duck] = clip(&label, turned).moves[..] else { panic!("{label}") };
            assert!(duck.kind == Move::Duck && duck.start_s < 0.1 && duck.end_s > 4.96, "{label}");
        }
        let [sit] = clip("s02-sit", turned).moves[..] else { panic!("s02-sit") };
        assert!(sit.kind == Move::Duck && sit.start_s < 3.0 && sit.end_s > 8.0, "{sit:?}");
        assert_eq!(starts_s(&clip("s02-bend", turned), Move::Jump), []);
    }
}

#[test]
#[ignore = "needs DINO_SAMPLES"]
fn walking_yields_fewer_false_jumps_than_the_bare_thresholds_seven() {
    for turned in [false, true] {
        let moves = people("walking").flat_map(|label| kinds(&clip(&label, turned))).counts();
        println!("{moves:?}");
        assert!(moves.get(&Move::Jump).is_none_or(|&jumps| jumps <= 2));
    }
}
