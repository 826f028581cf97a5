//! What `sim`, `play` and `web` are given to run.

use crate::blueprint::Hookup;
use crate::console;
use crate::verilog_flags::VerilogSource;
use anyhow::Result;
use dino_files::InputError;
use dino_rig::{EngineChoice, Rig, RigOptions, Script, ScriptText};
use dino_video::{PinEvent, VideoDesign};
use std::ops::Range;
use std::path::{Path, PathBuf};

pub const FRAMES_AFTER_SCRIPT: u64 = 120;

/// A design, and all that the command line adds to a run of it.
pub struct Session {
    /// The program's name.
    pub program: String,
    /// What to call the design in a window's title and a file's name.
    pub title: String,
    pub design: VideoDesign,
    pub hookup: Hookup,
    /// The `set` lines that would make this design again. A value that names a file is its absolute
    /// path, which must go into no output as it is.
    pub settings: Vec<(String, String)>,
    pub script: Option<Script>,
    /// Where its Verilog came from, if that is a user's.
    pub source: Option<VerilogSource>,
}

impl Session {
    pub fn new(program: &str, title: &str, design: VideoDesign, hookup: Hookup) -> Self {
        let (program, title) = (program.into(), title.into());
        Self { program, title, design, hookup, settings: Vec::new(), script: None, source: None }
    }

    pub fn load_script(&mut self, text: &ScriptText, path: &Path) -> Result<(), InputError> {
        let pins = self.design.pins();
        let script = text.for_pins(pins)?;
        if script == Script::default() && text.choices().is_empty() {
            console::note(format_args!(
                "warning: {} presses nothing; write one press a line, such as `10 {} 12`",
                path.display(),
                pins.controls().first().map_or("up", |control| &control.name)
            ));
        }
        self.design.files.push(path.into());
        self.script = Some(script);
        Ok(())
    }

    /// The design's demonstration, if it has one.
    pub fn demonstration(&self) -> Result<Option<Script>, InputError> {
        let Some(text) = self.design.demonstration else { return Ok(None) };
        ScriptText::parse(text, Path::new("the demonstration"))?
            .for_pins(self.design.pins())
            .map(Some)
    }

    /// The number of `--seed`, or else the script's.
    pub fn seed(&self, flag: Option<u64>) -> Result<u64, InputError> {
        let seed = flag.or(self.script.as_ref().and_then(Script::seed)).unwrap_or(0);
        let why = match self.design.pins().max_seed() {
            most if seed <= most => return Ok(seed),
            0 => format!("--seed needs an input `seed`, and {} has none", self.design.name()),
            most => format!("--seed cannot be {seed}; make it from 0 to {most}"),
        };
        Err(InputError::new(why))
    }

    /// Refuses outputs that would replace one another, or something that has been read.
    pub fn check_outputs<'a>(
        &'a self,
        outputs: impl IntoIterator<Item = &'a Path>,
    ) -> Result<(), InputError> {
        let recordings =
            self.hookup.devices.iter().filter_map(|device| Some(device.recording()?.0));
        let inputs = self.design.files.iter().map(PathBuf::as_path).chain(recordings);
        dino_files::check_outputs(inputs, outputs)
    }
}

/// What all the devices do during a span.
pub fn events_of(hookup: &mut Hookup, span_ps: Range<u64>) -> Vec<PinEvent> {
    hookup.devices.iter_mut().flat_map(|device| device.events(span_ps.clone())).collect()
}

/// How many frames a script runs for.
pub fn length_of(script: &Script) -> u64 {
    script.frames().unwrap_or(script.last_release() + FRAMES_AFTER_SCRIPT).min(Script::MAX_FRAMES)
}

/// Why the engine cannot run a user's Verilog and read these signals, if it cannot.
pub fn need_of_verilator(design: &VideoDesign, probes: &[String]) -> Option<String> {
    if !design.has_own_verilog() {
        return None;
    }
    match design.netlist() {
        Ok(netlist) => {
            let missing = probes.iter().find(|path| netlist.signal(path).is_none());
            missing.map(|path| format!("Yosys keeps no signal `{path}`"))
        }
        Err(why) => Some(why),
    }
}

/// Leaves to Verilator what the engine cannot run, and says why.
pub fn fall_back(design: &VideoDesign, options: &mut RigOptions) {
    if options.engine == EngineChoice::Jit
        && let Some(why) = need_of_verilator(design, &options.probes)
    {
        console::note(format_args!("this needs Verilator, since {why}"));
        options.engine = EngineChoice::Verilator;
    }
}

/// Compiles and measures a design, and says what the monitor makes of it.
pub fn start(design: &VideoDesign, mut options: RigOptions) -> Result<Rig> {
    fall_back(design, &mut options);
    if matches!(options.engine, EngineChoice::Verilator | EngineChoice::Both) {
        console::note("building with Verilator");
    }
    let mut rig = Rig::new(design, &options)?;
    rig.take_notes().into_iter().for_each(console::note);
    Ok(rig)
}
