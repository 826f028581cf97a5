//! Emits nodes, each at the point where it is first needed.
//!
//! Nodes have no side effects, so leaving out those behind an untaken branch changes no result.
//! Every value is a 64-bit integer whose bits above the node's width are 0.

use super::Emitter;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{Block, InstBuilder, Value};
use dino_netlist::flat::{BinaryOp, Node, NodeId, UnaryOp, WordId, mask};
use std::collections::BTreeSet;

/// A mux whose arms cost fewer operations than this works out both, and does not branch.
const WORTH_A_BRANCH: usize = 2;

impl Emitter<'_> {
    /// A word's value before this edge.
    pub(super) fn word(&mut self, word: WordId) -> Value {
        match self.resident.get(&word) {
            Some(&variable) => self.builder.use_var(variable),
            None => self.load(word),
        }
    }

    pub(super) fn value(&mut self, id: NodeId) -> Value {
        if let Some(known) = self.recall(id) {
            return known;
        }
        self.branch_budget = self.branch_budget.saturating_sub(1);
        let graph = &self.netlist.graph;
        let value = match graph.node(id) {
            Node::Constant(value) => return self.number(value),
            Node::Word(word) => return self.word(word),
            Node::Unary(op, a) => self.unary(op, a),
            Node::Binary(op, a, b) => self.binary(op, a, b),
            Node::Mux(test, a, b) => self.mux(test, a, b),
            Node::Slice(a, low) => {
                let whole = self.value(a);
                let shifted = self.builder.ins().ushr_imm_u(whole, i64::from(low));
                let is_top = low + graph.width(id) == graph.width(a);
                if is_top { shifted } else { self.wrap(shifted, graph.width(id)) }
            }
            Node::Concat(low, high) => {
                let (low_value, high_value) = (self.value(low), self.value(high));
                let raised = self.builder.ins().ishl_imm_u(high_value, i64::from(graph.width(low)));
                self.builder.ins().bor(low_value, raised)
            }
        };
        self.known.push((id, value));
        value
    }

    /// Emits `yes` to run if the bit `test` is set, and `no` to run if it is not.
    pub(super) fn either(
        &mut self,
        test: NodeId,
        yes: impl FnOnce(&mut Self),
        no: impl FnOnce(&mut Self),
    ) {
        let [yes_block, no_block, after] = [(); 3].map(|()| self.builder.create_block());
        self.branch(test, yes_block, no_block);
        self.fill(yes_block, after, yes);
        self.fill(no_block, after, no);
        self.builder.switch_to_block(after);
    }

    /// Jumps on a bit, stopping at the first operand of `&&` or `||` that settles it.
    fn branch(&mut self, test: NodeId, yes: Block, no: Block) {
        self.branch_budget = self.branch_budget.saturating_sub(1);
        let graph = &self.netlist.graph;
        let may_split = self.branch_budget > 0 && self.recall(test).is_none();
        match graph.node(test) {
            Node::Unary(UnaryOp::Not, a) if may_split => self.branch(a, no, yes),
            Node::Binary(op @ (BinaryOp::And | BinaryOp::Or), a, b) if may_split => {
                let second = self.builder.create_block();
                let (if_set, if_clear) =
                    if op == BinaryOp::And { (second, no) } else { (yes, second) };
                self.branch(a, if_set, if_clear);
                let known_before = self.known.len();
                self.builder.switch_to_block(second);
                self.branch(b, yes, no);
                self.known.truncate(known_before);
            }
            _ => {
                let value = self.value(test);
                self.builder.ins().brif(value, yes, &[], no, &[]);
            }
        }
    }

    fn mux(&mut self, test: NodeId, a: NodeId, b: NodeId) -> Value {
        if self.branch_budget > 0 {
            let (for_a, for_b) = (self.still_to_do(a), self.still_to_do(b));
            let is_mux = |id| matches!(self.netlist.graph.node(id), Node::Mux(..));
            // A chain of muxes is a `case`, and the rest of the chain is always worth avoiding.
            if for_a.symmetric_difference(&for_b).count() >= WORTH_A_BRANCH
                || is_mux(b) && for_b.contains(&b) && !for_a.contains(&b)
            {
                // What both arms need comes first, or a chain of muxes would double at each link.
                for &shared in for_a.intersection(&for_b).collect::<Vec<_>>().into_iter().rev() {
                    self.value(shared);
                }
                let result = self.builder.declare_var(I64);
                let arm = |node| {
                    move |emitter: &mut Self| {
                        let value = emitter.value(node);
                        emitter.builder.def_var(result, value);
                    }
                };
                self.either(test, arm(a), arm(b));
                return self.builder.use_var(result);
            }
        }
        let [test, a, b] = [test, a, b].map(|id| self.value(id));
        self.builder.ins().select(test, a, b)
    }

    fn recall(&self, id: NodeId) -> Option<Value> {
        self.known.iter().rfind(|(known, _)| *known == id).map(|&(_, value)| value)
    }

    /// The operations that `root` needs and that have not been emitted.
    fn still_to_do(&self, root: NodeId) -> BTreeSet<NodeId> {
        let (mut found, mut pending) = (BTreeSet::new(), vec![root]);
        while let Some(id) = pending.pop() {
            let node = self.netlist.graph.node(id);
            if node.operands().count() > 0 && self.recall(id).is_none() && found.insert(id) {
                pending.extend(node.operands());
            }
        }
        found
    }

    fn unary(&mut self, op: UnaryOp, operand: NodeId) -> Value {
        let (a, width) = (self.value(operand), self.netlist.graph.width(operand));
        let all_ones = mask(width) as i64;
        let is_true = match op {
            UnaryOp::Not => return self.builder.ins().bxor_imm_u(a, all_ones),
            UnaryOp::Negate => {
                let negated = self.builder.ins().ineg(a);
                return self.wrap(negated, width);
            }
            UnaryOp::Parity => {
                let ones = self.builder.ins().popcnt(a);
                return self.wrap(ones, 1);
            }
            UnaryOp::All => self.builder.ins().icmp_imm_u(IntCC::Equal, a, all_ones),
            UnaryOp::Any => self.builder.ins().icmp_imm_u(IntCC::NotEqual, a, 0),
        };
        self.builder.ins().uextend(I64, is_true)
    }

    fn binary(&mut self, op: BinaryOp, left: NodeId, right: NodeId) -> Value {
        let width = self.netlist.graph.width(left);
        let (a, b) = (self.value(left), self.value(right));
        let instruction = self.builder.ins();
        let unwrapped = match op {
            BinaryOp::And => return instruction.band(a, b),
            BinaryOp::Or => return instruction.bor(a, b),
            BinaryOp::Xor => return instruction.bxor(a, b),
            BinaryOp::Add => instruction.iadd(a, b),
            BinaryOp::Subtract => instruction.isub(a, b),
            BinaryOp::Multiply => instruction.imul(a, b),
            BinaryOp::ShiftLeft | BinaryOp::ShiftRight => {
                let shifted = if op == BinaryOp::ShiftLeft {
                    instruction.ishl(a, b)
                } else {
                    instruction.ushr(a, b)
                };
                // The machine takes a distance modulo 64.
                let is_near = self.builder.ins().icmp_imm_u(IntCC::UnsignedLessThan, b, 64);
                let zero = self.number(0);
                self.builder.ins().select(is_near, shifted, zero)
            }
            BinaryOp::Equal => return self.compare(IntCC::Equal, a, b, None),
            BinaryOp::NotEqual => return self.compare(IntCC::NotEqual, a, b, None),
            BinaryOp::Less { signed } => {
                return self.compare(IntCC::SignedLessThan, a, b, signed.then_some(width));
            }
            BinaryOp::Greater { signed } => {
                return self.compare(IntCC::SignedGreaterThan, a, b, signed.then_some(width));
            }
            BinaryOp::LessOrEqual { signed } => {
                return self.compare(IntCC::SignedLessThanOrEqual, a, b, signed.then_some(width));
            }
            BinaryOp::GreaterOrEqual { signed } => {
                return self.compare(
                    IntCC::SignedGreaterThanOrEqual,
                    a,
                    b,
                    signed.then_some(width),
                );
            }
        };
        self.wrap(unwrapped, width)
    }

    /// Compares as unsigned, unless the operands have a `signed_width`.
    fn compare(
        &mut self,
        condition: IntCC,
        a: Value,
        b: Value,
        signed_width: Option<u32>,
    ) -> Value {
        let is_true = match signed_width {
            Some(width) => {
                // This puts each sign where the machine expects it.
                let [a, b] =
                    [a, b].map(|value| self.builder.ins().ishl_imm_u(value, i64::from(64 - width)));
                self.builder.ins().icmp(condition, a, b)
            }
            None => self.builder.ins().icmp(condition.unsigned(), a, b),
        };
        self.builder.ins().uextend(I64, is_true)
    }

    fn wrap(&mut self, value: Value, width: u32) -> Value {
        self.builder.ins().band_imm_u(value, mask(width) as i64)
    }
}
