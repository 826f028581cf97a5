use super::wave_formats::{self, Format, Variable};
use crate::Error;
use crate::engine::{Engine, Tracer, node_named};
use dino_files::{InputError, WholeFile};
use dino_netlist::Design;
use dino_netlist::flat::Meaning;
use std::path::Path;

/// A waveform for GTKWave or Surfer, under the designer's hierarchy and with the names of states.
///
/// Time is in picoseconds since power-up. The clocks are always included.
pub struct Wave {
    format: Box<dyn Format>,
    file: WholeFile,
    paths: Vec<String>,
    tracer: Option<Tracer>,
}

impl Wave {
    /// Starts an `.fst` or a `.vcd` file of the signals that match any of `patterns`, or of all.
    ///
    /// A pattern is the path of a signal or a block, such as `game.elements.dino`, and `*` in it
    /// stands for anything.
    ///
    /// # Errors
    ///
    /// If the name has another ending, a pattern matches nothing, or the file cannot be written.
    pub fn create(path: &Path, design: &Design, patterns: &[String]) -> Result<Self, Error> {
        let netlist = design.flatten(false);
        let selects = |pattern: &String, path: &str| {
            let pattern = pattern
                .trim()
                .strip_prefix(&format!("{}.", netlist.name))
                .unwrap_or(pattern.trim());
            matches(pattern, path) || matches(&format!("{pattern}.*"), path)
        };
        let paths = || netlist.signals.iter().map(|signal| &signal.path).chain(&netlist.clocks);
        if let Some(idle) =
            patterns.iter().find(|pattern| !paths().any(|path| selects(pattern, path)))
        {
            let remedy =
                "name a port, a block's path as in the Verilog, or use *, as in `*.dino.*`";
            return Err(InputError::new(format!("no signal matches `{idle}`; {remedy}")).into());
        }
        let chosen = netlist.signals.iter().filter(|signal| {
            patterns.is_empty() || patterns.iter().any(|p| selects(p, &signal.path))
        });
        let mut variables: Vec<Variable> = chosen
            .map(|signal| Variable {
                path: signal.path.clone(),
                width: netlist.graph.width(signal.node),
                states: match &signal.meaning {
                    Meaning::State { variants, .. } => variants.to_vec(),
                    _ => Vec::new(),
                },
            })
            .collect();
        let paths = variables.iter().map(|variable| variable.path.clone()).collect();
        variables.extend(netlist.clocks.iter().map(|name| Variable {
            path: name.clone(),
            width: 1,
            states: Vec::new(),
        }));

        let open = wave_formats::for_name(path)?;
        dino_files::prepare_file(path)?;
        let file = WholeFile::create(path)?;
        Ok(Self {
            format: open(file.draft_path(), &netlist.name, variables)?,
            file,
            paths,
            tracer: None,
        })
    }

    /// Does what [`Engine::run_until`] does, and records it. Use one engine, of the same design.
    ///
    /// # Errors
    ///
    /// Also if the file cannot be written.
    pub fn run_until(&mut self, engine: &mut Engine, time_ps: u64) -> Result<(), Error> {
        let tracer = match &mut self.tracer {
            Some(tracer) => tracer,
            none => {
                let nodes = self.paths.iter().map(|path| node_named(engine.netlist(), path));
                none.insert(Tracer::new(engine, nodes.collect::<Result<_, _>>()?))
            }
        };
        tracer.run_until(engine, time_ps, &mut |time_ps, signal, value| {
            self.format.change(time_ps, signal, value)
        })
    }

    /// Gives the file its name.
    ///
    /// # Errors
    ///
    /// If it cannot be written.
    pub fn finish(self) -> Result<(), Error> {
        self.format.finish()?;
        Ok(self.file.finish()?)
    }
}

/// Whether `text` is `pattern` with each `*` filled in.
fn matches(pattern: &str, text: &str) -> bool {
    let Some((first, rest)) = pattern.split_once('*') else { return pattern == text };
    let (middle, last) = rest.rsplit_once('*').unwrap_or(("", rest));
    let between = text.strip_prefix(first).and_then(|text| text.strip_suffix(last));
    between.is_some_and(|text| {
        middle.split('*').try_fold(text, |text, part| Some(text.split_once(part)?.1)).is_some()
    })
}
