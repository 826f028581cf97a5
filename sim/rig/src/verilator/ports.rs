//! Learns a module's ports from the C++ header that Verilator writes for it. Its XML and its JSON
//! each exist in only some of the versions that we take.

use super::{cache, tool};
use crate::Error;
use dino_files::InputError;
use dino_netlist::{Direction, Port};
use dino_video::{OwnPort, Verilog};

pub fn of(verilog: &Verilog) -> Result<(Vec<OwnPort>, Vec<String>), Error> {
    let folder = tool::folder_of(verilog)?;
    let make =
        || tool::run(folder.path(), verilog, &["--prefix", "V", "--top-module", &verilog.top]);
    let header = cache::fetch_or_make(&folder.path().join("obj_dir/V.h"), verilog, "ports", make)?;
    let (mut ports, mut inouts) = (Vec::new(), Vec::new());
    for line in std::fs::read_to_string(header)?.lines().map(str::trim) {
        if line.starts_with("VL_IN") || line.starts_with("VL_OUT") {
            let (port, lowest) = port(line).ok_or_else(|| {
                let why =
                    "has a port that is an array, or has a strange name; make it a plain vector";
                InputError::new(format!("{} {why}: {line}", verilog.top))
            })?;
            match line.starts_with("VL_INOUT") {
                true => inouts.push(port.name),
                false => ports.push(OwnPort {
                    port,
                    lowest,
                    is_ascending: false,
                    is_used: true,
                    clocked_cells: None,
                    bits: Vec::new(),
                }),
            }
        }
    }
    Ok((ports, inouts))
}

/// Reads a line such as `VL_IN8(&name,7,0);`.
fn port(line: &str) -> Option<(Port, u32)> {
    let mut parts = line.split_once("(&")?.1.strip_suffix(");")?.split(',');
    // C++'s keywords get a prefix, and the second of two underscores is escaped.
    let name = parts.next()?.trim_start_matches("__SYM__").replace("___05F", "__");
    let (highest, lowest): (u32, u32) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
    let direction = if line.starts_with("VL_IN") { Direction::Input } else { Direction::Output };
    let port = Port::new(&name, direction, highest.abs_diff(lowest) + 1);
    dino_files::is_identifier(&name).then_some((port, lowest.min(highest)))
}
