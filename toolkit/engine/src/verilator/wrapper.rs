//! Writes the two files that fit `harness.cpp` to one design.

use crate::Error;
use crate::engine::{Setup, clock_named, node_named};
use dino_netlist::flat::Netlist;
use dino_netlist::{Design, Direction};

/// `harness.v`, which gives the design's ports and inner signals plain names, and `harness.h`.
pub fn write(
    design: &Design,
    netlist: &Netlist,
    setup: &Setup,
    probes: &[String],
) -> Result<[(&'static str, String); 2], Error> {
    let inputs: Vec<_> = netlist.words.iter().take_while(|word| word.clock.is_none()).collect();
    let clocks = 0..netlist.clocks.len();
    let mut ports: Vec<String> = clocks.clone().map(|i| format!("input wire clock{i}")).collect();
    let mut connections: Vec<String> =
        clocks.clone().map(|i| format!(".{}(clock{i})", netlist.clocks[i])).collect();
    let mut body = String::new();
    for (i, input) in inputs.iter().enumerate() {
        ports.push(format!("input wire [{}:0] input{i}", input.width - 1));
        connections.push(format!(".{}(input{i})", input.path));
    }
    let outputs: Vec<_> =
        design.ports().into_iter().filter(|port| port.direction == Direction::Output).collect();
    for (i, output) in outputs.iter().enumerate() {
        body += &format!("    wire [{}:0] output{i};\n", output.width - 1);
        connections.push(format!(".{}(output{i})", output.name));
    }
    let wire = |path: &String| match outputs.iter().position(|output| output.name == *path) {
        Some(i) => format!("output{i}"),
        None => format!("dut.{path}"),
    };
    let watches = setup.watches.iter().map(|(_, paths)| paths.as_slice());
    let groups: Vec<&[String]> = watches.chain(probes.chunks(1)).collect();
    for (i, paths) in groups.iter().enumerate() {
        let widths = paths.iter().map(|path| Ok(netlist.graph.width(node_named(netlist, path)?)));
        ports.push(format!("output wire [{}:0] seen{i}", widths.sum::<Result<u32, Error>>()? - 1));
        body += &format!(
            "    assign seen{i} = {{{}}};\n",
            paths.iter().rev().map(wire).collect::<Vec<_>>().join(", ")
        );
    }
    let (ports, connections) = (ports.join(",\n    "), connections.join(", "));
    let verilog = format!(
        "module harness (\n    {ports}\n);\n{body}    {} dut ({connections});\nendmodule\n",
        design.name()
    );

    let each =
        |count: usize, line: &dyn Fn(usize) -> String| (0..count).map(line).collect::<String>();
    let watch_clocks =
        setup.watches.iter().map(|(clock, _)| Ok(format!("{}, ", clock_named(netlist, clock)?)));
    let header = format!(
        "#include <cstdint>\n\
         constexpr unsigned CLOCKS = {}, WATCHES = {}, PROBES = {};\n\
         constexpr unsigned WATCH_CLOCK[] = {{{}0}};\n\
         inline unsigned high_clocks(Vharness& top) {{ return 0{}; }}\n\
         inline void drive_clocks(Vharness& top, unsigned high) {{{} }}\n\
         inline void drive_input(Vharness& top, std::uint64_t i, std::uint64_t value) {{{} }}\n\
         inline std::uint64_t watched(Vharness& top, unsigned i) {{{} return 0; }}\n",
        clocks.len(),
        setup.watches.len(),
        probes.len(),
        watch_clocks.collect::<Result<String, Error>>()?,
        each(clocks.len(), &|i| format!(" | top.clock{i} << {i}")),
        each(clocks.len(), &|i| format!(" top.clock{i} = high >> {i} & 1;")),
        each(inputs.len(), &|i| format!(" if (i == {i}) top.input{i} = value;")),
        each(groups.len(), &|i| format!(" if (i == {i}) return top.seen{i};")),
    );
    Ok([("harness.v", verilog), ("harness.h", header)])
}
