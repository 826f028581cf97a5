//! Results go to standard output, and all else to standard error. A closed pipe is no fault.

use anyhow::{Context, Result};
use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

/// Prints a line of results.
pub fn result(text: impl Display) -> Result<()> {
    printed(&format!("{text}\n"))
}

/// Prints text that has its own line ends.
pub fn printed(text: &str) -> Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(cause) if cause.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("cannot write to standard output"),
    }
}

/// Prints a line of progress, or an error.
pub fn note(text: impl Display) {
    // There is nowhere left to report a failure of this.
    let _ = writeln!(io::stderr(), "{text}");
}

/// Such as "1 frame" or "2 frames".
pub fn frames(count: u64) -> String {
    format!("{count} {}", if count == 1 { "frame" } else { "frames" })
}
