use dino_files::InputError;

/// Why a simulation could not start, or had to stop.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Something that the user gave us is wrong.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The circuit was refused.
    #[error(transparent)]
    Netlist(#[from] dino_netlist::Error),
    /// A file or a pipe failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// An `assert!` or an `assume!` in a block did not hold.
    #[error(
        "{location}: {instance} broke \"{message}\"{}, with {values}",
        frame.map_or(String::new(), |number| format!(" in frame {number}"))
    )]
    #[non_exhaustive]
    Broken {
        /// Its file and line.
        location: String,
        /// The block's path.
        instance: String,
        /// What it says.
        message: &'static str,
        /// What it read, as `name = value`.
        values: String,
        /// The frame, in a run that has them.
        frame: Option<u64>,
    },
    /// The caller named a signal or a clock that is not there, or gave a value that does not fit.
    #[error("{0}")]
    Usage(String),
    /// One clock read a word of RAM while another wrote it, which hardware leaves undefined.
    #[error("{memory}: a word is read on one clock while another writes it, at {time_ps} ps")]
    Collision {
        /// The RAM's path.
        memory: String,
        /// The first edge at which both ports named the word.
        time_ps: u64,
    },
    /// The pins did something that a monitor would not accept.
    #[error("bad video signal: {0}")]
    Video(String),
    /// The Verilog under Verilator did something that the Rust circuit did not.
    #[error(
        "at edge {edge} of {clock}, {pin} is {verilog} in the Verilog and {rust} in the Rust circuit"
    )]
    Departure {
        /// The clock that the pin is sampled on.
        clock: String,
        /// The first of its rising edges that found a difference, counting from 0 at power-up.
        edge: u64,
        /// The first pin that differs there.
        pin: String,
        /// Its value under Verilator.
        verilog: u64,
        /// Its value in the engine.
        rust: u64,
    },
    /// Cranelift or Verilator failed, or is missing.
    #[error("{0}")]
    Tool(String),
}

impl Error {
    /// Says in which frame a check broke.
    #[doc(hidden)]
    pub fn in_frame(mut self, number: u64) -> Self {
        if let Self::Broken { frame, .. } = &mut self {
            *frame = Some(number);
        }
        self
    }
}
