use crate::Error;
use dino_engine::engine::{Change, Engine};

/// What runs the circuit.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum EngineChoice {
    /// Our own engine.
    #[default]
    Jit,
    /// The same with its skipping turned off, which gives the same results slowly.
    JitWithoutSkipping,
    /// Verilator, on the generated Verilog.
    Verilator,
    /// Our engine and Verilator at once. The run fails where any output pin first differs.
    Both,
}

/// What the engine and Verilator have in common. Each method means what [`Engine`]'s does.
#[allow(missing_docs)]
pub trait BackEnd {
    fn set(&mut self, input: &str, value: u64) -> Result<(), Error>;
    fn peek(&mut self, path: &str) -> Result<u64, Error>;
    fn run_until(&mut self, time_ps: u64) -> Result<(), Error>;
    fn take_changes(&mut self, watch: usize) -> Vec<Change>;

    fn take_printed(&mut self) -> String {
        String::new()
    }

    /// The engine, if that is all that this is.
    fn as_engine(&mut self) -> Option<&mut Engine> {
        None
    }

    /// Like [`Self::run_until`], and gives the next part of Verilator's own waveform.
    fn trace_until(&mut self, _time_ps: u64) -> Result<Vec<u8>, Error> {
        Err(Error::Usage("this waveform comes only from Verilator".into()))
    }
}

impl BackEnd for Engine {
    fn set(&mut self, input: &str, value: u64) -> Result<(), Error> {
        Ok(Engine::set(self, input, value)?)
    }

    fn peek(&mut self, path: &str) -> Result<u64, Error> {
        Ok(Engine::peek(self, path)?)
    }

    fn run_until(&mut self, time_ps: u64) -> Result<(), Error> {
        Ok(Engine::run_until(self, time_ps)?)
    }

    fn take_changes(&mut self, watch: usize) -> Vec<Change> {
        Engine::take_changes(self, watch)
    }

    fn take_printed(&mut self) -> String {
        Engine::take_printed(self)
    }

    fn as_engine(&mut self) -> Option<&mut Engine> {
        Some(self)
    }
}
