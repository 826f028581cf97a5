//! Makes gates of a netlist, for a design that is known only as one.

use super::gates::{Bit, Gates, HIGH, LOW};
use dino_netlist::flat::{Action, BinaryOp, Graph, Netlist, Node, NodeId, UnaryOp};
use std::collections::HashMap;

/// The lowest bit first.
pub type Bits = Vec<Bit>;

/// The words, and the words of each memory that has not been left out.
#[derive(Clone)]
struct State {
    words: Vec<Bits>,
    memories: Vec<Option<Vec<Bits>>>,
}

/// A step of the solver: the inputs take new values, the reaction follows, and then the edges.
pub struct Blasted {
    pub gates: Gates,
    /// Each signal after the reaction.
    pub signals: HashMap<String, Bits>,
}

/// `inputs` are by their words' paths. A load from a memory that is `left_out` may give anything.
pub fn blast(
    netlist: &Netlist,
    mut gates: Gates,
    inputs: &HashMap<&str, Bits>,
    left_out: &[String],
    wanted: &[&str],
) -> Blasted {
    let mut latches = Vec::new();
    let mut held = |gates: &mut Gates, first: u64, width: u32| -> Bits {
        let own = Vec::from_iter((0..width).map(|_| gates.latch()));
        latches.extend(own.iter().zip(0..).map(|(&latch, bit)| (latch, first >> bit & 1 == 1)));
        own.into_iter()
            .zip(0..)
            .map(|(latch, bit)| if first >> bit & 1 == 1 { !latch } else { latch })
            .collect()
    };
    let mut start = State { words: Vec::new(), memories: Vec::new() };
    for word in &netlist.words {
        start.words.push(match word.clock {
            None => inputs[&*word.path].clone(),
            Some(_) => held(&mut gates, word.initial, word.width),
        });
    }
    for memory in &netlist.memories {
        let first = |at: usize| {
            memory.contents.as_ref().and_then(|words| words.get(at).copied()).unwrap_or(0)
        };
        let word = |at| {
            if memory.is_rom {
                constant(first(at), memory.width)
            } else {
                held(&mut gates, first(at), memory.width)
            }
        };
        start.memories.push(
            (!left_out.contains(&memory.path)).then(|| (0..memory.depth).map(word).collect()),
        );
    }

    let settled = Blaster::new(&mut gates, &netlist.graph, &start).after(&netlist.reaction.actions);
    let mut blaster = Blaster::new(&mut gates, &netlist.graph, &settled);
    let signals = wanted
        .iter()
        .filter_map(|&path| Some((path.into(), blaster.value(netlist.signal(path)?.node))))
        .collect();
    let end = blaster.after(&Vec::from_iter(
        netlist.processes.iter().flat_map(|process| process.actions.clone()),
    ));

    let registers = end
        .words
        .iter()
        .zip(&netlist.words)
        .filter(|(_, word)| word.clock.is_some())
        .map(|(bits, _)| bits);
    let rams = end.memories.iter().zip(&netlist.memories).filter(|(_, memory)| !memory.is_rom);
    for ((latch, is_inverted), &next) in latches
        .into_iter()
        .zip(registers.chain(rams.flat_map(|(words, _)| words.iter().flatten())).flatten())
    {
        gates.feed(latch, if is_inverted { !next } else { next });
    }
    Blasted { gates, signals }
}

fn constant(value: u64, width: u32) -> Bits {
    (0..width).map(|bit| if value >> bit & 1 == 1 { HIGH } else { LOW }).collect()
}

struct Blaster<'a> {
    gates: &'a mut Gates,
    graph: &'a Graph,
    state: &'a State,
    known: HashMap<NodeId, Bits>,
}

impl<'a> Blaster<'a> {
    fn new(gates: &'a mut Gates, graph: &'a Graph, state: &'a State) -> Self {
        Self { gates, graph, state, known: HashMap::new() }
    }

    fn after(mut self, actions: &[Action]) -> State {
        let mut next = self.state.clone();
        self.run(actions, HIGH, &mut next);
        next
    }

    fn run(&mut self, actions: &[Action], is_reached: Bit, next: &mut State) {
        for action in actions {
            match *action {
                Action::Set(word, value) => {
                    let value = self.value(value);
                    next.words[word] = self.choose(is_reached, &value, &next.words[word]);
                }
                Action::If(test, ref yes, ref no) => {
                    let test = self.value(test)[0];
                    for (term, arm) in [(test, yes), (!test, no)] {
                        let is_taken = self.gates.and(is_reached, term);
                        self.run(arm, is_taken, next);
                    }
                }
                Action::Store { memory, address, data } => {
                    let (address, data) = (self.value(address), self.value(data));
                    for (word, at) in next.memories[memory].iter_mut().flatten().zip(0..) {
                        let is_named =
                            self.are_equal(&address, &constant(at, address.len() as u32));
                        let is_stored = self.gates.and(is_reached, is_named);
                        *word = self.choose(is_stored, &data, word);
                    }
                }
                Action::Collide { .. } | Action::Print(..) | Action::GiveUp => {}
            }
        }
    }

    fn value(&mut self, root: NodeId) -> Bits {
        if let Some(known) = self.known.get(&root) {
            return known.clone();
        }
        let width = self.graph.width(root);
        let bits = match self.graph.node(root) {
            Node::Constant(value) => constant(value, width),
            Node::Word(word) => self.state.words[word].clone(),
            Node::Slice(a, low) => self.value(a)[low as usize..][..width as usize].into(),
            Node::Concat(low, high) => [self.value(low), self.value(high)].concat(),
            Node::Mux(test, yes, no) => {
                let [test, yes, no] = [test, yes, no].map(|it| self.value(it));
                self.choose(test[0], &yes, &no)
            }
            Node::Unary(op, a) => {
                let a = self.value(a);
                self.unary(op, &a)
            }
            Node::Binary(op, a, b) => {
                let (a, b) = (self.value(a), self.value(b));
                self.binary(op, &a, &b)
            }
            Node::Load(memory, address) if let Some(words) = &self.state.memories[memory] => {
                let (mut choices, zero) = (words.clone(), constant(0, width));
                for bit in self.value(address) {
                    choices = choices
                        .chunks(2)
                        .map(|pair| self.choose(bit, pair.get(1).unwrap_or(&zero), &pair[0]))
                        .collect();
                }
                choices.swap_remove(0)
            }
            Node::Load(..) | Node::Run(..) => (0..width).map(|_| self.gates.input()).collect(),
        };
        self.known.insert(root, bits.clone());
        bits
    }

    fn choose(&mut self, test: Bit, yes: &[Bit], no: &[Bit]) -> Bits {
        yes.iter()
            .zip(no)
            .map(|(&yes, &no)| if yes == no { yes } else { self.gates.choose(test, yes, no) })
            .collect()
    }

    fn differs(&mut self, a: Bit, b: Bit) -> Bit {
        self.gates.choose(a, !b, b)
    }

    fn are_equal(&mut self, a: &[Bit], b: &[Bit]) -> Bit {
        let differences = Vec::from_iter(a.iter().zip(b).map(|(&a, &b)| self.differs(a, b)));
        !self.gates.any(differences)
    }

    /// `a + b`, or `a - b`, and the carry. That is high after a subtraction if `a` is at least `b`.
    fn sum(&mut self, a: &[Bit], b: &[Bit], subtracts: bool) -> (Bits, Bit) {
        let (mut bits, mut carry) = (Bits::new(), if subtracts { HIGH } else { LOW });
        for (&a, &b) in a.iter().zip(b) {
            let half = self.differs(a, if subtracts { !b } else { b });
            bits.push(self.differs(half, carry));
            carry = self.gates.choose(half, carry, a);
        }
        (bits, carry)
    }

    fn unary(&mut self, op: UnaryOp, a: &[Bit]) -> Bits {
        match op {
            UnaryOp::Not => a.iter().map(|&bit| !bit).collect(),
            UnaryOp::Negate => self.sum(&vec![LOW; a.len()], a, true).0,
            UnaryOp::Any => vec![self.gates.any(a.to_vec())],
            UnaryOp::All => vec![!self.gates.any(a.iter().map(|&bit| !bit))],
            UnaryOp::Parity => vec![a.iter().fold(LOW, |so_far, &bit| self.differs(so_far, bit))],
        }
    }

    fn binary(&mut self, op: BinaryOp, a: &[Bit], b: &[Bit]) -> Bits {
        let (pairs, zero) = (a.iter().copied().zip(b.iter().copied()), vec![LOW; a.len()]);
        match op {
            BinaryOp::And => pairs.map(|(a, b)| self.gates.and(a, b)).collect(),
            BinaryOp::Or => pairs.map(|(a, b)| self.gates.any([a, b])).collect(),
            BinaryOp::Xor => pairs.map(|(a, b)| self.differs(a, b)).collect(),
            BinaryOp::Add | BinaryOp::Subtract => self.sum(a, b, op == BinaryOp::Subtract).0,
            BinaryOp::Multiply => {
                b.iter().enumerate().fold(zero.clone(), |total, (place, &bit)| {
                    let row = self.choose(bit, &[&zero[..place], a].concat(), &zero);
                    self.sum(&total, &row, false).0
                })
            }
            BinaryOp::Divide => {
                let (divisor, mut rest, mut quotient) =
                    ([b, &[LOW]].concat(), zero.clone(), Bits::new());
                let is_defined = self.gates.any(b.to_vec());
                for &bit in a.iter().rev() {
                    let brought_down = [&[bit], &rest[..a.len()]].concat();
                    let (less, fits) = self.sum(&brought_down, &divisor, true);
                    rest = self.choose(fits, &less, &brought_down);
                    quotient.insert(0, self.gates.and(fits, is_defined));
                }
                quotient
            }
            BinaryOp::ShiftLeft | BinaryOp::ShiftRight => {
                b.iter().enumerate().fold(a.to_vec(), |so_far, (place, &bit)| {
                    let by = a.len().min(1 << place.min(7));
                    let moved = if op == BinaryOp::ShiftLeft {
                        [&zero[..by], &so_far].concat()
                    } else {
                        [&so_far[by..], &zero].concat()
                    };
                    self.choose(bit, &moved, &so_far)
                })
            }
            BinaryOp::Equal => vec![self.are_equal(a, b)],
            BinaryOp::NotEqual => vec![!self.are_equal(a, b)],
            BinaryOp::GreaterOrEqual { signed } => vec![self.is_at_least(a, b, signed)],
            BinaryOp::Less { signed } => vec![!self.is_at_least(a, b, signed)],
            BinaryOp::LessOrEqual { signed } => vec![self.is_at_least(b, a, signed)],
            BinaryOp::Greater { signed } => vec![!self.is_at_least(b, a, signed)],
        }
    }

    fn is_at_least(&mut self, a: &[Bit], b: &[Bit], is_signed: bool) -> Bit {
        let [a, b] = [a, b].map(|bits| {
            let (low, top) = bits.split_at(bits.len() - 1);
            [low, &[if is_signed { !top[0] } else { top[0] }]].concat()
        });
        self.sum(&a, &b, true).1
    }
}
