//! The source of each block, and the signal that each name in it stands for.
//!
//! A netlist has few of those: no parameters, no next values, and of a `let mut` only the last. So
//! the design is flattened twice more, as its Verilog is written and with a probe on each name of its
//! Rust, and what those have is added to the netlist as signals that feed nothing.

mod additions;
mod rust;
mod verilog;
mod verilog_tokens;

pub use verilog::of_verilog;

use crate::Error;
use crate::flat::{Netlist, flatten};
use crate::ir::Module;
use additions::Additions;
use std::collections::HashSet;
use std::ops::Range;

/// A file of source, as one instance has it.
#[derive(Clone, Debug)]
pub struct Listing {
    /// All of it.
    pub text: String,
    /// In order. None overlaps another.
    pub mentions: Vec<Mention>,
    /// The line on which the logic starts, counting from 1.
    pub logic_line: usize,
}

/// A name that stands for some signals.
#[derive(Clone, Debug)]
pub struct Mention {
    /// Where it is in the text.
    pub bytes: Range<usize>,
    /// A struct has one for each field, and a name in a loop one for each pass.
    pub values: Vec<Value>,
}

/// One of the signals that a name stands for.
#[derive(Clone, Debug)]
pub struct Value {
    /// What tells it from the name's others, such as `x` or `#2`. A name's only value has none.
    pub label: String,
    /// The signal's path in the netlist.
    pub path: String,
}

/// A block where it stands in the hierarchy.
#[derive(Clone, Debug)]
pub struct Block {
    /// The top's is empty.
    pub path: String,
    /// Its name in the Verilog.
    pub module: String,
    /// The files of its Rust, if it has any.
    pub rust: Vec<Listing>,
    /// Its module.
    pub verilog: Listing,
}

/// An instance's path, and the index of its module.
pub(crate) type Place = (String, usize);

/// Every block, each before its children, and a netlist that has all the signals that they name.
/// `probed` is the same design as `modules`, lowered with probes.
pub(crate) fn of_design(
    modules: &[Module],
    probed: &[Module],
) -> Result<(Vec<Block>, Netlist), Error> {
    let written = crate::verilog::as_written(modules);
    let (as_written, with_probes) = (flatten(&written.modules, true)?, flatten(probed, true)?);
    let mut netlist = flatten(modules, true)?;

    let (mut blocks, ports) = (Vec::new(), ports(modules));
    let mut additions = Additions::new(&mut netlist, &as_written, &ports);
    for (path, index) in places(modules) {
        let module = written.names[index].clone();
        let mut verilog = of_verilog(&written.texts[&format!("{module}.v")], &path, &as_written);
        for value in verilog.mentions.iter_mut().flat_map(|mention| &mut mention.values) {
            value.path = additions.add_wire(&value.path).expect("it reads the same registers");
        }
        blocks.push(Block { path, module, rust: Vec::new(), verilog });
    }
    let mut additions = Additions::new(&mut netlist, &with_probes, &ports);
    for (block, (_, index)) in blocks.iter_mut().zip(places(probed)) {
        block.rust = rust::listings(&probed[index], &block.path, &mut additions);
    }
    Ok((blocks, netlist))
}

/// Every block, each before its children.
pub(crate) fn places(modules: &[Module]) -> Vec<Place> {
    let (mut all, mut pending) = (Vec::new(), vec![(String::new(), modules.len() - 1)]);
    while let Some((path, index)) = pending.pop() {
        let children = modules[index].instances.iter().rev();
        pending.extend(children.map(|child| (inside(&path, &child.name), child.module)));
        all.push((path, index));
    }
    all
}

/// The path of every port of every block.
fn ports(modules: &[Module]) -> HashSet<String> {
    let mut paths = HashSet::new();
    for (path, index) in places(modules) {
        let ports = modules[index].signals.iter().filter(|signal| signal.direction().is_some());
        paths.extend(ports.map(|port| inside(&path, &port.name)));
    }
    paths
}

/// The path of something in the instance at `path`.
fn inside(path: &str, name: &str) -> String {
    if path.is_empty() { name.into() } else { format!("{path}.{name}") }
}
