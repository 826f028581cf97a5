//! The sets of tools: the files that each reads, how it is run, and what it reports.

pub(crate) mod nextpnr;
pub(crate) mod own;
pub(crate) mod quartus;
pub(crate) mod vivado;

use crate::board::Loader;
use crate::board::port::TopPort;
use crate::board::role::Role;
use crate::clocks::megahertz;
use crate::tools::{OUTPUT, Report, Step, Tool};
use crate::{Board, Clocks};
use std::io;
use std::path::Path;

/// The top level's module.
pub(crate) const TOP: &str = "dino_top";

const LOADING: &str = "Loading the board";

const OPEN_FPGA_LOADER: Tool = Tool {
    names: &["openFPGALoader"],
    remedy: "install it with `apt install openfpgaloader` or `brew install openfpgaloader`, or \
             install the OSS CAD Suite",
};

/// openFPGALoader's names for a USB-Blaster II, and for the boards that have one.
const WITH_A_BLASTER_II: [&str; 4] = ["usb-blasterII", "de1Soc", "de0nanoSoc", "de10nano"];

/// What a project is made of, as far as its tools need to know.
pub(crate) struct Target<'a> {
    pub board: &'a Board,
    pub clocks: &'a Clocks,
    /// The board's ports that this circuit uses.
    pub ports: Vec<&'a TopPort>,
    /// Each with whether it is SystemVerilog.
    pub verilog_files: Vec<(&'a str, bool)>,
    /// Whether anything runs on the PLL's game clock. A pattern must not match nothing.
    pub has_game_clock: bool,
    pub memory_files: Vec<&'a str>,
    /// The files that configure Vivado's cores.
    pub cores: &'a [String],
    /// The lowering has checked that. Of a person's Verilog it is not known.
    pub are_inputs_synchronized: bool,
    /// Whether any register is called `cdc_word`. A pattern must not match nothing.
    pub has_word_crossings: bool,
}

/// One set of tools.
pub(crate) struct Flow {
    pub name: &'static str,
    /// Its constraints and scripts, by file name.
    pub files: fn(&Target) -> Vec<(&'static str, String)>,
    /// The command that builds a project without dino. It is empty if there is none.
    pub command: &'static str,
    /// The programs that dino runs to do the same.
    pub steps: fn(&Board) -> Vec<Step>,
    /// The file for openFPGALoader, from the project's folder.
    pub bitstream: &'static str,
    /// The run of the vendor's own programmer that configures the FPGA.
    pub load_step: fn(&Board) -> Option<Step>,
    /// What the tools leave beside the project's files, as lines of a `.gitignore`.
    pub litter: &'static [&'static str],
    /// The README's sections on these tools: their versions, their windows and their warnings.
    pub guide: fn(&Target) -> String,
    /// How to have the board start the game by itself, as a sentence for the project's README.
    pub keeping: &'static str,
    /// The reports that a run leaves, from the project's folder.
    pub report_files: &'static [&'static str],
    /// Reads the texts of those. `None` if they are not as expected.
    pub parse_report: fn(&[String]) -> Option<Report>,
}

impl Flow {
    /// Tools that make nothing. Each flow gives what it has beyond that.
    pub const NONE: Self = Self {
        name: "",
        files: |_| Vec::new(),
        command: "",
        steps: |_| Vec::new(),
        bitstream: "",
        load_step: |_| None,
        litter: &[],
        guide: |_| String::new(),
        keeping: "To keep it, give openFPGALoader `-f` as well.",
        report_files: &[],
        parse_report: |_| None,
    };

    pub fn read_report(&self, project: &Path) -> io::Result<Report> {
        let read = |name: &&str| dino_files::read_text(&project.join(name), 64 << 20);
        let texts: Result<Vec<_>, _> = self.report_files.iter().map(read).collect();
        (self.parse_report)(&texts.map_err(io::Error::other)?).ok_or_else(|| {
            let names = self.report_files.join(" and ");
            io::Error::other(format!("found no timing figures in {names}"))
        })
    }

    pub fn git_ignore(&self) -> String {
        let litter = lines(self.litter, |it| it.to_string());
        format!("# What the tools make.\n{OUTPUT}.old-*/\n{OUTPUT}/\n{litter}")
    }

    /// The run of openFPGALoader that configures the FPGA, if the board file says how to reach it.
    ///
    /// `firmware` is the file that a USB-Blaster II must be given first, if that is known.
    pub fn flash_step(&self, board: &Board, firmware: Option<&str>) -> Option<Step> {
        let (option, name) = match board.loader.as_ref()? {
            Loader::Board(name) => ("--board", name),
            Loader::Cable(name) => ("--cable", name),
        };
        let mut arguments = vec![option, name];
        if let Some(firmware) = firmware
            && WITH_A_BLASTER_II.contains(&&**name)
        {
            arguments.extend(["--probe-firmware", firmware]);
        }
        arguments.push(self.bitstream);
        let step = Step::new(LOADING, OPEN_FPGA_LOADER, arguments).failing_on_any_error();
        (!self.command.is_empty()).then_some(step)
    }
}

impl Target<'_> {
    /// What the user has to do, if the PLL is theirs to supply.
    pub fn own_pll(&self) -> Option<String> {
        let [pixel, game] = [self.clocks.pixel_hz(), self.clocks.game_hz()].map(megahertz);
        self.board.family().is_generic().then(|| {
            format!("put a PLL in board_clocks.v that makes {pixel} for the pixels and {game} for the game")
        })
    }

    /// The patterns of the ports that have a wanted role, for `get_ports`.
    fn patterns(&self, is_wanted: impl Fn(Role) -> bool) -> String {
        let ports = self.ports.iter().filter(|port| is_wanted(port.role));
        ports.map(|port| port.pattern()).collect::<Vec<_>>().join(" ")
    }

    /// The line that frees the inputs from timing, if there are any but the clock.
    fn without_deadline(&self) -> String {
        let inputs = self.patterns(|role| role.is_input() && role != Role::Clock);
        if !self.are_inputs_synchronized {
            return "# Nothing is said of the inputs: the design may not pass them through synchronizers.\n".into();
        } else if inputs.is_empty() {
            return String::new();
        }
        format!(
            "# Inputs are synchronized, so they have no deadline.\nset_false_path -from [get_ports {{{inputs}}}]\n"
        )
    }

    /// Each port's lines, under a comment that says what it is for.
    pub fn per_port(&self, lines_of: impl Fn(&TopPort) -> String) -> String {
        let paragraph = |port: &&TopPort| format!("\n# {}\n{}", port.purpose, lines_of(port));
        self.ports.iter().map(paragraph).collect()
    }
}

/// How Vivado and Yosys both read a source.
fn read_verilog(&(file, is_system_verilog): &(&str, bool)) -> String {
    format!("read_verilog {}{file}", if is_system_verilog { "-sv " } else { "" })
}

/// One line for each item.
pub(crate) fn lines<T>(
    items: impl IntoIterator<Item = T>,
    line_of: impl Fn(T) -> String,
) -> String {
    items.into_iter().map(|item| line_of(item) + "\n").collect()
}
