//! Runs a board's tools on a project that has been written.

mod report;
mod step;

pub use report::Report;
pub(crate) use report::{Timing, Usage};
pub(crate) use step::{Step, Tool};

use crate::board::Loader;
use crate::{Board, flow};
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{fmt, fs, io};
use step::ReadyStep;

const OPEN_FPGA_LOADER: Tool = Tool {
    names: &["openFPGALoader"],
    remedy: "install it with `apt install openfpgaloader` or `brew install openfpgaloader`, or \
             install the OSS CAD Suite",
};

/// What the tools are doing.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Progress<'a> {
    /// A tool has started, so the one before it has succeeded.
    Started {
        /// Such as "Placing and routing".
        activity: &'static str,
        /// The program's usual name.
        tool: &'static str,
    },
    /// The running tool printed this line.
    Printed(&'a str),
}

/// A tool is missing or failed. The message says what to install or where the log is.
#[derive(Clone, Debug)]
pub struct ToolError(String);

impl fmt::Display for ToolError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for ToolError {}

/// The programs that build one board's projects, found on PATH.
///
/// Each leaves its log, and all that it makes, in the project's `dino_output` folder.
#[derive(Clone, Debug)]
pub struct Builder {
    board: Board,
    steps: Vec<ReadyStep>,
}

impl Builder {
    /// Finds every tool, or says what to install.
    pub fn find(board: &Board) -> Result<Self, ToolError> {
        let (mut steps, mut missing) = (Vec::new(), Vec::new());
        for step in flow::of(board).steps(board) {
            match step.find() {
                Ok(step) => steps.push(step),
                Err(message) => missing.push(message),
            }
        }
        if !missing.is_empty() {
            return Err(ToolError(missing.join("\n")));
        }
        Ok(Self { board: board.clone(), steps })
    }

    /// Where [`Self::build`] leaves the bitstream.
    pub fn bitstream(&self, project: &Path) -> PathBuf {
        project.join(flow::of(&self.board).bitstream(&self.board))
    }

    /// Makes the bitstream. If timing is not met, that is an error and there is no bitstream.
    pub fn build(
        &self,
        project: &Path,
        mut progress: impl FnMut(Progress),
    ) -> Result<Report, ToolError> {
        let (flow, bitstream) = (flow::of(&self.board), self.bitstream(project));
        // What an earlier run left must not pass for the result of this one.
        remove(&bitstream)?;
        flow.report_files().iter().try_for_each(|name| remove(&project.join(name)))?;
        let ran = self.steps.iter().try_for_each(|step| step.run(project, &mut progress));
        let failure = match (ran, flow.read_report(project)) {
            (Ok(()), Ok(report)) if report.meets_timing() && bitstream.is_file() => {
                return Ok(report);
            }
            (_, Ok(report)) if !report.meets_timing() => format!(
                "timing is not met, so there is no bitstream; try a slower --mode, and see the \
                 logs in {}\n{}",
                project.join(flow::OUTPUT).display(),
                report.to_string().trim_end()
            ),
            (Err(ToolError(message)), _) => message,
            (Ok(()), Err(cause)) => format!("the tools ended, but with no timing report: {cause}"),
            (Ok(()), Ok(_)) => format!("the tools ended without making {}", bitstream.display()),
        };
        remove(&bitstream)?;
        Err(ToolError(failure))
    }
}

/// openFPGALoader, set up for one board.
#[derive(Clone, Debug)]
pub struct Flasher(ReadyStep);

impl Flasher {
    /// Finds openFPGALoader, or says what to install or to add to the board file.
    pub fn find(board: &Board) -> Result<Self, ToolError> {
        let step = flash_step(board).ok_or_else(|| {
            format!(
                "the file of {} does not say how to reach it; add loader = {{ board = \"NAME\" }} \
                 or {{ cable = \"NAME\" }}, with a name that openFPGALoader knows",
                board.name()
            )
        });
        step.and_then(Step::find).map(Self).map_err(ToolError)
    }

    /// Sends a built project's bitstream to the board.
    pub fn flash(
        &self,
        project: &Path,
        mut progress: impl FnMut(Progress),
    ) -> Result<(), ToolError> {
        self.0.run(project, &mut progress)
    }
}

pub(crate) fn flash_step(board: &Board) -> Option<Step> {
    let (option, name) = match board.loader.as_ref()? {
        Loader::Board(name) => ("--board", name),
        Loader::Cable(name) => ("--cable", name),
    };
    let bitstream = flow::of(board).bitstream(board);
    Some(Step::new("Loading the board", OPEN_FPGA_LOADER, [option, name, bitstream]))
}

fn remove(path: &Path) -> Result<(), ToolError> {
    match fs::remove_file(path) {
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
            Err(ToolError(format!("cannot remove {}: {cause}", path.display())))
        }
        _ => Ok(()),
    }
}
