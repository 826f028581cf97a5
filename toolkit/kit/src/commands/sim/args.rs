use crate::VerilogFlags;
use clap::{ValueEnum, value_parser};
use dino_engine::Script;
use dino_files::InputError;
use std::ops::Range;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// How many frames to run [default: the script's or recording's length and two seconds more, or else 600]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = value_parser!(u64).range(1..=Script::MAX_FRAMES))]
    pub frames: Option<u64>,
    /// Press buttons as this file says: one press a line, such as `10 jump 12`
    #[arg(long, value_name = "FILE")]
    pub script: Option<PathBuf>,
    /// The number on the seed switches [default: the script's, or 0]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<u64>,

    /// The folder for frame-00042.png and the rest; an earlier run's frames there are removed
    #[arg(long, value_name = "DIR", default_value = "out", help_heading = "Output")]
    pub out: PathBuf,
    /// Keep only each Kth frame as an image
    #[arg(long, value_name = "K", default_value_t = 1, allow_negative_numbers = true, help_heading = "Output", value_parser = value_parser!(u64).range(1..=Script::MAX_FRAMES))]
    pub every: u64,
    /// Write no frames
    #[arg(long, help_heading = "Output")]
    pub no_images: bool,
    /// Write a CSV row for each frame, of what the design logs
    #[arg(long, value_name = "FILE.csv", help_heading = "Output")]
    pub log: Option<PathBuf>,
    /// Write an animation that plays at the true speed
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub gif: Option<PathBuf>,
    /// Keep only the playfield in the animation
    #[arg(long, visible_alias = "gif-crop", requires = "gif", help_heading = "Output")]
    pub crop: bool,
    /// Write what the buzzer plays
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub wav: Option<PathBuf>,
    /// Write a waveform, for GTKWave or Surfer
    #[arg(long, value_name = "FILE.fst|.vcd", help_heading = "Output")]
    pub wave: Option<PathBuf>,
    /// The frames in the waveform: from A up to but not including B [default: 0..1]
    #[arg(long, value_name = "A..B", requires = "wave", value_parser = frame_range, help_heading = "Output")]
    pub wave_frames: Option<Range<u64>>,
    /// The signals or blocks in the waveform, such as `de,game.director,*.dino.*` [default: all]
    #[arg(
        long,
        value_name = "PATHS",
        requires = "wave",
        value_delimiter = ',',
        help_heading = "Output"
    )]
    pub wave_signals: Vec<String>,

    /// What runs the circuit [default: jit, or verilator with --verilog]
    #[arg(long, value_enum, ignore_case = true, help_heading = "Engine")]
    pub engine: Option<Engine>,
    /// Work out all logic at every edge: the same results, slowly
    #[arg(long, conflicts_with_all = ["verilog", "compare"], help_heading = "Engine")]
    pub no_skip: bool,
    /// Stop at the first `assert!` or `assume!` in a block that does not hold
    #[arg(long, conflicts_with_all = ["verilog", "engine"], help_heading = "Engine")]
    pub check: bool,
    /// Run Verilator and the Rust circuit together, and report the first clock and pin that differ
    #[arg(long, help_heading = "Engine")]
    pub compare: bool,

    #[command(flatten)]
    pub verilog: VerilogFlags,
}

impl Args {
    /// The text of the script, if there is one.
    pub fn read_script(&self) -> Result<Option<String>, InputError> {
        self.script.as_deref().map(Script::read_text).transpose()
    }

    /// All that is written but the frames.
    pub fn output_files(&self) -> impl Iterator<Item = &Path> {
        [&self.log, &self.gif, &self.wav, &self.wave].into_iter().filter_map(Option::as_deref)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Engine {
    /// The built-in engine, which compiles the circuit to machine code
    Jit,
    /// Verilator 5.006 or newer, on the generated Verilog
    Verilator,
}

/// `A..B`, `A..=B`, or just `A`.
fn frame_range(text: &str) -> Result<Range<u64>, String> {
    let number =
        |text: &str| text.trim().parse::<u64>().ok().filter(|&frame| frame <= Script::MAX_FRAMES);
    let (first, end) = match (text.split_once("..="), text.split_once("..")) {
        (Some((first, last)), _) => (first, number(last).map(|last| last + 1)),
        (None, Some((first, end))) => (first, number(end)),
        (None, None) => (text, number(text).map(|only| only + 1)),
    };
    let range = number(first).zip(end).map(|(first, end)| first..end);
    range
        .filter(|range| !range.is_empty())
        .ok_or_else(|| "write it as 20..22, which is frames 20 and 21".into())
}
