//! `generate`, and the first half of `build`.

mod testbench;
mod vectors;

use crate::console;
use crate::session;
use crate::verilog_flags::VerilogFlags;
use anyhow::Result;
use dino_boards::{Board, Clocks, Overwrite, Project, WriteError};
use dino_files::InputError;
use dino_netlist::Design;
use dino_rig::RigOptions;
use dino_video::{Verilog, VideoDesign, VideoMode};
use std::path::PathBuf;
use vectors::Stimulus;

/// How far a serial line's rate may be off.
const SERIAL_TOLERANCE_PERCENT: u64 = 2;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Write a whole project for this board: a name from `boards`, or a board file
    #[arg(long, value_name = "NAME|FILE")]
    board: Option<PathBuf>,
    #[command(flatten)]
    pub project: ProjectArgs,
}

impl Args {
    pub fn board(&self) -> Result<Option<Board>, InputError> {
        self.board.as_deref().map(Board::find).transpose()
    }
}

/// What `generate` and `build` have in common.
#[derive(clap::Args)]
pub struct ProjectArgs {
    /// The folder to write
    #[arg(long, value_name = "DIR", default_value = "build")]
    pub out: PathBuf,
    /// Go ahead if files that you have edited, or that dino did not write, are in the way; they are moved into old-1/
    #[arg(long)]
    force: bool,
    /// Add a self-checking testbench for any Verilog simulator
    #[arg(long, conflicts_with = "verilog")]
    testbench: bool,
    #[command(flatten)]
    pub verilog: VerilogFlags,
}

impl ProjectArgs {
    /// Writes a project for `board`, or the design alone, and prints what it is.
    /// `settings` is the text of those that it was made with, if it has any and they are known.
    pub fn write(
        &self,
        design: VideoDesign,
        board: Option<&Board>,
        settings: Option<String>,
    ) -> Result<()> {
        self.keep_clear_of(&design)?;
        // Edited Verilog may have been generated for any mode.
        let is_edited = design.has_own_verilog() && design.exact_timing().is_some();
        let design = if is_edited { design.unmeasured() } else { design };
        let clocks = match board {
            Some(board) => Some(Clocks::solve(board, mode_of(&design)?)?),
            None => None,
        };
        let mut project = match board.zip(clocks.as_ref()) {
            Some((board, clocks)) => Project::for_design(&design, board, clocks)?,
            None => Project::alone(&design.verilog()),
        };
        let caution = clocks.as_ref().and_then(Clocks::caution);
        for warning in caution.iter().chain(project.warnings()) {
            console::note(format_args!("warning: {warning}"));
        }
        if is_edited
            && settings.is_some()
            && let Some((board, clocks)) = board.zip(clocks.as_ref())
        {
            warn_of_another_game_clock(&design, board, clocks);
        }
        if self.testbench
            && let Some(circuit) = design.rust()
        {
            let mode = match &clocks {
                Some(clocks) => clocks.mode(),
                None => mode_of(&design)?,
            };
            let stimulus = Stimulus::of_two_frames(&design, mode);
            testbench::add_to(&mut project, circuit, &stimulus)?;
        }
        if let Some(text) = settings {
            project.add_file(&format!("{}.toml", design.name()), &text);
        }
        self.save(&project, clocks)
    }

    /// Writes a block that is no video design.
    pub fn write_plain(&self, block: &Design) -> Result<()> {
        let mut project = Project::alone(&Verilog::of(block));
        if self.testbench {
            testbench::add_to(&mut project, block, &Stimulus::random(block))?;
        }
        self.save(&project, None)
    }

    fn save(&self, project: &Project, clocks: Option<Clocks>) -> Result<()> {
        let overwrite = if self.force { Overwrite::Forced } else { Overwrite::OnlyOurs };
        project.write(&self.out, overwrite).map_err(|error| match error {
            WriteError::Refused(cause) => anyhow::Error::from(cause),
            other => other.into(),
        })?;

        if let Some(clocks) = clocks {
            console::result(format_args!("{}: {clocks}", clocks.mode().name))?;
        }
        if let Some(memory_use) = project.memory_use() {
            console::result(format_args!("memory: at most {memory_use}"))?;
        }
        let (count, folder) = (project.files().len(), self.out.display());
        console::result(format_args!("wrote {count} files to {folder}"))
    }

    /// A project's folder is ours to rewrite, so it must not be where the user's sources are.
    fn keep_clear_of(&self, design: &VideoDesign) -> Result<(), InputError> {
        let Ok(out) = self.out.canonicalize() else { return Ok(()) };
        let is_in_out =
            |file: &PathBuf| file.canonicalize().is_ok_and(|it| it.parent() == Some(&out));
        if design.has_own_verilog() && design.verilog().origins.iter().any(is_in_out) {
            let why = "the design is read from here; give --out another folder";
            return Err(InputError::new(why).in_file(&self.out));
        }
        Ok(())
    }
}

/// The timing that the design promises, or else what a monitor measures.
fn mode_of(design: &VideoDesign) -> Result<VideoMode> {
    if let Some((mode, _)) = design.exact_timing() {
        return Ok(mode);
    }
    let mut rig = session::start(design, RigOptions::default())?;
    rig.frame(&Default::default(), None)?;
    rig.take_notes().into_iter().for_each(console::note);
    let mut mode = rig.mode();
    // A design with a PLL of its own gets the clock that it expects.
    if let Some(verilog) = design.own_verilog()
        && let Some(made) = verilog.video_clock
    {
        mode.pixel_hz = (mode.pixel_hz as f64 / verilog.made_clocks[made].ratio).round() as u64;
    }
    Ok(mode)
}

/// A game plays the same at any rate that leaves it time, so this is no reason to refuse.
fn warn_of_another_game_clock(design: &VideoDesign, board: &Board, clocks: &Clocks) {
    let (board_hz, verilog_hz) = (clocks.game_hz(), design.game_hz);
    let is_off = board_hz.abs_diff(verilog_hz) * 100 > verilog_hz * SERIAL_TOLERANCE_PERCENT;
    if is_off && design.pins().named("game_clock").is_some() {
        console::note(format_args!(
            "warning: the Verilog is for a game clock of {verilog_hz} Hz, and {} makes {board_hz} Hz, \
             so sounds and serial lines will be off; edit what `generate --board` writes instead",
            board.name()
        ));
    }
}
