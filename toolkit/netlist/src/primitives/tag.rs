//! How a primitive introduces itself to the lowering: as a black box with a list of numbers.

use crate::ir::{Role, mask};
use rust_hdl_core::prelude::{BlackBox, Synth, Verilog, VerilogLiteral};

pub enum Tag {
    Register { role: Role, stored_bits: u32, initial: u64 },
    Ram,
    Rom(Vec<u64>),
}

impl Tag {
    pub fn write(&self) -> Verilog {
        let (name, numbers) = match self {
            Tag::Register { role, stored_bits, initial } => {
                ("dino register", &vec![*role as u64, u64::from(*stored_bits), *initial])
            }
            Tag::Ram => ("dino ram", &Vec::new()),
            Tag::Rom(words) => ("dino rom", words),
        };
        let code = numbers.iter().map(|number| format!("{number} ")).collect();
        Verilog::Blackbox(BlackBox { name: name.into(), code })
    }

    pub fn read(hdl: &Verilog) -> Option<Self> {
        let Verilog::Blackbox(BlackBox { name, code }) = hdl else { return None };
        let numbers: Vec<u64> = code.split_whitespace().flat_map(str::parse).collect();
        match (name.as_str(), numbers.as_slice()) {
            ("dino register", &[role, stored_bits, initial]) => {
                let role = *Role::ALL.get(role as usize)?;
                Some(Tag::Register { role, stored_bits: stored_bits as u32, initial })
            }
            ("dino ram", _) => Some(Tag::Ram),
            ("dino rom", _) => Some(Tag::Rom(numbers)),
            _ => None,
        }
    }
}

/// The width and value of a literal, whose fields rust-hdl keeps private.
pub fn literal_parts(literal: &VerilogLiteral) -> Option<(u32, i128)> {
    let text = format!("{literal:x}");
    let (width, digits) = text.split_once("'h")?;
    Some((width.parse().ok()?, i128::from_str_radix(digits, 16).ok()?))
}

/// The low 64 bits of a value. The lowering refuses wider types before it looks at values.
pub fn word_of<T: Synth>(value: T) -> u64 {
    literal_parts(&value.verilog())
        .map_or(0, |(_, word)| word as u64 & mask(T::BITS.min(64) as u32))
}
