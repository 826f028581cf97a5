//! What a property sees of any design, and the ranges of what it saw.

use super::playable::Coverage;
use dino_engine::engine::node_named;
use dino_netlist::flat::{Meaning, Netlist, Node, NodeId, sign_extend};
use dino_netlist::{Carried, Field, Fields};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt;
use std::rc::Rc;

/// A design at the first pixel of a frame, which is what that frame's row of the log has.
pub struct Moment {
    pub(super) reader: Rc<Reader>,
    pub(super) words: Vec<u64>,
}

impl Moment {
    /// The value of a port or a register, as in `now.get(&game.rules.score)`.
    ///
    /// # Panics
    ///
    /// If it is not a part of the block on trial.
    #[track_caller]
    pub fn get<F: Field>(&self, field: &F) -> <F::Carries as Carried>::Plain {
        let reader = &self.reader;
        reader.fields.read(field, &reader.netlist, |path| reader.read(path, &self.words))
    }
}

/// What unwinds a property that has read this signal while it was frozen.
pub struct Frozen(pub String);

/// Works out signals from the words of a circuit, of which only some have been running.
pub struct Reader {
    fields: Fields,
    netlist: Netlist,
    is_frozen: Vec<bool>,
    cones: RefCell<HashMap<String, (Vec<NodeId>, Meaning)>>,
    node_values: RefCell<Vec<u64>>,
    pub ranges: RefCell<Ranges>,
}

impl Reader {
    pub fn new(fields: Fields, netlist: Netlist, is_frozen: Vec<bool>) -> Self {
        let (cones, ranges) = Default::default();
        let node_values = RefCell::new(vec![0; netlist.graph.ids().len()]);
        Self { fields, netlist, is_frozen, cones, node_values, ranges }
    }

    /// The nodes to work out for a signal, ending with its own, and what its bits mean.
    fn cone_of(&self, path: &str) -> (Vec<NodeId>, Meaning) {
        let graph = &self.netlist.graph;
        let cone =
            graph.cone([node_named(&self.netlist, path).unwrap_or_else(|it| panic!("{it}"))]);
        if cone.iter().any(|&it| matches!(graph.node(it), Node::Word(at) if self.is_frozen[at])) {
            std::panic::resume_unwind(Box::new(Frozen(path.into())));
        }
        (cone, self.netlist.signal(path).expect("it has a node").meaning.clone())
    }

    fn read(&self, path: &str, words: &[u64]) -> u64 {
        let (graph, mut cones) = (&self.netlist.graph, self.cones.borrow_mut());
        let (cone, meaning) = &*cones.entry(path.into()).or_insert_with(|| self.cone_of(path));
        let mut node_values = self.node_values.borrow_mut();
        graph.evaluate(cone, words, |_, _| unreachable!("only a register loads"), &mut node_values);
        let node = *cone.last().expect("a cone ends with its root");
        let value = node_values[node.index()];
        let seen = match (meaning.variant(value), meaning) {
            (Some(name), _) => Seen::States([(value, name.to_owned())].into()),
            (None, Meaning::Signed) => Seen::number(sign_extend(value, graph.width(node)).into()),
            (None, _) => Seen::number(value.into()),
        };
        self.ranges.borrow_mut().add(path.into(), seen);
        value
    }
}

#[derive(Clone, Debug, PartialEq)]
enum Seen {
    Numbers { least: i128, most: i128 },
    States(BTreeSet<(u64, String)>),
}

impl Seen {
    fn number(number: i128) -> Self {
        Self::Numbers { least: number, most: number }
    }
}

/// How many games there were, and the values that each signal had when the property read it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ranges {
    pub(super) games: u32,
    pub(super) frames: u64,
    signals: BTreeMap<String, Seen>,
}

impl Ranges {
    fn add(&mut self, path: String, new: Seen) {
        match (self.signals.get_mut(&path), new) {
            (Some(Seen::Numbers { least, most }), Seen::Numbers { least: low, most: high }) => {
                (*least, *most) = (low.min(*least), high.max(*most));
            }
            (Some(Seen::States(known)), Seen::States(more)) => known.extend(more),
            (_, new) => drop(self.signals.insert(path, new)),
        }
    }
}

impl Coverage for Ranges {
    fn and(mut self, other: Self) -> Self {
        self.games += other.games;
        self.frames += other.frames;
        for (path, seen) in other.signals {
            self.add(path, seen);
        }
        self
    }
}

impl fmt::Display for Ranges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} games, {} frames", self.games, self.frames)?;
        for (path, seen) in &self.signals {
            match seen {
                Seen::Numbers { least, most } => write!(f, "\n  {path}: {least} to {most}")?,
                Seen::States(states) => {
                    let names = Vec::from_iter(states.iter().map(|(_, name)| name.as_str()));
                    write!(f, "\n  {path}: {}", names.join(", "))?;
                }
            }
        }
        Ok(())
    }
}
