//! Rewrites that keep a node's value for every input. Each is an identity that can be checked by
//! eye, and the random-netlist tests compare the results with the graph that has none of them.

use super::{BinaryOp, Graph, Node, NodeId, UnaryOp, mask};

impl Graph {
    pub(super) fn simplified(&mut self, node: Node, width: u32) -> Option<NodeId> {
        use BinaryOp::{
            Add, And, Equal, Multiply, NotEqual, Or, ShiftLeft, ShiftRight, Subtract, Xor,
        };
        use Node::{Binary, Concat, Constant, Mux, Slice, Unary};

        let reads_state =
            matches!(node, Constant(_) | Node::Word(_) | Node::Load(..) | Node::Run(..));
        if !reads_state && node.operands().all(|a| self.constant(a).is_some()) {
            let value = self.apply((node, width), |a| self.constant(a).unwrap_or(0));
            return Some(self.add(Constant(value), width));
        }
        let zero = |id: NodeId| self.constant(id) == Some(0);
        let ones = |id: NodeId| self.constant(id) == Some(mask(self.width(id)));
        let simpler = match node {
            Binary(Add | Subtract | Or | Xor | ShiftLeft | ShiftRight, a, b) if zero(b) => {
                return Some(a);
            }
            Binary(ShiftRight, a, b)
                if let Some(by @ 0..64) = self.constant(b)
                    && (by as u32) < width =>
            {
                let kept = self.add(Slice(a, by as u32), width - by as u32);
                Concat(kept, self.add(Constant(0), by as u32))
            }
            Binary(Add | Or | Xor, a, b) if zero(a) => return Some(b),
            Binary(op @ (Add | Multiply | Equal | NotEqual), a, b)
                if self.constant(a).is_some() =>
            {
                Binary(op, b, a)
            }
            Binary(Add, a, b)
                if let Binary(Add, inner, first) = self.node(a)
                    && self.constant(first).and(self.constant(b)).is_some() =>
            {
                Binary(Add, inner, self.binary(Add, first, b))
            }
            Binary(op, a, b) if a == b && op.compares_signed().is_some() => {
                Constant(op.apply(0, 0, 1))
            }
            Binary(And, a, b) if zero(a) || ones(b) || a == b => return Some(a),
            Binary(And, a, b) if zero(b) || ones(a) => return Some(b),
            Binary(Or, a, b) if ones(a) || a == b => return Some(a),
            Binary(Or, _, b) if ones(b) => return Some(b),
            Binary(Equal, a, b) if self.width(a) == 1 && ones(b) => return Some(a),
            Binary(Equal, a, b) if self.width(a) == 1 && zero(b) => Unary(UnaryOp::Not, a),
            Binary(BinaryOp::Less { signed: true }, a, b) if zero(b) => Slice(a, self.width(a) - 1),
            Binary(op, a, b) if op.compares_signed() == Some(false) => {
                match (self.node(a), self.constant(b)) {
                    (Concat(low, high), Some(k)) if zero(high) && k <= mask(self.width(low)) => {
                        Binary(op, low, self.add(Constant(k), self.width(low)))
                    }
                    // It is below this constant whatever it is.
                    (Concat(_, high), Some(k)) if zero(high) => {
                        Constant(op.apply(0, k, self.width(a)))
                    }
                    _ => return None,
                }
            }
            Unary(UnaryOp::Any | UnaryOp::All, a) if self.width(a) == 1 => return Some(a),
            Unary(UnaryOp::Not, a) => match self.node(a) {
                Unary(UnaryOp::Not, b) => return Some(b),
                _ => return None,
            },
            Mux(test, a, b) if ones(test) || a == b => return Some(a),
            Mux(test, _, b) if zero(test) => return Some(b),
            Mux(test, a, b)
                if let Unary(UnaryOp::Not, opposite) = self.node(test)
                    && width > 1 =>
            {
                Mux(opposite, b, a)
            }
            Mux(test, a, b)
                if let Mux(same, a, _) = self.node(a)
                    && same == test =>
            {
                Mux(test, a, b)
            }
            Mux(test, a, b)
                if let Mux(same, _, b) = self.node(b)
                    && same == test =>
            {
                Mux(test, a, b)
            }
            Mux(test, a, b) if width == 1 && zero(a) => Binary(And, self.not(test), b),
            Mux(test, a, b) if width == 1 && ones(b) => Binary(Or, self.not(test), a),
            Mux(test, a, b) if width == 1 && zero(b) => Binary(And, test, a),
            Mux(test, a, b) if width == 1 && ones(a) => Binary(Or, test, b),
            Slice(a, 0) if self.width(a) == width => return Some(a),
            Slice(a, from) => match self.node(a) {
                Slice(b, base) => Slice(b, base + from),
                Concat(low, _) if from + width <= self.width(low) => Slice(low, from),
                Concat(low, high) if from >= self.width(low) => Slice(high, from - self.width(low)),
                Concat(low, high) if zero(high) => {
                    let kept = self.add(Slice(low, from), self.width(low) - from);
                    Concat(kept, self.add(Constant(0), width - self.width(kept)))
                }
                _ => return None,
            },
            Concat(low, high) => return self.rejoined(low, high, width),
            _ => return None,
        };
        Some(self.add(simpler, width))
    }

    /// Neighbouring slices of one value are one slice of it, and neighbouring zeros are one zero.
    fn rejoined(&mut self, low: NodeId, high: NodeId, width: u32) -> Option<NodeId> {
        match (self.node(low), self.node(high)) {
            (Node::Slice(a, from), Node::Slice(b, next))
                if a == b && next == from + self.width(low) =>
            {
                Some(self.add(Node::Slice(a, from), width))
            }
            (Node::Concat(lowest, middle), Node::Constant(0))
                if self.constant(middle) == Some(0) =>
            {
                let zeros = self.add(Node::Constant(0), width - self.width(lowest));
                Some(self.concat(lowest, zeros))
            }
            (Node::Concat(lowest, middle), _) => {
                let upper = self.rejoined(middle, high, width - self.width(lowest))?;
                Some(self.concat(lowest, upper))
            }
            _ => None,
        }
    }
}
