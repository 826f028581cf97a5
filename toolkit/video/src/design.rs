use crate::log::Column;
use crate::mode::VideoMode;
use crate::pages::Pages;
use crate::pin::Kind;
use crate::pins::Pins;
use crate::turns::Turns;
use crate::verilog::Verilog;
use dino_files::InputError;
use dino_netlist::Design;
use dino_netlist::flat::Netlist;
use std::borrow::Cow;
use std::ops::Range;
use std::path::PathBuf;

const USUAL_GAME_HZ: u64 = 33_333_333;

/// Why a design could not be made. The command line exits with 2 on it.
#[derive(Debug, thiserror::Error)]
pub enum DesignError {
    /// A setting, a file or a pin is wrong.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The lowering refused a block.
    #[error(transparent)]
    Refused(#[from] dino_netlist::Error),
}

/// A circuit that keeps the video contract, in Rust, in Verilog, or in both for comparison, and
/// what it tells the tools about itself.
#[derive(Clone, Debug)]
pub struct VideoDesign {
    pins: Pins,
    rust: Option<Design>,
    verilog: Option<Verilog>,
    mode: Option<VideoMode>,
    clocks_to_first_pixel: Option<u64>,
    /// The rate at which `game_clock` is simulated. It is 33.33 MHz at first.
    pub game_hz: u64,
    /// The lines of the screen that `--crop` keeps.
    pub playfield: Option<Range<u32>>,
    /// The path of its `blocks::video::Video`. With [exact timing](Self::with_exact_timing), a
    /// stand-in without that block then runs the frames of which nothing is written.
    pub painter: Option<&'static str>,
    /// Its framebuffers, for `--dump back` and the web page.
    pub pages: Option<Pages>,
    /// How its tick goes round its elements.
    pub turns: Option<Turns>,
    /// The script for a run that has nothing else to do.
    pub demonstration: Option<&'static str>,
    /// Its log's columns, if they are not [the usual ones](Self::columns).
    pub log: Option<Vec<Column>>,
    /// How to say what a run ended with, as in `"{state}, score {score}"`. With none, each column
    /// of the log is given.
    pub summary: Option<&'static str>,
    /// The files that it was made from, which no output may replace.
    pub files: Vec<PathBuf>,
}

impl VideoDesign {
    /// Reads a lowered block's ports and their `#[pin]` attributes.
    ///
    /// # Errors
    ///
    /// If a port of the contract is missing or misshapen, or an attribute means nothing.
    pub fn new(design: Design) -> Result<Self, InputError> {
        let pins = Pins::new(design.name(), &design.ports())?;
        Ok(Self { rust: Some(design), ..Self::of(pins) })
    }

    /// The same for a design in Verilog.
    ///
    /// # Errors
    ///
    /// As for [`Self::new`].
    pub fn in_verilog(verilog: Verilog) -> Result<Self, InputError> {
        Self::of(Pins::new(&verilog.name, &verilog.ports)?).edited(verilog)
    }

    fn of(pins: Pins) -> Self {
        Self {
            mode: pins.mode(),
            pins,
            rust: None,
            verilog: None,
            clocks_to_first_pixel: None,
            game_hz: USUAL_GAME_HZ,
            playfield: None,
            painter: None,
            pages: None,
            turns: None,
            demonstration: None,
            log: None,
            summary: None,
            files: Vec::new(),
        }
    }

    /// The same design as somebody has edited its Verilog. Ports that it had mean what they did.
    ///
    /// # Errors
    ///
    /// As for [`Self::new`].
    pub fn edited(mut self, mut verilog: Verilog) -> Result<Self, InputError> {
        let originals = self.rust.iter().flat_map(Design::ports).collect::<Vec<_>>();
        for port in &mut verilog.ports {
            if let Some(original) = originals.iter().find(|original| original.name == port.name) {
                (port.doc, port.tags) = (original.doc.clone(), original.tags.clone());
            }
        }
        self.files.extend_from_slice(&verilog.origins);
        let pins = Pins::new(&verilog.name, &verilog.ports)?;
        Ok(Self { pins, verilog: Some(verilog), ..self })
    }

    /// Promises exactly `mode`, with `de` rising this many pixel clocks after a reset ends.
    ///
    /// Such a design is not measured first, and any departure from the mode is an error.
    #[must_use]
    pub fn with_exact_timing(self, mode: VideoMode, clocks_to_first_pixel: u64) -> Self {
        Self { mode: Some(mode), clocks_to_first_pixel: Some(clocks_to_first_pixel), ..self }
    }

    /// What [`Self::with_exact_timing`] was given.
    pub fn exact_timing(&self) -> Option<(VideoMode, u64)> {
        self.mode.zip(self.clocks_to_first_pixel)
    }

    /// Takes back what was said of its mode, so that it is measured.
    #[must_use]
    pub fn unmeasured(self) -> Self {
        Self { mode: None, clocks_to_first_pixel: None, ..self }
    }

    /// The name of its top module.
    pub fn name(&self) -> &str {
        self.pins.design()
    }

    /// The mode that it is meant to make, if it says.
    pub fn mode(&self) -> Option<VideoMode> {
        self.mode
    }

    /// Its ports, and what each is for.
    pub fn pins(&self) -> &Pins {
        &self.pins
    }

    /// Its circuit, unless it is only in Verilog.
    pub fn rust(&self) -> Option<&Design> {
        self.rust.as_ref()
    }

    /// Puts in its circuit's place another form of it, with the same ports.
    pub fn replace_rust(&mut self, design: Design) {
        self.rust = Some(design);
    }

    /// Whether its Verilog is a person's, and not what the Rust gives.
    pub fn has_own_verilog(&self) -> bool {
        self.verilog.is_some()
    }

    /// That Verilog.
    pub fn own_verilog(&self) -> Option<&Verilog> {
        self.verilog.as_ref()
    }

    /// What the engine runs: that Verilog if it has any, and else its circuit.
    ///
    /// # Errors
    ///
    /// Why the engine cannot run that Verilog, as the end of a sentence.
    pub fn netlist(&self) -> Result<Netlist, String> {
        match (&self.verilog, &self.rust) {
            (Some(Verilog { netlist: Some(read), .. }), _) => Ok(Netlist::clone(&*read.clone()?)),
            (None, Some(rust)) => Ok(rust.flatten(true)),
            _ => Err("Yosys has not read it".into()),
        }
    }

    /// What its Verilog is held to when two simulators run it, for a message.
    pub fn what_the_engine_compares(&self) -> &'static str {
        if self.rust.is_some() { "the Rust circuit" } else { "Yosys's netlist" }
    }

    /// That Verilog, or else what the Rust gives.
    pub fn verilog(&self) -> Cow<'_, Verilog> {
        let generated = || Verilog::of(self.rust.as_ref().expect("it has one form or the other"));
        self.verilog.as_ref().map_or_else(|| Cow::Owned(generated()), Cow::Borrowed)
    }

    /// Its own [`log`](Self::log), or else each output that is not video or sound, and each signal
    /// that `#[log]` marks.
    pub fn columns(&self) -> Vec<Column> {
        if let Some(own) = &self.log {
            return own.clone();
        }
        let logged = self.rust().map(Design::logged).unwrap_or_default();
        let (netlist, mut columns) = (self.netlist().ok(), Vec::new());
        for pin in self.pins.all().iter().filter(|pin| !pin.is_input) {
            let is_logged = logged.iter().any(|signal| signal.path == pin.name);
            if !is_logged && ![Kind::Video, Kind::Sound].contains(&pin.kind) {
                let signal = netlist.as_ref().and_then(|it| it.signal(&pin.name));
                let shape = signal.map(|signal| (pin.width, signal.meaning.clone()));
                columns.push(Column::of_signal(&pin.name, &pin.name, shape));
            }
        }
        columns.extend(logged.into_iter().map(Column::from));
        columns
    }
}
