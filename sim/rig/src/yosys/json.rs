//! What Yosys's `write_json` gives, as far as we read it.

use serde::Deserialize;
use std::collections::BTreeMap;

/// Why the engine cannot run a design. It ends a sentence, as in "it has a latch".
pub type Refusal = String;

#[derive(Deserialize)]
pub struct Design {
    pub modules: BTreeMap<String, Module>,
}

#[derive(Clone, Deserialize)]
pub struct Module {
    pub ports: BTreeMap<String, Wire>,
    pub cells: BTreeMap<String, Cell>,
    pub netnames: BTreeMap<String, Wire>,
}

#[derive(Clone, Deserialize, Default)]
#[serde(default)]
pub struct Wire {
    /// The lowest first, as everywhere.
    pub bits: Vec<Bit>,
    pub direction: String,
    pub offset: i64,
    pub signed: u8,
    /// It is 1 for a range such as `[0:3]`.
    pub upto: u8,
    pub attributes: Attributes,
}

/// Each is empty if it is not there.
#[derive(Clone, Deserialize, Default)]
#[serde(default)]
pub struct Attributes {
    /// Such as `top.v:12.5-12.9`, after those of the instances around it and a `|`.
    pub src: Box<str>,
    pub init: Box<str>,
    pub is_register: Box<str>,
    pub module: Box<str>,
    pub module_hdlname: Box<str>,
}

/// A map of a few entries. A large design has a quarter of a million, so they must be small.
#[derive(Clone, Deserialize, Default)]
#[serde(from = "BTreeMap<Box<str>, Value>", bound = "Value: Deserialize<'de>")]
pub struct Few<Value>(pub Vec<(Box<str>, Value)>);

impl<Value> From<BTreeMap<Box<str>, Value>> for Few<Value> {
    fn from(map: BTreeMap<Box<str>, Value>) -> Self {
        let mut entries = Vec::with_capacity(map.len());
        entries.extend(map);
        Self(entries)
    }
}

impl<Value> Few<Value> {
    fn get(&self, name: &str) -> Option<&Value> {
        self.0.iter().find(|(own, _)| **own == *name).map(|(_, value)| value)
    }
}

#[derive(Clone, Copy, Deserialize, Default, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum Way {
    #[default]
    Input,
    Output,
    Inout,
}

/// A net's number, or one of `0`, `1`, `x` and `z`.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[serde(untagged)]
pub enum Bit {
    Net(u32),
    Constant(char),
}

impl Bit {
    pub fn number(self) -> Option<u32> {
        if let Self::Net(number) = self { Some(number) } else { None }
    }
}

/// Something about each net. Yosys numbers them with no gaps, and there may be millions.
pub struct ByNet<Value>(Vec<Option<Value>>);

impl<Value: Copy> ByNet<Value> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    /// A constant has none.
    pub fn get(&self, net: Bit) -> Option<Value> {
        *self.0.get(net.number()? as usize)?
    }

    pub fn set(&mut self, net: Bit, value: Value) {
        let Some(number) = net.number().map(|it| it as usize) else { return };
        self.0.resize(self.0.len().max(number + 1), None);
        self.0[number] = Some(value);
    }
}

#[derive(Clone, Deserialize, Default)]
pub struct Cell {
    #[serde(rename = "type")]
    pub kind: String,
    parameters: Few<Box<str>>,
    #[serde(default)]
    pub port_directions: Few<Way>,
    pub connections: Few<Box<[Bit]>>,
    pub attributes: Attributes,
}

impl Cell {
    /// It has no bits if the cell lacks it.
    pub fn port(&self, name: &str) -> &[Bit] {
        self.connections.get(name).map_or(&[], |nets| nets)
    }

    pub fn text(&self, parameter: &str) -> &str {
        self.parameters.get(parameter).map_or("", |text| text)
    }

    /// So many bits of a parameter, from bit `low` up.
    pub fn bits(&self, parameter: &str, low: usize, count: usize) -> u64 {
        let text = self.text(parameter).as_bytes();
        let is_set =
            |bit: usize| text.len().checked_sub(bit + 1).is_some_and(|at| text[at] == b'1');
        (0..count).map(|bit| u64::from(is_set(low + bit)) << bit).sum()
    }

    pub fn number(&self, parameter: &str) -> usize {
        self.bits(parameter, 0, 32) as usize
    }

    /// It is the part of a PLL's model whose output the rig drives.
    pub fn makes_a_clock(&self) -> bool {
        self.kind.ends_with("dino_clock")
    }

    /// One port's share of `name`, in a memory that has `count` such ports.
    pub fn share(&self, name: &str, index: usize, count: usize) -> &[Bit] {
        let all = self.port(name);
        &all[index * all.len() / count..][..all.len() / count]
    }

    /// Such as "beam.v:12".
    pub fn location(&self) -> Option<String> {
        let innermost = self.attributes.src.rsplit('|').next()?;
        let (file, span) = innermost.rsplit_once(':')?;
        let line = span.split('.').next()?;
        (line != "0").then(|| format!("{file}:{line}"))
    }

    /// Such as "it has a latch, at beam.v:12".
    pub fn refusal(&self, what: &str) -> Refusal {
        match self.location() {
            Some(location) => format!("it has {what}, at {location}"),
            None => format!("it has {what}"),
        }
    }
}
