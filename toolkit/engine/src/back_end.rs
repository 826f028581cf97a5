use crate::Error;
use crate::engine::{Change, Engine};

/// What the engine and Verilator have in common. Each method means what [`Engine`]'s does.
#[allow(missing_docs)]
pub trait BackEnd {
    fn set(&mut self, input: &str, value: u64) -> Result<(), Error>;
    fn peek(&mut self, path: &str) -> Result<u64, Error>;
    fn run_until(&mut self, time_ps: u64) -> Result<(), Error>;
    fn take_changes(&mut self, watch: usize) -> Vec<Change>;

    /// The engine, if that is all that this is.
    fn as_engine(&mut self) -> Option<&mut Engine> {
        None
    }
}

impl BackEnd for Engine {
    fn set(&mut self, input: &str, value: u64) -> Result<(), Error> {
        Engine::set(self, input, value)
    }

    fn peek(&mut self, path: &str) -> Result<u64, Error> {
        Engine::peek(self, path)
    }

    fn run_until(&mut self, time_ps: u64) -> Result<(), Error> {
        Engine::run_until(self, time_ps)
    }

    fn take_changes(&mut self, watch: usize) -> Vec<Change> {
        Engine::take_changes(self, watch)
    }

    fn as_engine(&mut self) -> Option<&mut Engine> {
        Some(self)
    }
}
