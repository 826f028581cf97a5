//! A property that fails gives a short script, and `dino sim` replays it.

use crate::support::settings;
use dino_sim::bench::proptest::strategy::Just;
use dino_sim::bench::{self, strategy};
use std::process::Command;

#[test]
fn a_failing_game_is_shrunk_to_a_script_that_fails_the_same_way() {
    // Only with this setting does a jump go so high, so the script must carry it too.
    let floaty = settings(&[("gravity", "0.3")]);
    let failure = std::panic::catch_unwind(|| {
        bench::check(50, strategy::games_with(Just(floaty), 300), |_, _, after| {
            assert!(after.dino_y > -10, "through the roof");
        })
    });
    let message = *failure.unwrap_err().downcast::<String>().unwrap();
    let (reason, script) = message.split_at(message.find("# Save from this line").unwrap());
    assert!(reason.contains("through the roof"));
    let presses = script.lines().filter(|line| line.starts_with(|c: char| c.is_ascii_digit()));
    assert!(presses.count() <= 2, "{script}");

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("failure.txt"), script).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_dino"))
        .args(["sim", "--script", "failure.txt", "--no-images", "--log", "log.csv"])
        .current_dir(&folder)
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let log = std::fs::read_to_string(folder.path().join("log.csv")).unwrap();
    let column = log.split(',').position(|name| name == "dino_y").unwrap();
    let height = |row: &str| row.split(',').nth(column).unwrap().parse::<i32>().unwrap();
    let heights = Vec::from_iter(log.lines().skip(1).map(height));
    assert!(heights.len() < 40 && heights.iter().any(|&y| y <= -10), "{script}\n{heights:?}");
}
