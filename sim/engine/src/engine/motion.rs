//! Says, for any node, how it goes on while some words count steadily.
//!
//! If `x` goes up by 1 at each turn, then so does `x - ball_x`, and `x < 640` stays as it is for
//! `639 - x` more turns. A word of a memory at such an address stays as it is up to the next word that
//! differs. Most other functions of `x` can be foreseen for no turns at all, but that matters only
//! where they are used: the arm of a mux that is not chosen does not count.
//!
//! The answers depend on the values, so they are themselves nodes.

use dino_netlist::flat::{BinaryOp, Graph, Node, NodeId, UnaryOp, WordId, mask, sign_extend};
use std::collections::{BTreeMap, HashMap};

/// For `room` more turns, a node goes up by `stride` at each if `moves` is high, and else stays.
#[derive(Clone, Copy)]
pub struct Motion {
    /// It wraps at the node's width. If it is 0, then `moves` is a constant 0.
    pub stride: i64,
    pub moves: NodeId,
    /// It has 64 bits.
    pub room: NodeId,
}

pub struct Motions<'a> {
    pub graph: &'a mut Graph,
    /// The stride and the `moves` of each word that may count.
    movers: &'a BTreeMap<WordId, (i64, NodeId)>,
    known: HashMap<NodeId, Motion>,
    pub endless: NodeId,
    pub no_room: NodeId,
}

impl<'a> Motions<'a> {
    pub fn new(graph: &'a mut Graph, movers: &'a BTreeMap<WordId, (i64, NodeId)>) -> Self {
        let (endless, no_room) = (graph.number(u64::MAX, 64), graph.number(0, 64));
        Self { graph, movers, known: HashMap::new(), endless, no_room }
    }

    pub fn of(&mut self, id: NodeId) -> Motion {
        if let Some(&known) = self.known.get(&id) {
            return known;
        }
        let mut motion = self.of_node(id);
        motion.stride = sign_extend(motion.stride as u64, self.graph.width(id));
        if motion.stride == 0 {
            motion = self.still(motion.room);
        }
        self.known.insert(id, motion);
        motion
    }

    /// The turns for which a node keeps its value.
    pub fn room_at_rest(&mut self, id: NodeId) -> NodeId {
        let motion = self.of(id);
        self.graph.mux(motion.moves, self.no_room, motion.room)
    }

    pub fn least(&mut self, a: NodeId, b: NodeId) -> NodeId {
        if a == self.endless || b == self.no_room {
            return b;
        } else if b == self.endless || a == self.no_room {
            return a;
        }
        let is_less = self.graph.binary(BinaryOp::Less { signed: false }, a, b);
        self.graph.mux(is_less, a, b)
    }

    fn still(&mut self, room: NodeId) -> Motion {
        Motion { stride: 0, moves: self.graph.number(0, 1), room }
    }

    fn of_node(&mut self, id: NodeId) -> Motion {
        use BinaryOp::{Add, And, Divide, Multiply, Or, ShiftLeft, ShiftRight, Subtract};
        let (node, width) = (self.graph.node(id), self.graph.width(id));
        match node {
            Node::Word(word) if let Some(&(stride, moves)) = self.movers.get(&word) => {
                Motion { stride, moves, room: self.endless }
            }
            Node::Mux(test, a, b) => self.of_mux(test, a, b),
            Node::Binary(op @ (And | Or), a, b) if width == 1 => self.of_logic(op, a, b),
            Node::Unary(UnaryOp::Not | UnaryOp::Negate, a) => self.scaled(a, -1),
            Node::Unary(op @ (UnaryOp::Any | UnaryOp::All), a) => {
                let end = self
                    .graph
                    .number(if op == UnaryOp::All { u64::MAX } else { 0 }, self.graph.width(a));
                self.of_comparison(BinaryOp::Equal, a, end)
            }
            Node::Binary(op, a, b) if op.compares_signed().is_some() => {
                self.of_comparison(op, a, b)
            }
            Node::Binary(op @ (Add | Subtract), a, b) => {
                let (a, b) = (self.of(a), self.scaled(b, if op == Add { 1 } else { -1 }));
                self.sum(a, b)
            }
            Node::Binary(Multiply, a, b) if let Some(factor) = self.graph.constant(b) => {
                self.scaled(a, factor as i64)
            }
            Node::Binary(ShiftLeft, a, b) if let Some(by @ 0..63) = self.graph.constant(b) => {
                self.scaled(a, 1 << by)
            }
            // An empty row of a glyph is empty wherever it is read.
            Node::Binary(ShiftLeft | ShiftRight, a, b) => {
                let (own, other) = (self.room_at_rest(a), self.room_at_rest(b));
                let (has_ones, both) = (self.graph.unary(UnaryOp::Any, a), self.least(own, other));
                let room = self.graph.mux(has_ones, both, own);
                self.still(room)
            }
            Node::Binary(Divide, a, b)
                if self.graph.constant(b).is_some() && self.of(a).stride > 0 =>
            {
                let multiple = self.graph.binary(Multiply, id, b);
                let (rest, own) = (self.graph.binary(Subtract, a, multiple), self.unwrapped(a));
                let last = self.graph.with_number(Subtract, b, 1);
                let room = self.room_up_to(own, rest, last);
                self.still(room)
            }
            Node::Slice(a, low) => self.of_slice(a, low),
            Node::Concat(low, high) => {
                let (low, high) =
                    (self.unwrapped(low), self.scaled(high, 1 << self.graph.width(low)));
                self.sum(low, high)
            }
            Node::Load(memory, address) if self.of(address).stride == 1 => {
                let (own, run) = (self.of(address), self.graph.add(Node::Run(memory, address), 64));
                let run = self.graph.mux(own.moves, run, self.endless);
                let room = self.least(own.room, run);
                self.still(room)
            }
            _ => {
                let mut room = self.endless;
                for operand in node.operands() {
                    let own = self.room_at_rest(operand);
                    room = self.least(room, own);
                }
                self.still(room)
            }
        }
    }

    fn scaled(&mut self, id: NodeId, factor: i64) -> Motion {
        let motion = self.of(id);
        Motion { stride: motion.stride.wrapping_mul(factor), ..motion }
    }

    /// The same, if it has this stride. If not, it is foreseen only at rest.
    pub fn held_to(&mut self, motion: Motion, stride: i64) -> Motion {
        if motion.stride == stride {
            return motion;
        }
        let room = self.graph.mux(motion.moves, self.no_room, motion.room);
        self.still(room)
    }

    /// Two motions, held to one stride.
    fn matched(&mut self, a: Motion, b: Motion) -> (i64, Motion, Motion) {
        let stride = if a.stride == 0 { b.stride } else { a.stride };
        (stride, self.held_to(a, stride), self.held_to(b, stride))
    }

    fn sum(&mut self, a: Motion, b: Motion) -> Motion {
        let (stride, a, b) = self.matched(a, b);
        let (both_move, room) = (self.graph.and(a.moves, b.moves), self.least(a.room, b.room));
        let room = self.graph.mux(both_move, self.no_room, room);
        Motion { stride, moves: self.graph.or(a.moves, b.moves), room }
    }

    fn of_mux(&mut self, test: NodeId, a: NodeId, b: NodeId) -> Motion {
        let (own, a, b) = (self.room_at_rest(test), self.of(a), self.of(b));
        let (stride, a, b) = self.matched(a, b);
        let chosen = self.graph.mux(test, a.room, b.room);
        Motion {
            stride,
            moves: self.graph.mux(test, a.moves, b.moves),
            room: self.least(own, chosen),
        }
    }

    /// One operand that settles the answer is enough.
    fn of_logic(&mut self, op: BinaryOp, a: NodeId, b: NodeId) -> Motion {
        let (first, second) = (self.room_at_rest(a), self.room_at_rest(b));
        let [a, b] = [a, b].map(|bit| if op == BinaryOp::Or { bit } else { self.graph.not(bit) });
        let both = self.least(first, second);
        let later = self.graph.mux(b, second, both);
        let room = self.graph.mux(a, first, later);
        self.still(room)
    }

    fn of_slice(&mut self, a: NodeId, low: u32) -> Motion {
        let own = self.of(a);
        if own.stride.trailing_zeros() >= low {
            return Motion { stride: own.stride >> low, ..own };
        }
        // It stays until the bits below it carry.
        let below = self.graph.slice(a, 0, low);
        let room = self.room_before_wrap(own, below);
        self.still(room)
    }

    /// A node's motion as a number with no top, which ends where the node wraps.
    fn unwrapped(&mut self, id: NodeId) -> Motion {
        let own = self.of(id);
        Motion { room: self.room_before_wrap(own, id), ..own }
    }

    fn room_before_wrap(&mut self, motion: Motion, value: NodeId) -> NodeId {
        let rising = if motion.stride < 0 { self.graph.not(value) } else { value };
        let top = self.graph.number(u64::MAX, self.graph.width(value));
        self.room_up_to(motion, rising, top)
    }

    /// A motion's room, cut to the turns in which `rising` does not pass `top` by strides of that size.
    fn room_up_to(&mut self, motion: Motion, rising: NodeId, top: NodeId) -> NodeId {
        if motion.stride == 0 {
            return motion.room;
        }
        let mut turns = self.graph.binary(BinaryOp::Subtract, top, rising);
        let step = motion.stride.unsigned_abs();
        if step > mask(self.graph.width(turns)) {
            turns = self.no_room;
        } else if step.is_power_of_two() {
            turns = self.graph.with_number(BinaryOp::ShiftRight, turns, step.ilog2().into());
        } else {
            turns = self.graph.with_number(BinaryOp::Divide, turns, step);
        }
        let turns = self.graph.resized(turns, 64);
        let turns = self.graph.mux(motion.moves, turns, self.endless);
        self.least(motion.room, turns)
    }

    fn of_comparison(&mut self, op: BinaryOp, a: NodeId, b: NodeId) -> Motion {
        use BinaryOp::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual};
        // Turn it so that one side rises towards a limit, without signs.
        let is_swapped = self.of(a).stride == 0;
        let (mut value, mut limit) = if is_swapped { (b, a) } else { (a, b) };
        let (motion, limit_room) = (self.of(value), self.room_at_rest(limit));
        let sign =
            if op.compares_signed() == Some(true) { 1 << (self.graph.width(a) - 1) } else { 0 };
        let turned = if motion.stride < 0 { !sign } else { sign };
        for side in [&mut value, &mut limit] {
            *side = self.graph.with_number(BinaryOp::Xor, *side, turned);
        }
        // The answer may change as the value comes to the limit, or as it leaves it.
        let is_mirrored = is_swapped != (motion.stride < 0);
        let (on_coming, on_leaving) = match op {
            Equal | NotEqual => (true, true),
            Less { .. } | GreaterOrEqual { .. } => (!is_mirrored, is_mirrored),
            Greater { .. } | LessOrEqual { .. } => (is_mirrored, !is_mirrored),
            _ => unreachable!("it compares"),
        };
        let mut top = self.graph.number(u64::MAX, self.graph.width(a));
        if on_leaving {
            let has_not_left = self.graph.binary(LessOrEqual { signed: false }, value, limit);
            top = self.graph.mux(has_not_left, limit, top);
        }
        if on_coming {
            let has_not_come = self.graph.binary(Less { signed: false }, value, limit);
            let just_before = self.graph.with_number(BinaryOp::Subtract, limit, 1);
            top = self.graph.mux(has_not_come, just_before, top);
        }
        let room = self.room_up_to(motion, value, top);
        let room = self.least(room, limit_room);
        self.still(room)
    }
}
