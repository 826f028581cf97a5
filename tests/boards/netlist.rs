//! A top level as Yosys reads it: an account of its names that owes nothing to dino's writers.

use crate::support::Project;
use serde_json::Value;
use std::collections::{BTreeSet, HashMap};

pub struct Netlist(Value);

impl Netlist {
    /// Elaborates the top level, and fails on any latch, logic loop or undriven wire.
    pub fn of(project: &Project) -> Self {
        project.add("vendor_parts.v");
        let script = "read_verilog -sv -lib vendor_parts.v; hierarchy -check -top dino_top; \
                      proc -norom; rename -wire -suffix _reg t:$dff; flatten; opt_clean; \
                      check -assert; select -assert-none t:$*latch*; delete t:$meminit*; \
                      write_json netlist.json";
        project.yosys("dino_top.f", script);
        Self(project.read_json("netlist.json")["modules"]["dino_top"].take())
    }

    /// Each bit of each port, as `jump` or `red[3]`.
    pub fn pins(&self) -> BTreeSet<String> {
        let bits = |(name, port): (&String, &Value)| match bits(&port["bits"]).count() {
            1 => vec![name.clone()],
            width => (0..width).map(|bit| format!("{name}[{bit}]")).collect(),
        };
        entries(&self.0["ports"]).flat_map(bits).collect()
    }

    pub fn is_input(&self, pin: &str) -> bool {
        self.0["ports"][pin.split('[').next().unwrap()]["direction"] == "input"
    }

    /// Each register as Vivado names it: `core/painter/column_reg`.
    pub fn registers(&self) -> BTreeSet<String> {
        let registers = self.cells().filter(|(_, cell)| cell["type"] == "$dff");
        registers.map(|(name, _)| name.replace('.', "/")).collect()
    }

    /// Each port of each cell: `clocks/pll/CLKOUT0`.
    pub fn cell_pins(&self) -> BTreeSet<String> {
        let pins = self.cells().flat_map(|(name, cell)| {
            entries(&cell["connections"])
                .map(|(port, _)| format!("{}/{port}", name.replace('.', "/")))
        });
        pins.collect()
    }

    pub fn memory_depths(&self) -> Vec<u64> {
        entries(&self.0["memories"]).map(|(_, memory)| memory["size"].as_u64().unwrap()).collect()
    }

    /// The clocked cells that take a value, through any logic, from a register of another clock.
    pub fn crossings(&self) -> BTreeSet<String> {
        let drivers: HashMap<u64, &Value> = self
            .cells()
            .flat_map(|(_, cell)| wires(cell, "output").into_iter().map(move |wire| (wire, cell)))
            .collect();
        let crosses = |cell: &Value| {
            let Some(clock) = clock_of(cell) else { return false };
            let (mut pending, mut seen) = (wires(cell, "input"), BTreeSet::from([clock]));
            while let Some(wire) = pending.pop() {
                let Some(driver) = drivers.get(&wire).filter(|_| seen.insert(wire)) else {
                    continue;
                };
                match clock_of(driver) {
                    Some(other) if other != clock => return true,
                    Some(_) => {}
                    None => pending.extend(wires(driver, "input")),
                }
            }
            false
        };
        self.cells()
            .filter(|(_, cell)| crosses(cell))
            .map(|(name, _)| name.replace('.', "/"))
            .collect()
    }

    fn cells(&self) -> impl Iterator<Item = (&String, &Value)> {
        entries(&self.0["cells"])
    }
}

fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

fn bits(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().into_iter().flatten()
}

/// The wires on a cell's inputs or outputs. Constants are strings, and are left out.
fn wires(cell: &Value, direction: &str) -> Vec<u64> {
    let ports = entries(&cell["connections"]);
    let ports = ports.filter(|(port, _)| cell["port_directions"][port] == direction);
    ports.flat_map(|(_, wires)| bits(wires).filter_map(Value::as_u64)).collect()
}

fn clock_of(cell: &Value) -> Option<u64> {
    cell["connections"]["CLK"][0].as_u64()
}
