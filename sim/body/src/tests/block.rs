//! Body control as a block: what it is built of, and that it rests.

use super::*;
use crate::packet::Packet;
use crate::pins::picoseconds;
use dino_hdl::body::BodyControl;
use dino_netlist::Design;
use dino_netlist::prelude::{Block, simulate};

fn built(sensor: bool, mat: bool) -> (BodySettings, Design) {
    let mut settings = BodySettings::default();
    (settings.sensor, settings.mat) = (sensor, mat);
    let design = Design::lower(&BodyControl::new(&settings, clock_hz()), "dino_body").unwrap();
    (settings, design)
}

fn register_bits(design: &Design) -> u32 {
    let words = design.flatten(false).words;
    words.iter().filter(|word| word.clock.is_some()).map(|word| word.width).sum()
}

#[test]
fn the_mat_is_left_out_unless_asked_for() {
    let has_mat_pins = |design: &Design| design.ports().iter().any(|p| p.name.starts_with("mat"));
    let (nothing, plain, both) = (built(false, false).1, built(true, false).1, built(true, true).1);
    assert!(!has_mat_pins(&plain) && has_mat_pins(&both));
    assert!(plain.memories().is_empty() && register_bits(&plain) <= 250);
    assert_eq!(register_bits(&nothing), 3);
}

#[test]
fn no_register_changes_between_ticks_while_the_pins_are_still() {
    let (settings, design) = built(true, true);
    let mut bench = Bench::new(&settings, clock_hz()).unwrap();
    let mut words = design.flatten(false).words;
    words.retain(|word| design.memories().iter().all(|memory| memory.path != word.path));
    // The last byte has ended, but the timers that the packets started are still running.
    for change in waveform(thigh::sent(100.0, &thigh::SQUAT[1..2]), BAUD) {
        bench.engine.run_until(change.time_ps).unwrap();
        bench.engine.set(change.pin, change.value).unwrap();
    }
    bench.engine.step("clock", 1000).unwrap();
    assert_eq!(bench.engine.peek("duck").unwrap(), 1);
    let mut state = || {
        bench.engine.step("clock", 1).unwrap();
        words.iter().map(|word| bench.engine.peek(&word.path).unwrap()).collect::<Vec<_>>()
    };
    let first = state();
    assert!((0..50).all(|_| state() == first));
}

#[test]
fn rust_hdls_own_simulator_sees_the_duck_on_the_same_clock_as_the_engine() {
    let (settings, _) = built(true, false);
    let changes = waveform(at_once(&Packet::pitch(10.0).to_bytes().repeat(2)), BAUD);
    let mut bench = Bench::watching(&settings, clock_hz(), &["duck"]).unwrap();
    bench.play(changes.iter().cloned()).unwrap();

    let mut body = BodyControl::new(&settings, clock_hz());
    body.connect_all();
    let first_duck = (0..10_000).find(|edge| {
        let now_ps = edge * picoseconds(1.0 / clock_hz() as f64);
        body.sensor_rx.next =
            changes.iter().rfind(|change| change.time_ps <= now_ps).unwrap().value == 1;
        let ducked = body.duck.val();
        for level in [false, true] {
            body.clock.next = level.into();
            assert!(simulate(&mut body, 20));
        }
        ducked
    });
    assert_eq!(first_duck, Some(bench.engine.take_changes(3)[0].edge));
}
