/// Why a block cannot be lowered, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{path}: {fault}", location.as_ref().map_or(String::new(), |at| format!("{at}: ")))]
#[non_exhaustive]
pub struct Error {
    /// The signal or block at fault, from the top down, such as `dino_core.game.dino.y`.
    pub path: String,
    /// What is wrong with it.
    pub fault: Fault,
    /// The file and line, such as `src/pong.rs:12`. A plain rust-hdl block has them only with
    /// `#[circuit]`.
    pub location: Option<String>,
}

/// What can be wrong with a signal or a block.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// Some paths through the logic assign it and some do not.
    #[error("is not assigned on every path, which makes a latch; give it a default first")]
    Latch,
    /// Nothing assigns it.
    #[error("is never driven; assign it")]
    Undriven,
    /// It depends on itself with no register in between, along this path.
    #[error("is in a combinational loop, {}; put a register in it", .0.join(" -> "))]
    Loop(Vec<String>),
    /// A clock passes through logic.
    #[error("is a derived clock; pass a clock straight down from an input, and use an enable")]
    DerivedClock,
    /// It reads this register of another clock.
    #[error("reads {0} from another clock; cross through a Synchronizer, straight from a register")]
    Crossing(String),
    /// It reads this input, which may change at any time.
    #[error("reads the pin {0}, which may change at any time; pass it through a Synchronizer")]
    Unsynchronized(String),
    /// It uses something that has no exact meaning as a circuit.
    #[error("{0}")]
    Unsupported(String),
}

impl Fault {
    pub(crate) fn at(self, path: impl Into<String>) -> Error {
        Error { path: path.into(), fault: self, location: None }
    }
}

impl Error {
    pub(crate) fn on_line(self, location: Option<&str>) -> Self {
        Self { location: location.map(String::from), ..self }
    }
}
