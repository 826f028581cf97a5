//! Puts a module behind its pins, as its adapter's Verilog would. That spares a second run of Yosys.

use super::json::{Bit, Cell, Module, Wire};
use dino_video::{Link, Verilog};
use std::collections::HashMap;

pub fn behind_pins(mut module: Module, verilog: &Verilog) -> Module {
    let ports = std::mem::take(&mut module.ports);
    let nets = module.netnames.values().flat_map(|wire| &wire.bits);
    let mut wiring =
        Wiring { last_net: nets.filter_map(|net| net.number()).max().unwrap_or(1), module };
    for pin in &verilog.ports {
        let direction = if pin.is_input() { "input" } else { "output" }.into();
        let bits = (0..pin.width).map(|_| wiring.new_net()).collect();
        let signed = ports.get(&pin.name).map_or(0, |port| port.signed);
        wiring
            .module
            .ports
            .insert(pin.name.clone(), Wire { bits, direction, signed, ..Wire::default() });
    }
    // An input's net is replaced by its pin's, so that a clock stays a clock.
    let (mut replaced, mut is_blank) = (HashMap::new(), None);
    for Link { port, bit, pin, is_inverted } in &verilog.links {
        let own = ports[port].bits[*bit as usize];
        match pin {
            None => drop(replaced.insert(own, Bit::Constant(if *is_inverted { '1' } else { '0' }))),
            Some((pin, at)) if ports[port].direction == "input" => {
                let source = wiring.module.ports[pin].bits[*at as usize];
                replaced.insert(own, wiring.inverted_if(*is_inverted, source));
            }
            Some((pin, at)) => {
                let source = wiring.inverted_if(*is_inverted, own);
                match wiring.module.ports.get_mut(pin) {
                    Some(pin) => pin.bits[*at as usize] = source,
                    None => is_blank = Some(source),
                }
            }
        }
    }
    if let Some(is_blank) = is_blank {
        for colour in ["red", "green", "blue"] {
            let lit = wiring.module.ports[colour].bits.clone();
            let black = vec![Bit::Constant('0'); lit.len()];
            let shown = wiring.add_cell(
                "$mux",
                lit.len(),
                [("A", lit), ("B", black), ("S", vec![is_blank])],
            );
            wiring.module.ports.entry(colour.into()).and_modify(|pin| pin.bits = shown);
        }
    }
    let mut module = wiring.module;
    let wires = module.netnames.values_mut().chain(module.ports.values_mut());
    let pins = module.cells.values_mut().flat_map(|cell| &mut cell.connections.0);
    for net in wires.flat_map(|wire| &mut wire.bits).chain(pins.flat_map(|(_, nets)| nets)) {
        *net = replaced.get(net).copied().unwrap_or(*net);
    }
    for (name, pin) in module.ports.clone() {
        match module.netnames.get(&name) {
            Some(own) if own.bits == pin.bits => {}
            _ => {
                let own = module.netnames.insert(name.clone(), pin);
                module.netnames.extend(own.map(|own| (format!("inner.{name}"), own)));
            }
        }
    }
    module
}

struct Wiring {
    module: Module,
    last_net: u32,
}

impl Wiring {
    fn new_net(&mut self) -> Bit {
        self.last_net += 1;
        Bit::Net(self.last_net)
    }

    fn inverted_if(&mut self, is_inverted: bool, net: Bit) -> Bit {
        if is_inverted { self.add_cell("$not", 1, [("A", vec![net])])[0] } else { net }
    }

    /// Gives its output.
    fn add_cell<const N: usize>(
        &mut self,
        kind: &str,
        width: usize,
        inputs: [(&str, Vec<Bit>); N],
    ) -> Vec<Bit> {
        let (output, mut cell) =
            (Vec::from_iter((0..width).map(|_| self.new_net())), Cell::default());
        cell.kind = kind.into();
        let connections = inputs.into_iter().chain([("Y", output.clone())]);
        cell.connections.0.extend(connections.map(|(name, nets)| (name.into(), nets.into())));
        self.module.cells.insert(format!("$pins${}", self.last_net), cell);
        output
    }
}
