//! What the designer calls each net.

use super::json::{Bit, ByNet, Module};
use super::logic::{Logic, WORD_BITS};
use dino_netlist::flat::{Meaning, NamedSignal};
use std::collections::HashSet;

pub struct Names<'a> {
    module: &'a Module,
    of_nets: ByNet<&'a String>,
    /// The nets that power up high.
    first_ones: HashSet<Bit>,
}

impl<'a> Names<'a> {
    pub fn of(module: &'a Module) -> Self {
        let (mut of_nets, mut first_ones) = (ByNet::<&String>::new(), HashSet::new());
        // Where a register's own name is lost, it was most often the deepest.
        let rank = |name: &str| {
            let is_register = !module.netnames[name].attributes.is_register.is_empty();
            (!name.contains('$'), is_register, name.matches('.').count())
        };
        for (name, wire) in &module.netnames {
            let levels = wire.attributes.init.chars().rev().zip(&wire.bits);
            first_ones.extend(levels.filter(|(level, _)| *level == '1').map(|(_, &net)| net));
            for &net in &wire.bits {
                if of_nets.get(net).is_none_or(|known| rank(name) > rank(known)) {
                    of_nets.set(net, name);
                }
            }
        }
        Self { module, of_nets, first_ones }
    }

    pub fn of_net(&self, net: Bit) -> &'a str {
        self.of_nets.get(net).map_or("", String::as_str)
    }

    pub fn first_value(&self, nets: &[Bit]) -> u64 {
        nets.iter()
            .rev()
            .fold(0, |value, net| value << 1 | u64::from(self.first_ones.contains(net)))
    }

    /// A block's own come before its children's. One of over 64 bits comes in parts, as `grid[127:64]`.
    pub fn signals(&self, logic: &mut Logic) -> Vec<NamedSignal> {
        let mut wires =
            Vec::from_iter(self.module.netnames.iter().filter(|(name, _)| !name.contains('$')));
        wires.sort_by_key(|(name, _)| name.rsplit_once('.').map(|(block, _)| block));
        let mut signals = Vec::new();
        for (name, wire) in wires {
            for (nets, low) in wire.bits.chunks(WORD_BITS).zip((wire.offset..).step_by(WORD_BITS)) {
                let is_whole = nets.len() == wire.bits.len();
                let path = if is_whole {
                    name.clone()
                } else {
                    format!("{name}[{}:{low}]", low + nets.len() as i64 - 1)
                };
                let meaning =
                    if wire.signed == 1 && is_whole { Meaning::Signed } else { Meaning::Unsigned };
                let rust_path = path.replace('[', ".").replace(']', "");
                signals.push(NamedSignal { path, rust_path, node: logic.read(nets), meaning });
            }
        }
        signals
    }
}
