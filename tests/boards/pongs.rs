//! The two Pongs' projects, held to the dino's checks.

use crate::constraints::{calls, check_every_pattern_matches, check_pins_match_ports};
use crate::lint::{icarus, slang, verilator};
use crate::netlist::Netlist;
use crate::pins::shows_as_simulated;
use crate::support::{Project, ULX3S, dino, succeed};
use std::process::Command;

#[derive(Clone, Copy, Debug)]
enum Pong {
    Rust,
    Verilog,
}

const PONGS: [Pong; 2] = [Pong::Rust, Pong::Verilog];

impl Pong {
    fn command(self, arguments: &str) -> Command {
        let checkout = env!("CARGO_MANIFEST_DIR");
        let mut command = if let Self::Rust = self { Command::new(env!("CARGO")) } else { dino() };
        match self {
            Self::Rust => {
                command.args(["run", "--quiet", "--example", "pong", "--manifest-path"]);
                command.arg(format!("{checkout}/Cargo.toml")).arg("--").args(arguments.split(' '))
            }
            Self::Verilog => {
                command.args(arguments.split(' ')).args(["--top", "pong", "--verilog"]);
                command.arg(format!("{checkout}/examples/pong-verilog"))
            }
        };
        command
    }

    fn project(self, board: &str) -> Project {
        Project::written_by(&mut self.command(&format!("generate --board {board}")))
    }
}

#[test]
#[ignore = "needs verilator, iverilog, pyslang, tclsh and yosys"]
fn each_elaborates_and_matches_its_constraints() {
    for (pong, board) in PONGS.into_iter().flat_map(|it| [(it, "basys3"), (it, "de10-lite")]) {
        let project = pong.project(board);
        verilator(&project);
        slang(&project);
        icarus(&project);
        let netlist = Netlist::of(&project);
        check_pins_match_ports(board, &project, &netlist);
        // The clock and the synchronizers. Only in Rust are the two buttons known to have theirs.
        let least = if let Pong::Rust = pong { 4 } else { 2 };
        let count = check_every_pattern_matches(board, &calls(&project), &netlist);
        assert!(count >= least, "{pong:?} on the {board}");
        assert!(netlist.crossings().iter().all(|it| it.contains("cdc_first")), "{pong:?}");
    }
}

#[test]
#[ignore = "needs verilator, tclsh and yosys"]
fn full_each_fits_a_board_with_two_buttons() {
    for pong in PONGS {
        let project = pong.project("tang-nano-9k");
        verilator(&project);
        check_pins_match_ports("tang-nano-9k", &project, &Netlist::of(&project));
    }
}

#[test]
#[ignore = "needs verilator"]
fn full_each_draws_its_simulated_frames_on_vga_pins() {
    each_draws("basys3", ".up(pressed)");
    each_draws("de10-lite", ".up_n(!pressed), .down_n(1'b1)");
}

#[test]
#[ignore = "needs verilator"]
fn full_each_draws_its_simulated_frames_over_dvi() {
    each_draws(ULX3S, ".up(pressed), .reset_n(1'b1)");
}

fn each_draws(board: &'static str, inputs: &'static str) {
    for pong in PONGS {
        let project = pong.project(board);
        project.write("script.txt", "0 up 9");
        succeed(
            pong.command("sim --frames 2 --script script.txt --out sim")
                .current_dir(&project.folder),
        );
        // Half way down frame 0. The Verilog shows a picture before its first vsync.
        let press_clock = if let Pong::Rust = pong { 210_000 } else { 630_000 };
        shows_as_simulated(&project, board, inputs, press_clock);
    }
}

#[test]
#[ignore = "needs verilator, yosys and nextpnr-ecp5"]
fn full_each_becomes_a_ulx3s_bitstream() {
    for pong in PONGS {
        let project = Project::written_by(&mut pong.command(&format!("build --board {ULX3S}")));
        assert!(project.folder.join("dino_output/dino.bit").metadata().unwrap().len() > 100_000);
    }
}
