//! Emits nodes, each at the point where it is first needed.
//!
//! Nodes have no side effects, so leaving out those behind an untaken branch changes no result.
//! Every value is a 64-bit integer whose bits above the node's width are 0.

use super::emitter::{Emitter, Style};
use crate::engine::code::{Arithmetic, Function, Label, Local, Op, Value, load, select};
use crate::engine::program::Program;
use dino_netlist::flat::{BinaryOp, NamedSignal, Node, NodeId, UnaryOp, WordId, mask};
use rustc_hash::FxHashSet;
use std::collections::HashMap;

/// Fewer operations than this are worked out, whether they are needed or not.
const WORTH_A_BRANCH: usize = 4;

/// A function that works out every named signal, and the cell of each. Those that are not words go
/// after the layout's own.
pub fn observer(program: &Program) -> (Function, Vec<usize>) {
    let (mut emitter, mut cells) = (Emitter::new(program, 0), HashMap::new());
    emitter.branch_budget = 0;
    let cell_of = |signal: &NamedSignal| {
        if let Node::Word(word) = emitter.graph.node(signal.node) {
            return word;
        }
        let free = program.layout.cell_count + cells.len();
        *cells.entry(signal.node).or_insert_with(|| {
            let value = emitter.value(signal.node);
            emitter.code.store(free, value);
            free
        })
    };
    let cells = program.netlist.signals.iter().map(cell_of).collect();
    emitter.code.give(0);
    (emitter.code, cells)
}

impl Emitter<'_> {
    /// A word's value before this edge.
    pub(super) fn word(&self, word: WordId) -> Value {
        self.resident.get(&word).map_or_else(|| load(word), |&local| local.into())
    }

    pub(super) fn value(&mut self, id: NodeId) -> Value {
        if let Some(known) = self.recall(id) {
            return known.into();
        }
        self.branch_budget = self.branch_budget.saturating_sub(1);
        let graph = self.graph;
        let value = match graph.node(id) {
            Node::Constant(value) => return value.into(),
            Node::Word(word) => return self.word(word),
            Node::Unary(op, a) => unary(op, self.value(a), graph.width(a)),
            Node::Binary(op @ (BinaryOp::And | BinaryOp::Or), a, b) if self.may_spare(b, a) => {
                self.short_circuit(op, a, b)
            }
            Node::Binary(op, a, b) => binary(op, self.value(a), self.value(b), graph.width(a)),
            Node::Load(memory, address) => self.load_from(memory, address),
            Node::Run(memory, address) => self.run_at(memory, address),
            Node::Mux(test, a, b) => self.mux(test, a, b),
            Node::Slice(a, low) => {
                let shifted = self.value(a) >> u64::from(low);
                let is_top = low + graph.width(id) == graph.width(a);
                if is_top { shifted } else { shifted & mask(graph.width(id)) }
            }
            Node::Concat(low, high) if graph.constant(high) == Some(0) => self.value(low),
            Node::Concat(low, high) => {
                self.value(low) | self.value(high) << u64::from(graph.width(low))
            }
        };
        let local = self.code.local(value);
        self.known.push(id);
        self.count_a_copy(id);
        self.locals.resize(self.locals.len().max(id.index() + 1), None);
        self.locals[id.index()] = Some(local);
        local.into()
    }

    /// Emits `yes` to run if the bit `test` is set, and `no` to run if it is not.
    pub(super) fn either(
        &mut self,
        test: NodeId,
        yes: impl FnOnce(&mut Self),
        no: impl FnOnce(&mut Self),
    ) {
        self.begin_test(test);
        self.block(|emitter, after| {
            emitter.block(|emitter, otherwise| {
                emitter.jump_if_bit(test, false, otherwise);
                yes(emitter);
                emitter.code.jump(after);
            });
            no(emitter);
        });
    }

    /// What is worked out on both paths should stay known on both, and afterwards.
    fn begin_test(&mut self, mut test: NodeId) {
        let mut terms = Vec::from_iter(self.sharing.is_on().then_some(test));
        while let Some(term) = terms.pop() {
            match self.split(term) {
                Some((a, rest)) => terms.extend(rest.map(|it| it.1).into_iter().chain([a])),
                None => self.share_with_the_rest(term),
            }
        }
        while let Some((operand, _)) = self.split(test) {
            test = operand;
        }
        self.value(test);
    }

    /// Jumps if a bit is as `wanted`, stopping at the first operand of `&&` or `||` that settles it.
    fn jump_if_bit(&mut self, test: NodeId, wanted: bool, label: Label) {
        self.branch_budget = self.branch_budget.saturating_sub(1);
        let parts = self.split(test);
        if parts.is_some() {
            self.count_a_copy(test);
        }
        match parts {
            Some((a, None)) => self.jump_if_bit(a, !wanted, label),
            Some((a, Some((settler, b)))) if settler == wanted => {
                self.jump_if_bit(a, wanted, label);
                self.jump_if_bit(b, wanted, label);
            }
            Some((a, Some((settler, b)))) => self.block(|emitter, settled| {
                emitter.jump_if_bit(a, settler, settled);
                emitter.jump_if_bit(b, wanted, label);
            }),
            None => {
                let bit = self.value(test);
                self.code.jump_if(if wanted { bit } else { bit.equals(0) }, label);
            }
        }
    }

    /// The first operand of a `!`, `&&` or `||` that is to be branches. For the last two, also the
    /// value of it that settles the answer, and the second operand.
    fn split(&self, test: NodeId) -> Option<(NodeId, Option<(bool, NodeId)>)> {
        match self.graph.node(test) {
            _ if self.branch_budget == 0 || self.recall(test).is_some() => None,
            _ if self.sharing.is_repeated(test) => None,
            Node::Unary(UnaryOp::Not, a) => Some((a, None)),
            Node::Binary(BinaryOp::And, a, b) => Some((a, Some((false, b)))),
            Node::Binary(BinaryOp::Or, a, b) => Some((a, Some((true, b)))),
            _ => None,
        }
    }

    /// Whether the bit `second` is worth a branch, once `first` has been worked out. Outside a burst's loop, the
    /// longer code would cost more.
    fn may_spare(&self, second: NodeId, first: NodeId) -> bool {
        matches!(self.style, Style::Burst(_))
            && self.graph.width(second) == 1
            && self.branch_budget > 0
            && !self.sharing.is_on()
            && (&self.still_to_do(vec![second]) - &self.still_to_do(vec![first])).len()
                >= WORTH_A_BRANCH
    }

    fn short_circuit(&mut self, op: BinaryOp, a: NodeId, b: NodeId) -> Value {
        let first = self.value(a);
        let result = self.code.local(first);
        self.when(result.equals(u64::from(op == BinaryOp::And)), |emitter| {
            let second = emitter.value(b);
            emitter.code.set(result, second);
        });
        result.into()
    }

    fn mux(&mut self, test: NodeId, a: NodeId, b: NodeId) -> Value {
        if self.branch_budget > 0 {
            self.begin_test(test);
            [a, b].into_iter().for_each(|arm| self.share_with_the_rest(arm));
            let (for_a, for_b) = (self.still_to_do(vec![a]), self.still_to_do(vec![b]));
            let is_mux = |id| matches!(self.graph.node(id), Node::Mux(..));
            let is_search = |id| matches!(self.graph.node(id), Node::Run(..));
            // A chain of muxes is a `case`, and the rest of the chain is always worth avoiding.
            if for_a.symmetric_difference(&for_b).count() >= WORTH_A_BRANCH
                || is_search(a)
                || is_mux(b) && for_b.contains(&b) && !for_a.contains(&b)
            {
                // What both arms need comes first, or a chain of muxes would double at each link.
                self.work_out_first(vec![a, b], |id| for_a.contains(&id) && for_b.contains(&id));
                let result = self.code.local(0);
                let arm = |node| {
                    move |emitter: &mut Self| {
                        let value = emitter.value(node);
                        emitter.code.set(result, value);
                    }
                };
                self.either(test, arm(a), arm(b));
                return result.into();
            }
        }
        select(self.value(test), self.value(a), self.value(b))
    }

    pub(super) fn recall(&self, id: NodeId) -> Option<Local> {
        self.locals.get(id.index()).copied().flatten()
    }

    /// The operations that some roots need and that have not been emitted.
    pub(super) fn still_to_do(&self, mut pending: Vec<NodeId>) -> FxHashSet<NodeId> {
        let mut found = FxHashSet::default();
        while let Some(id) = pending.pop() {
            let node = self.graph.node(id);
            if node.operands().count() > 0 && self.recall(id).is_none() && found.insert(id) {
                pending.extend(node.operands());
            }
        }
        found
    }
}

fn unary(op: UnaryOp, a: Value, width: u32) -> Value {
    match op {
        UnaryOp::Not => a ^ mask(width),
        UnaryOp::Negate => (Value::from(0) - a) & mask(width),
        UnaryOp::Parity => a.count_ones() & 1,
        UnaryOp::All => a.equals(mask(width)),
        UnaryOp::Any => a.differs(0),
    }
}

fn binary(op: BinaryOp, a: Value, b: Value, width: u32) -> Value {
    // Shifting puts each sign where the machine expects it.
    let order = |low: Value, high: Value, is_signed: bool, [plain, signed]: [Op; 2]| {
        let distance = if is_signed { u64::from(64 - width) } else { 0 };
        (low << distance).apply(if is_signed { signed } else { plain }, high << distance)
    };
    let (less, at_most) = ([Op::Less, Op::SignedLess], [Op::AtMost, Op::SignedAtMost]);
    match op {
        BinaryOp::And => a & b,
        BinaryOp::Or => a | b,
        BinaryOp::Xor => a ^ b,
        BinaryOp::Add => (a + b) & mask(width),
        BinaryOp::Subtract => (a - b) & mask(width),
        BinaryOp::Multiply => (a * b) & mask(width),
        BinaryOp::Divide => divided(a, b, width),
        BinaryOp::ShiftLeft => select(b.clone().below(64), (a << b) & mask(width), 0),
        BinaryOp::ShiftRight => select(b.clone().below(64), a >> b, 0),
        BinaryOp::Equal => a.equals(b),
        BinaryOp::NotEqual => a.differs(b),
        BinaryOp::Less { signed } => order(a, b, signed, less),
        BinaryOp::Greater { signed } => order(b, a, signed, less),
        BinaryOp::LessOrEqual { signed } => order(a, b, signed, at_most),
        BinaryOp::GreaterOrEqual { signed } => order(b, a, signed, at_most),
    }
}

fn divided(a: Value, b: Value, width: u32) -> Value {
    match b {
        // Granlund and Montgomery, "Division by Invariant Integers using Multiplication", 1994.
        Value::Number(divisor @ 1..) if width < 32 => {
            let distance = u64::from(width + divisor.next_power_of_two().ilog2());
            (a * (1u64 << distance).div_ceil(divisor)) >> distance
        }
        _ => select(b.clone(), a / b.greater(1), 0),
    }
}
