//! `signals`.

use crate::verilog_flags::{VerilogFlags, VerilogSource};
use crate::{console, debug};
use anyhow::Result;
use dino_netlist::Design;
use dino_netlist::flat::{FALLING, Meaning, Netlist};
use dino_rig::output::selects;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// A block's path, any part of a path, or a pattern such as `*.ball.*` [default: all]
    pattern: Option<String>,
    #[command(flatten)]
    pub verilog: VerilogFlags,
}

pub fn run(args: &Args, design: &Design) -> Result<()> {
    list(args, &design.flatten(true), Some(design))
}

/// A video design has its pins' names too.
pub fn run_on_verilog(args: &Args, source: &VerilogSource) -> Result<()> {
    match source.read_quietly().map(|(design, _)| design.netlist()) {
        Ok(Ok(netlist)) => list(args, &netlist, None),
        _ => list(args, &source.read_plain(false)?.1, None),
    }
}

/// Prints a line for each signal, clock and memory: its path, its shape and its comment.
fn list(args: &Args, netlist: &Netlist, design: Option<&Design>) -> Result<()> {
    let logged = design.map(Design::logged).unwrap_or_default();
    let clocks = netlist
        .clocks
        .iter()
        .filter(|name| !name.starts_with(FALLING))
        .map(|name| (name, "clock".into(), String::new()));
    let signals = netlist.signals.iter().map(|signal| {
        let width = netlist.graph.width(signal.node);
        let (shape, states) = match &signal.meaning {
            Meaning::Signed => (format!("{width} signed"), String::new()),
            Meaning::State { variants, .. } => {
                let names = Vec::from_iter(variants.iter().map(|(_, name)| name.as_str()));
                (format!("{width} state"), format!("One of {}.", names.join(", ")))
            }
            _ => (width.to_string(), String::new()),
        };
        (&signal.path, shape, states)
    });
    let memories = netlist.memories.iter().filter(|memory| !memory.path.contains('$'));
    let memories = memories.map(|it| (&it.path, format!("{} x {}", it.depth, it.width), "".into()));
    let all: Vec<(&String, String, String)> = clocks.chain(signals).chain(memories).collect();

    let pattern = args.pattern.as_deref().unwrap_or("*");
    let matching = |pattern: &str| {
        Vec::from_iter(all.iter().filter(|(path, ..)| selects(&netlist.name, pattern, path)))
    };
    let rows = Some(matching(pattern)).filter(|rows| !rows.is_empty());
    let rows = rows.unwrap_or_else(|| matching(&format!("*{}*", pattern.to_lowercase())));
    let Some(path_room) = rows.iter().map(|row| row.0.len()).max() else {
        return Err(debug::nothing_called("signal", pattern, all.iter().map(|row| row.0)).into());
    };
    let shape_room = rows.iter().map(|row| row.1.len()).max().unwrap_or(0);
    let line = |(path, shape, states): &(&String, String, String)| {
        let column = logged.iter().find(|it| it.path == **path);
        let column = column.map(|it| format!("Logged as {}.", it.name)).unwrap_or_default();
        let notes = [design.and_then(|it| it.comment(path)).unwrap_or_default(), states, &column];
        let words: Vec<_> = notes.iter().flat_map(|note| note.split_whitespace()).collect();
        format!("{path:path_room$}  {shape:shape_room$}  {}", words.join(" ")).trim_end().to_owned()
    };
    console::result(rows.into_iter().map(line).collect::<Vec<_>>().join("\n"))
}
