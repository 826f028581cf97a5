//! Waveforms, read back with `wellen`, the library behind Surfer.

use crate::support::Desk;
use dino_engine::engine::{ClockTiming, Engine, Setup};
use dino_hdl::{Circuit, Settings};
use dino_rig::output::Wave;
use dino_rig::{BackEnd, Verilator};
use dino_sprites::{Art, Scale};
use std::path::Path;

/// Each change of one signal: the time, and the value as bits or as a string.
pub fn changes_in(file: &Path, path: &str) -> Vec<(u64, String)> {
    let mut wave = wellen::simple::read(file).unwrap();
    let hierarchy = wave.hierarchy();
    let variable =
        hierarchy.all_vars().map(|id| &hierarchy[id]).find(|v| v.full_name(hierarchy) == path);
    let signal = variable.expect(path).signal_ref();
    wave.load_signals(&[signal]);
    let changes = wave.get_signal(signal).unwrap().iter_changes();
    let changes =
        changes.map(|(index, value)| (wave.time_table()[index as usize], value.to_string()));
    // Before its first frame, an FST file says that everything is unknown.
    changes.skip_while(|(_, value)| value.starts_with('x')).collect()
}

fn changes(file: &Path, path: &str) -> Vec<(u64, String)> {
    changes_in(file, &format!("dino_core.{path}"))
}

#[test]
fn both_formats_have_the_chosen_frames_signals_and_state_names() {
    let desk = Desk::new();
    desk.write("game.txt", "1 jump");
    for name in ["game.vcd", "game.fst"] {
        let signals = "game.director,*.dino.y,vsync,pixel_clock";
        desk.dino(&format!("sim --script game.txt --mode 640x480 --frames 3 --no-images --wave {name} --wave-frames 1..2 --wave-signals {signals}"));
        let values = |path| {
            changes(&desk.path(name), path).into_iter().map(|(_, value)| value).collect::<Vec<_>>()
        };
        let from_ascii = |bits: String| {
            bits.as_bytes()
                .chunks(8)
                .map(|byte| byte.iter().fold(0, |n, bit| 2 * n + (bit & 1)) as char)
                .collect()
        };
        let states = values("game.director.state_name")
            .into_iter()
            .map(|name| if name.starts_with('0') { from_ascii(name) } else { name });
        assert_eq!(states.collect::<Vec<String>>(), ["Waiting", "Running"], "{name}");
        assert_eq!(values("game.elements.dino.y").last().unwrap(), &format!("{:010b}", 82));
        assert_eq!(values("vsync"), ["1", "0", "1"]);
        assert_eq!(values("pixel_clock").len(), 2 * 800 * 525 + 1);
    }
}

#[test]
fn a_late_waveform_spans_its_own_frames_and_holds_no_clock_that_was_not_asked_for() {
    let desk = Desk::new();
    let [vcd, fst] = ["late.vcd", "late.fst"].map(|name| {
        desk.dino(&format!("sim --mode 640x480 --frames 3 --no-images --wave {name} --wave-frames 2..3 --wave-signals duck"));
        assert!(desk.bytes(name).len() < 1000);
        wellen::simple::read(desk.path(name)).unwrap().time_table().to_vec()
    });
    let frame_ps = 800 * 525 * 39_722;
    assert!(
        vcd[0] > 2 * frame_ps && vcd[1] - vcd[0] == frame_ps && fst.ends_with(&vcd),
        "{vcd:?} {fst:?}"
    );
    assert_eq!(desk.bytes("late.fst")[9..17], vcd[0].to_be_bytes());
}

#[test]
#[ignore = "needs verilator"]
fn they_hold_the_values_that_verilator_computes() {
    const END_PS: u64 = 2_000_000_000;
    let circuit = Circuit::new(&Settings::default(), &Art::builtin(Scale::One)).unwrap();
    let (pixel, game) = (ClockTiming::from_period_ps(11_982), ClockTiming::from_period_ps(30_000));
    let signals = [
        ("pixel_clock", "hsync"),
        ("pixel_clock", "video.timing.column"),
        ("game_clock", "game.elements.dino.physics.step"),
        ("game_clock", "game.elements.dino.physics.travel"),
        ("game_clock", "video.painter.blitter.x"),
        ("game_clock", "video.painter.write_colour"),
    ];
    let setup = Setup::default().clock("pixel_clock", pixel).clock("game_clock", game);
    let watching =
        signals.iter().fold(setup.clone(), |setup, (clock, path)| setup.watch(clock, &[path]));
    let mut verilator = Verilator::new(circuit.design(), &watching, &[]).unwrap();
    verilator.set("autopilot", 1).unwrap();
    verilator.run_until(END_PS).unwrap();
    let seen: Vec<_> = (0..signals.len()).map(|watch| verilator.take_changes(watch)).collect();

    let desk = Desk::new();
    for file in ["core.fst", "core.vcd"].map(|name| desk.path(name)) {
        let mut engine = Engine::new(circuit.design(), &setup).unwrap();
        let mut wave = Wave::create(&file, &circuit.design().flatten(false), &[]).unwrap();
        engine.set("autopilot", 1).unwrap();
        wave.run_until(&mut engine, END_PS).unwrap();
        wave.finish().unwrap();
        for ((clock, path), seen) in signals.iter().zip(&seen) {
            // A watch finds each value at the edge after the one that made it, and starts from 0.
            let timing = if *clock == "pixel_clock" { pixel } else { game };
            let found = |(time_ps, bits): (u64, String)| {
                (timing.edges_before(time_ps + 1), u64::from_str_radix(&bits, 2).unwrap())
            };
            let written: Vec<_> = changes(&file, path).into_iter().map(found).collect();
            let is_inside = |&(edge, _): &(u64, u64)| edge > 1 && timing.time_of(edge) < END_PS;
            let expected: Vec<_> =
                seen.iter().map(|change| (change.edge, change.value)).filter(is_inside).collect();
            assert!(expected.len() > 5, "{path} hardly moved");
            assert!(
                written.into_iter().filter(is_inside).eq(expected),
                "{path} in {}",
                file.display()
            );
        }
    }
}
