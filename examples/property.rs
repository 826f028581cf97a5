//! A property of your own, tested on the real circuit: `cargo run --example property`.
//!
//! Change 120 to 121, and it prints a short game that breaks the rule, for `dino sim --script`.

use dino_sim::bench::{Trial, strategy};

fn main() {
    // Ten random games, each with its own speeds, physics and lives.
    let games = strategy::games_with(strategy::settings(), 2000);
    let trial = Trial::new(10, games).requiring("a hit", |state| state.immunity_ticks > 0);
    trial.check(|before, _inputs, after| {
        if after.lives < before.lives && after.lives > 0 {
            assert_eq!(after.immunity_ticks, 120, "a hit gives two seconds of immunity");
        }
    });
    println!("The property held in every game.");
}
