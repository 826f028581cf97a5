//! `--verilog`, and the flags that go with it.

use crate::console;
use anyhow::Result;
use dino_files::InputError;
use dino_netlist::flat::Netlist;
use dino_sources::{Found, Request};
use dino_video::{Verilog, VideoDesign};
use std::path::{Path, PathBuf};

const HEADING: &str = "Verilog";

#[derive(clap::Args, Default)]
pub struct VerilogFlags {
    /// Take the design from the Verilog or the project in this folder; of several, the earlier wins
    #[arg(long, value_name = "DIR", help_heading = HEADING)]
    verilog: Vec<PathBuf>,
    /// Its top module [default: the one that its project names, or that makes video]
    #[arg(long, value_name = "NAME", requires = "verilog", help_heading = HEADING)]
    top: Option<String>,
    /// What its ports mean, if dino guesses wrong [default: DIR/pins.toml, if it is there]
    #[arg(long, value_name = "FILE", requires = "verilog", help_heading = HEADING)]
    pins: Option<PathBuf>,
    /// Define a macro
    #[arg(long, value_name = "NAME[=VALUE]", requires = "verilog", help_heading = HEADING)]
    define: Vec<String>,
}

/// A module of a user's, which can be read again after an edit.
#[derive(Clone)]
pub struct VerilogSource {
    pub request: Request,
    pub top: String,
    /// The program's own design, if this is its Verilog.
    pub edited: Option<VideoDesign>,
}

impl VerilogFlags {
    /// `own` is the name of the program's own top module.
    pub fn source(&self, own: &str) -> Result<Option<VerilogSource>, InputError> {
        if self.verilog.is_empty() {
            return Ok(None);
        }
        let (places, defines) = (self.verilog.clone(), self.define.clone());
        let request = Request { places, top: self.top.clone(), pins: self.pins.clone(), defines };
        Ok(Some(VerilogSource { top: request.top_module(own)?, request, edited: None }))
    }
}

impl VerilogSource {
    pub fn folder(&self) -> &Path {
        &self.request.places[0]
    }

    /// Says what was guessed.
    pub fn read(&self) -> Result<VideoDesign> {
        let (design, notes) = self.read_quietly()?;
        notes.iter().for_each(|note| console::note(note.trim_end()));
        Ok(design)
    }

    pub fn read_quietly(&self) -> Result<(VideoDesign, Vec<String>)> {
        let Found { verilog, notes } = self.request.video_design(&self.top)?;
        match &self.edited {
            Some(own) => Ok((own.clone().edited(verilog)?, notes)),
            None => Ok((VideoDesign::in_verilog(verilog)?, notes)),
        }
    }

    /// Any module, with its ports as they are.
    pub fn read_plain(&self, is_for_proof: bool) -> Result<(Verilog, Netlist), InputError> {
        self.request.plain_netlist(&self.top, is_for_proof)
    }
}
