//! Turns Ctrl-C into a request to stop, so that files can be finished first.

use std::sync::atomic::{AtomicBool, Ordering};

static REQUESTED: AtomicBool = AtomicBool::new(false);

/// From now on, Ctrl-C or a polite kill sets [`is_requested`] and does not end the program.
pub fn catch() {
    // If this fails, Ctrl-C ends the program at once, and unfinished files never get their names.
    let _ = ctrlc::set_handler(|| REQUESTED.store(true, Ordering::Relaxed));
}

pub fn is_requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}
