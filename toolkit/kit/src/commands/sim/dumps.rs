//! `--dump`.

use super::Args;
use crate::debug;
use anyhow::Result;
use dino_files::InputError;
use dino_rig::Error;
use dino_rig::output::{Dump, Recorder};
use dino_rig::{BackEnd, Rig};
use dino_video::VideoDesign;
use std::path::{Path, PathBuf};

/// Takes the dumps as their moment goes by, and passes the time on to a waveform.
pub struct Dumps {
    wanted: Vec<(Dump, PathBuf)>,
    due_ps: Option<u64>,
    taken: Vec<Vec<u8>>,
    pub wave: Option<Box<dyn Recorder>>,
    /// Whether the next frame is one of the waveform's.
    pub is_waving: bool,
}

impl Dumps {
    pub fn open(args: &Args, design: &VideoDesign) -> Result<Self> {
        let mut wanted = Vec::new();
        for (what, file) in &args.dump {
            wanted.push((dump_of(what, file, design)?, file.clone()));
            dino_files::prepare_file(file)?;
        }
        Ok(Self { wanted, due_ps: None, taken: Vec::new(), wave: None, is_waving: false })
    }

    pub fn check_line(rig: &Rig, line: i64) -> Result<(), InputError> {
        let down = rig.mode().vertical;
        let (first, last) = (-i64::from(down.blanking()), i64::from(down.visible) - 1);
        let why = || format!("--dump-line cannot be {line}; make it from {first} to {last}");
        (first..=last).contains(&line).then_some(()).ok_or_else(|| InputError::new(why()))
    }

    /// Sets their moment, by the circuit's own time.
    pub fn take_at(&mut self, time_ps: u64) {
        self.due_ps = Some(time_ps).filter(|_| !self.wanted.is_empty());
    }

    /// Whether there are dumps whose moment has yet to come.
    pub fn is_waiting(&self) -> bool {
        self.due_ps.is_some()
    }

    fn pass_on(&mut self, back_end: &mut dyn BackEnd, time_ps: u64) -> Result<(), Error> {
        match self.wave.as_mut().filter(|_| self.is_waving) {
            Some(wave) => wave.record_until(back_end, time_ps),
            None => back_end.run_until(time_ps),
        }
    }
}

impl Recorder for Dumps {
    fn begin_frame(&mut self, number: u64) {
        if let Some(wave) = &mut self.wave {
            wave.begin_frame(number);
        }
    }

    fn record_until(&mut self, back_end: &mut dyn BackEnd, time_ps: u64) -> Result<(), Error> {
        if let Some(due_ps) = self.due_ps.take_if(|due_ps| *due_ps <= time_ps) {
            self.pass_on(back_end, due_ps)?;
            let engine = back_end.as_engine().expect("dumps are refused on any other");
            let taken = self.wanted.iter().map(|(dump, _)| dump.take(engine));
            self.taken = taken.collect::<Result<_, _>>()?;
        }
        self.pass_on(back_end, time_ps)
    }

    fn finish(self: Box<Self>) -> Result<(), Error> {
        // One file that fails does not cost the others.
        let files = self.wanted.iter().zip(&self.taken);
        let written = files.map(|((_, file), bytes)| dino_files::write_whole(file, bytes));
        let written: Vec<_> = written.collect();
        self.wave.map_or(Ok(()), Recorder::finish)?;
        Ok(written.into_iter().collect::<Result<(), _>>()?)
    }
}

fn dump_of(what: &str, file: &Path, design: &VideoDesign) -> Result<Dump, InputError> {
    let is_png = file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png"));
    let all = design.netlist().map(|netlist| netlist.memories).unwrap_or_default();
    let memories = || all.iter().map(|memory| &memory.path).filter(|path| !path.contains('$'));
    let refuse = |why: &str| Err(InputError::new(why).in_file(file));
    match (
        memories().any(|path| path == what),
        what,
        design.pages.as_ref().filter(|_| !design.has_own_verilog()),
    ) {
        (true, ..) if is_png => refuse("a memory is written as text; end this name in .mem"),
        (true, ..) => Ok(Dump::Memory(what.into())),
        (_, "back" | "front", None) => Err(InputError::new(format!(
            "{} has no framebuffer pages to show; --dump takes any memory that `signals` lists",
            design.name()
        ))),
        (_, "back" | "front", _) if !is_png => refuse("a page is a picture; end this name in .png"),
        (_, "back" | "front", Some(pages)) => {
            Ok(Dump::Page { pages: pages.clone(), is_front: what == "front" })
        }
        _ => {
            let pages = design.pages.as_ref().map(|_| ["back", "front"].map(String::from));
            Err(debug::nothing_called("memory", what, memories().chain(pages.iter().flatten())))
        }
    }
}
