//! Waveforms from Verilator. It writes a VCD of everything, and this copies out what was asked for.

use super::wave::{Wave, selects};
use super::wave_formats::{self, Format, Variable};
use crate::Error;
use crate::back_end::BackEnd;
use dino_engine::engine::Engine;
use dino_files::{InputError, WholeFile};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use vcd::{Command, IdCode, ScopeItem, Value};

/// It comes through memory, this much time at once.
const PART_PS: u64 = 200_000_000;
/// Where the design is in the harness.
const SCOPE: [&str; 3] = ["TOP", "dino_harness", "dut"];

/// A waveform that is being made, from either back end.
pub trait Recorder {
    /// Hears which frame is next.
    fn begin_frame(&mut self, _number: u64) {}

    /// Does what [`BackEnd::run_until`] does, and records it.
    fn record_until(&mut self, back_end: &mut dyn BackEnd, time_ps: u64) -> Result<(), Error>;

    /// Gives the file its name.
    fn finish(self: Box<Self>) -> Result<(), Error>;
}

impl Recorder for Wave {
    fn record_until(&mut self, back_end: &mut dyn BackEnd, time_ps: u64) -> Result<(), Error> {
        self.run_until(engine_of(back_end)?, time_ps)
    }

    fn finish(self: Box<Self>) -> Result<(), Error> {
        Wave::finish(*self)
    }
}

pub(super) fn engine_of(back_end: &mut dyn BackEnd) -> Result<&mut Engine, Error> {
    let refusal = || Error::Usage("this waveform comes only from the built-in engine".into());
    back_end.as_engine().ok_or_else(refusal)
}

/// Like a [`Wave`], for a Verilator that was built to trace. Signals over 64 bits are left out.
pub struct VerilogWave {
    /// It is opened once the first part has told what signals there are.
    format: Option<Box<dyn Format>>,
    path: PathBuf,
    file: WholeFile,
    name: String,
    patterns: Vec<String>,
    /// The file's variables for each of Verilator's codes.
    listeners: HashMap<IdCode, Vec<usize>>,
    /// The time of the last change, and how far it has recorded.
    now_ps: u64,
    end_ps: u64,
}

impl VerilogWave {
    /// As [`Wave::create`], for the design called `name`. The patterns are checked once it runs.
    pub fn create(path: &Path, name: &str, patterns: &[String]) -> Result<Self, Error> {
        wave_formats::for_name(path)?;
        dino_files::prepare_file(path)?;
        let (file, name, patterns) =
            (WholeFile::create_seekable(path)?, name.into(), patterns.into());
        let (format, listeners) = Default::default();
        Ok(Self {
            format,
            path: path.into(),
            file,
            name,
            patterns,
            listeners,
            now_ps: 0,
            end_ps: 0,
        })
    }

    fn open(&mut self, header: &vcd::Header) -> Result<Box<dyn Format>, Error> {
        let scope = header.find_scope(&SCOPE).or_else(|| header.find_scope(&SCOPE[1..]));
        let mut all = Vec::new();
        gather(scope.map_or(&[], |scope| &scope.items), "", &mut all);
        let is_in = |pattern, (_, it): &(_, Variable)| {
            selects(&self.name, pattern, it.path.strip_prefix("inner.").unwrap_or(&it.path))
                || selects(&self.name, pattern, &it.path)
        };
        if let Some(idle) = self.patterns.iter().find(|p| !all.iter().any(|it| is_in(p, it))) {
            let remedy = "name a port or a path as in the Verilog, or use *, as in `*.ball_x`";
            return Err(InputError::new(format!("no signal matches `{idle}`; {remedy}")).into());
        }
        all.retain(|it| self.patterns.is_empty() || self.patterns.iter().any(|p| is_in(p, it)));
        for (index, (code, _)) in all.iter().enumerate() {
            self.listeners.entry(*code).or_default().push(index);
        }
        let variables = all.into_iter().map(|(_, variable)| variable).collect();
        let format =
            wave_formats::for_name(&self.path)?(self.file.draft_path(), &self.name, variables);
        Ok(format.map_err(|cause| self.file.failure(cause))?)
    }

    fn add(&mut self, part: &[u8]) -> Result<(), Error> {
        let mut parser = vcd::Parser::new(part);
        let mut format = match self.format.take() {
            Some(format) => format,
            None => self.open(&parser.parse_header()?)?,
        };
        let append = |number: u64, bit| number << 1 | u64::from(bit == Value::V1);
        for command in parser {
            let (code, value) = match command? {
                Command::ChangeScalar(code, bit) => (code, append(0, bit)),
                Command::ChangeVector(code, bits) => (code, bits.iter().fold(0, append)),
                Command::Timestamp(time_ps) => {
                    self.now_ps = time_ps;
                    continue;
                }
                _ => continue,
            };
            for &index in self.listeners.get(&code).into_iter().flatten() {
                format
                    .change(self.now_ps, index, value)
                    .map_err(|cause| self.file.failure(cause))?;
            }
        }
        self.format = Some(format);
        Ok(())
    }
}

impl Recorder for VerilogWave {
    fn record_until(&mut self, back_end: &mut dyn BackEnd, time_ps: u64) -> Result<(), Error> {
        while self.end_ps < time_ps {
            self.end_ps = time_ps.min(self.end_ps + PART_PS);
            self.add(&back_end.trace_until(self.end_ps)?)?;
        }
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<(), Error> {
        let Some(format) = self.format else { return Ok(()) };
        format.finish(self.end_ps).map_err(|cause| self.file.failure(cause))?;
        Ok(self.file.finish()?)
    }
}

fn gather(items: &[ScopeItem], prefix: &str, all: &mut Vec<(IdCode, Variable)>) {
    for item in items {
        match item {
            ScopeItem::Scope(it) => gather(&it.items, &format!("{prefix}{}.", it.identifier), all),
            ScopeItem::Var(it) if it.size <= 64 && it.var_type != vcd::VarType::Real => {
                let path = format!("{prefix}{}", it.reference);
                all.push((it.code, Variable::number(path, it.size)));
            }
            _ => {}
        }
    }
}
