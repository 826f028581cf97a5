//! A property of your own, tested on the real circuit: `cargo run --example property`.
//!
//! Change 120 to 121, and it prints a short game that breaks the rule, for `dino sim --script`.

use dino_sim::bench::{self, strategy};

fn main() {
    // Ten random games, each with its own speeds, physics and lives.
    let games = strategy::games_with(strategy::settings(), 2000);
    bench::check(10, games, |before, _inputs, after| {
        if after.lives < before.lives && after.lives > 0 {
            assert_eq!(after.immunity_ticks, 120, "a hit gives two seconds of immunity");
        }
    });
    println!("The property held in every game.");
}
