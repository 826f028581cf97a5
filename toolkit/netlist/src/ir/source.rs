//! A module's Rust, and what the names in it stand for.

use super::SignalId;

/// A file that declares a block or holds some of its logic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceFile {
    pub text: String,
    /// The first name that it has of the logic, or else the block's own.
    pub opens_at: Site,
}

/// The place just after a name. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Site {
    pub file: String,
    pub line: usize,
    pub column: usize,
}

impl Site {
    /// Reads `hdl/src/core.rs:12:30`.
    pub fn parse(text: &str) -> Option<Self> {
        let (rest, column) = text.rsplit_once(':')?;
        let (file, line) = rest.rsplit_once(':')?;
        Some(Self { file: file.into(), line: line.parse().ok()?, column: column.parse().ok()? })
    }
}

/// A wire that carries a value of the name at some site, and feeds nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Probe {
    pub site: Site,
    pub wire: SignalId,
    /// Which pass of a loop or call of a function it is from, counting from 1, if they differ.
    pub pass: Option<usize>,
    /// The fields that lead to it, each after a dot.
    pub suffix: String,
    /// The Rust name of the signal that it copies, if it is a plain copy.
    pub copies: Option<String>,
}
