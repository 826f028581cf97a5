use crate::verilog_flags::VerilogFlags;
use clap::{ValueEnum, value_parser};
use dino_rig::Script;
use dino_rig::output::BusyWave;
use std::ops::Range;
use std::path::PathBuf;

const DEBUGGING: &str = "Debugging";

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// How many frames to run [default: the script's or recording's length and two seconds more, or else 600, or 10,000 with --until]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = value_parser!(u64).range(1..=Script::MAX_FRAMES))]
    pub frames: Option<u64>,
    /// Press buttons as this file says: one press a line, such as `10 jump 12`
    #[arg(long, value_name = "FILE")]
    pub script: Option<PathBuf>,
    /// The number on the seed switches [default: the script's, or 0]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<u64>,

    /// The folder for frame-00042.png and the rest; an earlier run's frames there are removed, unless you have changed them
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
    #[arg(long, requires = "gif", help_heading = "Output")]
    pub crop: bool,
    /// Write what the buzzer plays
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub wav: Option<PathBuf>,
    /// Write a waveform, for GTKWave or Surfer
    #[arg(long, value_name = "FILE.fst|.vcd", help_heading = "Output")]
    pub wave: Option<PathBuf>,
    /// The frames in the waveform: from A up to but not including B [default: the first of the outputs, or all of them with --last or --wave-busy]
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
    /// Keep only the clocks in which the game works, or in which this signal is not 0
    #[arg(long, value_name = "PATH", requires = "wave", help_heading = "Output")]
    pub wave_busy: Option<Option<String>>,

    /// Stop at the first frame in which this holds, such as "state == crashed && score > 100"
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true, help_heading = DEBUGGING)]
    pub until: Option<String>,
    /// Begin the outputs, and --until, at this frame; --frames still counts from 0
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true, help_heading = DEBUGGING, value_parser = value_parser!(u64).range(..Script::MAX_FRAMES))]
    pub start_frame: u64,
    /// Write only the last K frames, up to and with the one that the run stops at
    #[arg(long, value_name = "K", allow_negative_numbers = true, help_heading = DEBUGGING, value_parser = value_parser!(u64).range(1..=Script::MAX_FRAMES))]
    pub last: Option<u64>,
    /// Add these signals or blocks to the log, and print them at the end
    #[arg(long, value_name = "PATHS", value_delimiter = ',', help_heading = DEBUGGING)]
    pub watch: Vec<String>,
    /// In the last frame, write a memory as text, or the page `back` or `front` as a PNG
    #[arg(long, value_name = "WHAT=FILE", value_parser = dump, help_heading = DEBUGGING)]
    pub dump: Vec<(String, PathBuf)>,
    /// The line of the screen at which to dump; those of the blanking above it are negative
    #[arg(long, value_name = "LINE", default_value_t = 0, requires = "dump", allow_negative_numbers = true, help_heading = DEBUGGING)]
    pub dump_line: i64,
    /// Run the painter even through frames of which nothing is written: the same results, slowly
    #[arg(long, help_heading = DEBUGGING)]
    pub no_bench: bool,

    /// What runs the circuit [default: jit, or verilator for Verilog that needs it]
    #[arg(long, value_enum, ignore_case = true, help_heading = "Engine")]
    pub engine: Option<Engine>,
    /// Work out all logic at every edge: the same results, slowly
    #[arg(long, conflicts_with = "compare", help_heading = "Engine")]
    pub no_skip: bool,
    /// Stop at the first `assert!` or `assume!` in a block that does not hold
    #[arg(long, conflicts_with = "engine", help_heading = "Engine")]
    pub check: bool,
    /// Run Verilator and the built-in engine together, and report the first clock and pin that differ
    #[arg(long, help_heading = "Engine")]
    pub compare: bool,

    /// After the run, list the signals that keep the built-in engine from skipping clocks
    #[arg(long, conflicts_with_all = ["no_skip", "compare", "engine"], help_heading = "Engine")]
    pub why_slow: bool,

    #[command(flatten)]
    pub verilog: VerilogFlags,
}

impl Args {
    /// All that is written but the frames.
    pub fn output_files(&self) -> Vec<PathBuf> {
        let view = self.wave_busy.as_ref().and(self.wave.as_deref()).map(BusyWave::view_of);
        let files = [&self.log, &self.gif, &self.wav, &self.wave, &view].into_iter().flatten();
        files.chain(self.dump.iter().map(|(_, file)| file)).cloned().collect()
    }

    /// Whether anything is written frame by frame.
    pub fn writes_frames(&self) -> bool {
        !self.no_images
            || [&self.log, &self.gif, &self.wav, &self.wave].into_iter().any(Option::is_some)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Engine {
    /// The built-in engine, which compiles the circuit to machine code
    Jit,
    /// Verilator 5.006 or newer, on the generated Verilog
    Verilator,
}

fn dump(text: &str) -> Result<(String, PathBuf), String> {
    let parts = text.split_once('=').filter(|(what, file)| !what.is_empty() && !file.is_empty());
    let (what, file) =
        parts.ok_or("write it as back=page.png, or as a memory's path, = and a file")?;
    Ok((what.trim().into(), file.into()))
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
