//! A waveform of only the clocks at which a signal is not 0.

use super::verilog_wave::{Recorder, engine_of};
use super::viewers;
use super::wave::Wave;
use super::wave_formats::Variable;
use crate::Error;
use crate::back_end::BackEnd;
use dino_engine::engine::{ClockTiming, Engine};
use dino_netlist::flat::Netlist;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// The idle clocks that are kept on each side of a busy stretch, to show what started and ended it.
const MARGIN_CLOCKS: u64 = 2;

/// The stretches lie end to end from time 0, and the variable `sim.frame` says where each is from.
///
/// Tracing is hundreds of times slower than running. So each span of time is run twice: once to
/// find its busy stretches, and again from a snapshot to trace only those.
pub struct BusyWave {
    wave: Wave,
    path: PathBuf,
    top: String,
    /// The last is the frame.
    variables: Vec<Variable>,
    signal: String,
    watch: (usize, ClockTiming),
    frame: u64,
    written_frame: Option<u64>,
}

impl BusyWave {
    /// As [`Wave::create`]. `watch` is the engine's watch on `signal`, and its clock.
    pub fn create(
        path: &Path,
        netlist: &Netlist,
        patterns: &[String],
        signal: &str,
        watch: (usize, ClockTiming),
    ) -> Result<Self, Error> {
        let frame = Variable::number("frame".into(), 32);
        let (wave, variables) = Wave::with_more(path, netlist, patterns, Some(frame))?;
        let (path, top, signal) = (path.into(), netlist.name.clone(), signal.into());
        Ok(Self { wave, path, top, variables, signal, watch, frame: 0, written_frame: None })
    }

    /// The file beside a waveform that makes GTKWave open on its signals.
    pub fn view_of(path: &Path) -> PathBuf {
        viewers::save_file_of(path)
    }

    /// The busy stretches from now until `end_ps`, with their margins. The engine does not move.
    fn stretches(&self, engine: &mut Engine, end_ps: u64) -> Result<Vec<Range<u64>>, Error> {
        let ((watch, clock), mut stretches) = (self.watch, Vec::new());
        engine.take_changes(watch);
        let mut since_ps = (engine.peek(&self.signal)? != 0).then(|| engine.time_ps());
        let snapshot = engine.snapshot();
        engine.run_until(end_ps)?;
        for change in engine.take_changes(watch) {
            // A watch finds each value at the edge after the one that made it.
            let made = change.edge.saturating_sub(1);
            if change.value != 0 {
                since_ps.get_or_insert(clock.time_of(made.saturating_sub(MARGIN_CLOCKS)));
            } else if let Some(start_ps) = since_ps.take() {
                stretches.push(start_ps..clock.time_of(made + MARGIN_CLOCKS).min(end_ps));
            }
        }
        stretches.extend(since_ps.map(|start_ps| start_ps..end_ps));
        engine.restore(&snapshot)?;
        Ok(stretches)
    }
}

impl Recorder for BusyWave {
    fn begin_frame(&mut self, number: u64) {
        self.frame = number;
    }

    fn record_until(&mut self, back_end: &mut dyn BackEnd, time_ps: u64) -> Result<(), Error> {
        let engine = engine_of(back_end)?;
        for stretch in self.stretches(engine, time_ps)? {
            engine.run_until(stretch.start)?;
            if self.written_frame.replace(self.frame) != Some(self.frame) {
                self.wave.write(self.variables.len() - 1, self.frame)?;
            }
            self.wave.go_on_from(engine.time_ps());
            self.wave.run_until(engine, stretch.end)?;
        }
        Ok(engine.run_until(time_ps)?)
    }

    fn finish(self: Box<Self>) -> Result<(), Error> {
        if self.written_frame.is_none() {
            let signal = self.signal;
            return Err(Error::Usage(format!("there is no waveform: {signal} was 0 all the time")));
        }
        self.wave.finish()?;
        let view = viewers::gtkwave(&self.path, &self.top, &self.variables, self.watch.1);
        Ok(dino_files::write_whole(&Self::view_of(&self.path), view.as_bytes())?)
    }
}
