use crate::console;
use anyhow::Result;
use dino_boards::Board;
use std::path::PathBuf;

const HEADINGS: [&str; 5] = ["board", "FPGA", "tools", "mode", "checked"];
const LEGEND: &str = "\
No vendor tool or physical board has run these projects. Instead, with the default options:
  simulated  under Verilator, with a model of the PLL, the top level draws and jumps
  mapped     Yosys fits it into the part's block RAM
  bitstream  Yosys, nextpnr and ecppack build it, with timing met on every clock";

#[derive(clap::Args)]
#[command(after_help = "Example:\n  dino boards basys3 > my-board.toml")]
pub struct Args {
    /// Print this board's file, to start your own from
    #[arg(value_name = "NAME")]
    board: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    if let Some(name) = &args.board {
        return console::result(Board::find(name)?.text().trim_end());
    }
    let boards = Board::built_in();
    let mut rows = vec![HEADINGS];
    rows.extend(boards.iter().map(|board| {
        let checked = board.verified().unwrap_or_default();
        [board.name(), board.part(), board.tools(), board.default_mode().name, checked]
    }));
    let width_of = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
    for row in &rows {
        let cells = row.iter().enumerate();
        let cells = cells.map(|(column, cell)| format!("{cell:0$}  ", width_of(column)));
        console::result(cells.collect::<String>().trim_end())?;
    }
    console::result(format_args!("\n{LEGEND}"))
}
