//! One unit to be proved, and the texts that put it to the tools.

use dino_netlist::Design;
use dino_netlist::check::{Input, Unit};
use dino_netlist::flat::{Meaning, Names, Netlist};
use std::path::PathBuf;

/// A larger memory is left out at first, and each read of it may give any value.
pub const SMALL_MEMORY_WORDS: usize = 256;

/// Makes each flip-flop's clock an input like any other: high at the steps that end with its edge.
pub const EDGES_AS_STEPS: &str = r"module \$_DFF_P_ (input C, input D, output Q);
    \$_FF_ _TECHMAP_REPLACE_ (.D(C ? D : Q), .Q(Q));
endmodule
";

pub struct Job<'a> {
    pub subject: Subject<'a>,
    pub unit: &'a Unit,
    /// Unlike that of any other job of its design.
    pub name: String,
    /// Where the design's Verilog and its jobs are left for the user.
    pub folder: PathBuf,
    /// The design's files, and their texts.
    pub files: &'a [(String, String)],
    pub harness: Harness,
}

/// What the unit is a part of.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    /// Yosys makes gates of its Verilog.
    Rust(&'a Design),
    /// A user's Verilog, as Yosys has read it.
    Netlist(&'a Netlist),
}

/// A module around the unit, which gives it its parameters and says which inputs are real.
pub struct Harness {
    pub module: String,
    /// Its name for the unit.
    pub instance: String,
    /// A wire that is high while each enum input has one of its variants' codes.
    pub has_real_codes: String,
}

impl Harness {
    pub fn new(unit: &Unit, design_units: &[Unit]) -> Self {
        let (mut modules, mut wires) = (Names::default(), Names::default());
        for other in design_units {
            modules.claim(&other.module);
        }
        for input in &unit.inputs {
            wires.claim(&input.name);
        }
        Self {
            module: modules.claim("harness"),
            instance: wires.claim("unit"),
            has_real_codes: wires.claim("has_real_codes"),
        }
    }

    fn verilog(&self, unit: &Unit) -> String {
        let Self { module, instance, has_real_codes } = self;
        let each = |write: fn(&Input) -> String| -> String {
            Vec::from_iter(unit.inputs.iter().map(write)).join(",")
        };
        let ports =
            each(|input| format!("\n    input wire [{}:0] {}", input.width - 1, input.name));
        let connections = each(|input| format!("\n        .{0}({0})", input.name));
        let values: Vec<String> =
            unit.parameters.iter().map(|(name, value)| format!(".{name}({value})")).collect();
        let values =
            if values.is_empty() { String::new() } else { format!("#({}) ", values.join(", ")) };
        let mut conditions = String::from("1'b1");
        for Input { name, width, meaning } in &unit.inputs {
            let codes = meaning.codes();
            if !codes.is_empty() {
                let tests = codes.iter().map(|code| format!("{name} == {width}'d{code}"));
                conditions += &format!(" && ({})", Vec::from_iter(tests).join(" || "));
            }
        }
        format!(
            "module {module} ({ports}\n);\n    \
                 {} {values}{instance} ({connections}\n    );\n    \
                 wire {has_real_codes} = {conditions};\n    \
                 always @* assume ({has_real_codes});\n\
             endmodule\n",
            unit.module
        )
    }
}

/// A unit's module and its parameters' values, as one word for [`Names`] to make legal.
pub fn wanted_name(unit: &Unit) -> String {
    let mut name = unit.module.clone();
    for (_, value) in &unit.parameters {
        let sign = if value.starts_with('-') { "minus" } else { "" };
        let digits = value.split_once("'sd").map_or(&**value, |(_, digits)| digits);
        name += &format!("_{sign}{}", digits.trim_start_matches('-'));
    }
    name
}

impl Job<'_> {
    pub fn clocks(&self) -> Vec<&Input> {
        self.unit.inputs.iter().filter(|input| input.meaning == Meaning::Clock).collect()
    }

    /// The harness's file: its name and its text.
    pub fn harness_file(&self) -> (String, String) {
        (format!("{}.v", self.harness.module), self.harness.verilog(self.unit))
    }

    /// The commands with which Yosys reads the unit.
    fn reading(&self) -> String {
        let names = self.files.iter().map(|(name, _)| &**name);
        let sources: Vec<&str> = names.filter(|name| name.ends_with(".v")).collect();
        format!(
            "read_verilog -formal -sv -defer -DCHECKS -D{} {} {harness}.v\n\
             hierarchy -check -top {harness}\n\
             proc -norom\n",
            self.unit.alone,
            sources.join(" "),
            harness = self.harness.module,
        )
    }

    /// A script for Yosys that writes the unit as gates, with each goal's wires as outputs, and
    /// without the memories whose paths are `left_out`.
    ///
    /// It optimizes nothing, since that would choose the values that power-up leaves open.
    pub fn script(&self, left_out: &[String], edges_file: &str, gates_file: &str) -> String {
        let unit = &self.harness.instance;
        let wires = self.unit.goals.iter().flat_map(|goal| &goal.wires);
        let outputs: String = wires.map(|wire| format!(" w:{unit}.{wire}")).collect();
        let cuts: String = left_out.iter().map(|it| format!("cutpoint c:{unit}.{it}\n")).collect();
        format!(
            "{}\
             chformal -remove\n\
             flatten\n\
             expose w:{}{outputs}\n\
             memory_collect\n\
             {cuts}\
             opt_clean\n\
             memory_map\n\
             techmap\n\
             techmap -map {edges_file}\n\
             techmap\n\
             setundef -undriven -anyseq\n\
             aigmap\n\
             opt_clean\n\
             write_aiger -ascii -symbols {gates_file}\n",
            self.reading(),
            self.harness.has_real_codes,
        )
    }

    /// The unit's assertions, and those of all that is inside it, as a job for SymbiYosys.
    pub fn for_symbiyosys(&self) -> String {
        let multiclock = if self.clocks().len() > 1 { "on" } else { "off" };
        let (harness_name, harness_text) = self.harness_file();
        let names: Vec<&str> = self.files.iter().map(|(name, _)| &**name).collect();
        format!(
            "[options]\nmode prove\nmulticlock {multiclock}\n\n\
             [engines]\nabc scorr; pdr\n\n\
             [script]\n{}\
             memory_collect\n\
             cutpoint t:$mem_v2 r:SIZE>{SMALL_MEMORY_WORDS} %i\n\
             prep\n\n\
             [files]\n{}\n\n\
             [file {harness_name}]\n{harness_text}",
            self.reading(),
            names.join("\n"),
        )
    }
}
