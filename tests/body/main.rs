//! Body control through the command line. The motions here are synthesized.

mod game;
#[cfg(target_os = "linux")]
mod live;
mod sensor;

use std::fmt::Write;
use std::path::Path;
use std::process::Command;
use tempfile::TempDir;

/// Seconds for which the thigh sensor reads these g along and across, and this pitch.
const THIGH: [(f64, [f64; 3]); 7] = [
    (0.2, [-1.0, 0.0, 88.0]),
    (0.1, [-2.2, 0.3, 80.0]),
    (0.3, [0.1, 0.4, 85.0]),
    (0.1, [-3.0, 0.5, 75.0]),
    (0.3, [-1.0, 0.0, 88.0]),
    (0.3, [-0.5, 0.9, 30.0]),
    (0.1, [-1.0, 0.0, 88.0]),
];

/// A table at 100 Hz in which each of `phases` holds for its seconds.
fn table<const N: usize>(header: &str, phases: &[(f64, [f64; N])], end: &str) -> String {
    let rows = phases.iter().flat_map(|&(s, values)| vec![values; (s * 100.0).round() as usize]);
    rows.enumerate().fold(format!("t_ms,{header}\n"), |mut text, (n, values)| {
        writeln!(text, "{},{}{end}", n * 10, values.map(|v| v.to_string()).join(",")).unwrap();
        text
    })
}

/// A folder with `thigh.csv`, and `mat25.csv` and `mat120.csv` for players of those weights.
///
/// Each holds a jump and then a duck.
fn recordings() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let save = |name: &str, text: String| std::fs::write(folder.path().join(name), text).unwrap();
    save("thigh.csv", table("ax_g,ay_g,pitch_deg,az_g", &THIGH, ",0"));
    for kg in [25.0, 120.0] {
        let middle = |seconds, load: f64| (seconds, [load * kg, 0.0, 0.0]);
        let jump = [middle(0.1, 2.3), middle(0.2, 0.0), middle(0.1, 3.0), middle(0.2, 1.0)];
        let duck = [(0.4, [0.0, kg / 2.0, kg / 2.0]), middle(0.1, 1.0)];
        let phases = [&[middle(5.1, 1.0)][..], &jump, &duck].concat();
        save(&format!("mat{kg}.csv"), table("c_kg,d_kg,e_kg,a_kg,b_kg", &phases, ",0,0"));
    }
    folder
}

fn dino(folder: impl AsRef<Path>, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dino"));
    command.args(arguments.split(' ')).current_dir(folder);
    command
}

/// The standard output of a run that must succeed.
fn results(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Checks that a run prints no results, exits with `code`, and says `words`.
fn assert_fails(command: &mut Command, code: i32, words: &str) {
    let output = command.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(message.contains(words), "{command:?}: {message}");
    assert_eq!((output.status.code(), output.stdout.len()), (Some(code), 0), "{command:?}");
}
