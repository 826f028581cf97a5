use crate::choices::{Chosen, CircuitFlags};
use crate::console;
use anyhow::Result;
use dino_constraints::{Board, Clocks, Overwrite, Project, Testbench, WriteError};
use dino_files::InputError;
use dino_hdl::Circuit;
use dino_sim::{Button, Inputs, Options, Simulation};
use dino_sprites::{Art, Scale};
use std::path::PathBuf;

/// The waiting dino, and the first step of its jump.
const TESTBENCH_FRAMES: u64 = 2;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  dino generate --out build                 dino_core alone
  dino generate --board basys3 --out build  a whole project for a board")]
pub struct Args {
    /// Write a whole project for this board: a name from `dino boards`, or a board file
    #[arg(long, value_name = "NAME|FILE")]
    board: Option<PathBuf>,
    #[command(flatten)]
    project: ProjectArgs,
}

/// What `generate` and `build` have in common.
#[derive(clap::Args)]
pub struct ProjectArgs {
    /// The folder to write
    #[arg(long, value_name = "DIR", default_value = "build")]
    pub out: PathBuf,
    /// Replace files that you have edited, or that dino did not write
    #[arg(long)]
    force: bool,
    /// Add dino_core_tb.v, a self-checking testbench for any Verilog simulator
    #[arg(long)]
    testbench: bool,
    #[command(flatten)]
    circuit: CircuitFlags,
}

pub fn run(args: &Args) -> Result<()> {
    let board = args.board.as_deref().map(Board::find).transpose()?;
    args.project.write(board.as_ref())
}

impl ProjectArgs {
    /// Writes a project for `board`, or the core alone, and prints what it is.
    pub fn write(&self, board: Option<&Board>) -> Result<()> {
        let mut chosen = self.circuit.resolve(None)?;
        let clocks = board.map(|board| adopt_clocks(board, &mut chosen)).transpose()?;
        let circuit = chosen.circuit()?;
        let mut project = match board.zip(clocks.as_ref()) {
            Some((board, clocks)) => {
                board
                    .fit(circuit.design())
                    .map_err(|error| what_would_fit(error, board, &chosen))?;
                Project::for_board(circuit.design(), board, clocks)?
            }
            None => Project::for_core(circuit.design()),
        };
        if self.testbench {
            project.add_testbench(&testbench(&circuit)?);
        }
        let overwrite = if self.force { Overwrite::Forced } else { Overwrite::OnlyOurs };
        project.write(&self.out, overwrite).map_err(|error| match error {
            WriteError::Refused(cause) => anyhow::Error::from(cause),
            other => other.into(),
        })?;

        if let (Some(clocks), Some(memory_use)) = (clocks, project.memory_use()) {
            console::result(format_args!("{}: {clocks}", clocks.mode().name))?;
            console::result(format_args!("memory: at most {memory_use}"))?;
        }
        let (count, folder) = (project.files().len(), self.out.display());
        console::result(format_args!("wrote {count} files to {folder}"))
    }
}

/// Solves the board's PLL, and changes the settings to what it makes.
fn adopt_clocks(board: &Board, chosen: &mut Chosen) -> Result<Clocks> {
    let mode = if chosen.has("mode") { chosen.settings.mode } else { board.default_mode() };
    let clocks = Clocks::solve(board, mode)?;
    if chosen.has("game_clock_hz") && chosen.settings.game_clock_hz != clocks.game_hz() {
        console::note(format_args!(
            "warning: game_clock_hz is ignored, because the PLL of {} makes {} Hz",
            board.name(),
            clocks.game_hz()
        ));
    }
    if let Some(caution) = clocks.caution() {
        console::note(format_args!("warning: {caution}"));
    }
    (chosen.settings.mode, chosen.settings.game_clock_hz) = (mode, clocks.game_hz());
    Ok(clocks)
}

/// Adds a remedy that has been tried to the refusal of a circuit with too much memory.
fn what_would_fit(refusal: InputError, board: &Board, chosen: &Chosen) -> InputError {
    let fit = |art: &Art| board.fit(Circuit::new(&chosen.settings, art)?.design());
    let coarser = chosen.art.clone().at_scale(Scale::One);
    InputError::new(match (coarser.and_then(|art| fit(&art)), fit(&Art::builtin(Scale::One))) {
        (Ok(memory), _) => format!("{refusal}; use 1x art (--scale 1), which takes {memory}"),
        (_, Ok(memory)) => format!("{refusal}; use the built-in art, which takes {memory}"),
        (_, Err(least)) => {
            format!("{least}; that is with the smallest art, so only a larger FPGA will do")
        }
    })
}

/// A testbench that expects what the engine draws.
fn testbench(circuit: &Circuit) -> Result<Testbench> {
    let mut testbench = Testbench::new(circuit.settings());
    let mut simulation = Simulation::new(circuit, &Options::default())?;
    for _ in 0..TESTBENCH_FRAMES {
        let shot = simulation.frame(Inputs::default().with(Button::Jump, true))?;
        testbench.expect_frame(&shot.frame.to_rgb());
    }
    Ok(testbench)
}
