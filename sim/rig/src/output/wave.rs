use super::wave_formats::{self, Format, Variable};
use crate::Error;
use dino_engine::engine::{Engine, Tracer, node_named};
use dino_files::{InputError, WholeFile};
use dino_netlist::flat::{FALLING, Meaning, Netlist};
use std::path::Path;

/// Only `*` is wild: nobody can type the character that would stand for any one.
type Pattern = wildmatch::WildMatchPattern<'*', '\0'>;

/// A waveform for GTKWave or Surfer, under the designer's hierarchy and with the names of states.
///
/// Time is in picoseconds since power-up.
pub struct Wave {
    format: Box<dyn Format>,
    file: WholeFile,
    paths: Vec<String>,
    /// For each of the paths and then each clock, its variable in the file, if it was chosen.
    places: Vec<Option<usize>>,
    tracer: Option<Tracer>,
    end_ps: u64,
    /// Added to the engine's time, and wrapping, to give the file's.
    shift_ps: u64,
}

impl Wave {
    /// Starts an `.fst` or a `.vcd` file of the signals that match any of `patterns`, or of all.
    ///
    /// A pattern is the path of a signal, a clock or a block, such as `game.elements.dino`, and `*` in it
    /// stands for anything.
    ///
    /// # Errors
    ///
    /// If the name has another ending, a pattern matches nothing, or the file cannot be written.
    pub fn create(path: &Path, netlist: &Netlist, patterns: &[String]) -> Result<Self, Error> {
        Ok(Self::with_more(path, netlist, patterns, None)?.0)
    }

    /// Gives its variables too. The last is `more`, which is left to [`Self::write`]. It goes into a
    /// block of its own, called `sim` unless the design has taken that name.
    pub(super) fn with_more(
        path: &Path,
        netlist: &Netlist,
        patterns: &[String],
        more: Option<Variable>,
    ) -> Result<(Self, Vec<Variable>), Error> {
        let selects = |pattern: &String, path: &str| selects(&netlist.name, pattern, path);
        let paths = || netlist.signals.iter().map(|signal| &signal.path).chain(&netlist.clocks);
        if let Some(idle) =
            patterns.iter().find(|pattern| !paths().any(|path| selects(pattern, path)))
        {
            let remedy =
                "name a port or a block's path as `signals` lists them, or use *, as in `*.dino.*`";
            return Err(InputError::new(format!("no signal matches `{idle}`; {remedy}")).into());
        }
        let is_chosen =
            |path: &str| patterns.is_empty() || patterns.iter().any(|p| selects(p, path));
        let chosen = netlist.signals.iter().filter(|signal| is_chosen(&signal.path));
        let mut variables: Vec<Variable> = chosen
            .map(|signal| Variable {
                path: signal.path.clone(),
                width: netlist.graph.width(signal.node),
                is_signed: signal.meaning == Meaning::Signed,
                states: signal.meaning.states(),
            })
            .collect();
        let paths = variables.iter().map(|variable| variable.path.clone()).collect();
        let mut places: Vec<_> = (0..variables.len()).map(Some).collect();
        for clock in &netlist.clocks {
            places.push((is_chosen(clock) && !clock.starts_with(FALLING)).then(|| {
                variables.push(Variable::number(clock.clone(), 1));
                variables.len() - 1
            }));
        }
        if let Some(more) = more {
            let block = wave_formats::taken_by(&variables).claim_as_is("sim");
            variables.push(Variable { path: format!("{block}.{}", more.path), ..more });
        }

        let open = wave_formats::for_name(path)?;
        dino_files::prepare_file(path)?;
        let file = WholeFile::create_seekable(path)?;
        let wave = Self {
            format: open(file.draft_path(), &netlist.name, variables.clone())
                .map_err(|cause| file.failure(cause))?,
            file,
            paths,
            places,
            tracer: None,
            end_ps: 0,
            shift_ps: 0,
        };
        Ok((wave, variables))
    }

    /// Gives a variable a value where the file now ends.
    pub(super) fn write(&mut self, variable: usize, value: u64) -> Result<(), Error> {
        let written = self.format.change(self.end_ps, variable, value);
        written.map_err(|cause| self.file.failure(cause).into())
    }

    /// Leaves out the time from the file's end to the engine's `time_ps`.
    pub(super) fn go_on_from(&mut self, time_ps: u64) {
        self.shift_ps = self.end_ps.wrapping_sub(time_ps);
    }

    /// Does what [`Engine::run_until`] does, and records it. Use one engine, of the same design.
    pub fn run_until(&mut self, engine: &mut Engine, time_ps: u64) -> Result<(), Error> {
        let tracer = match &mut self.tracer {
            Some(tracer) => tracer,
            none => {
                let nodes = self.paths.iter().map(|path| node_named(engine.netlist(), path));
                none.insert(Tracer::new(engine, nodes.collect::<Result<_, _>>()?))
            }
        };
        self.end_ps = self.end_ps.max(time_ps.wrapping_add(self.shift_ps));
        tracer.run_until(engine, time_ps, &mut |time_ps, signal, value| {
            let time_ps = time_ps.wrapping_add(self.shift_ps);
            let written = self.places[signal]
                .map_or(Ok(()), |place| self.format.change(time_ps, place, value));
            written.map_err(|cause| self.file.failure(cause).into())
        })
    }

    /// Gives the file its name.
    pub fn finish(self) -> Result<(), Error> {
        self.format.finish(self.end_ps).map_err(|cause| self.file.failure(cause))?;
        Ok(self.file.finish()?)
    }
}

/// Whether a user's pattern takes in the signal at `path` below the module `top`.
pub fn selects(top: &str, pattern: &str, path: &str) -> bool {
    let pattern = pattern.trim().strip_prefix(&format!("{top}.")).unwrap_or(pattern.trim());
    Pattern::new(pattern).matches(path) || Pattern::new(&format!("{pattern}.*")).matches(path)
}
