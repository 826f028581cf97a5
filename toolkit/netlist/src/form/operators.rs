//! The operators. Each calculates on plain integers, and wraps the result to its type.

use super::record::{self, Node, NodeId};
use super::wire::{Condition, Number, Numbered, Operand, Unsigned, Wire, Word};
use crate::ir::{BinaryOp, UnaryOp, mask};
use rust_hdl_core::prelude::{Bits, Synth};

macro_rules! arithmetic {
    ($($name:ident: $kind:ident, $op:ident, $calculate:expr;)*) => {$(
        pub fn $name<T: $kind>(a: impl Operand<T>, b: impl Operand<T>) -> Wire<T> {
            let (a, b) = (a.wire(), b.wire());
            let now = T::wrapped($calculate(a.now.number(), b.now.number()));
            Wire::new(now, Node::Binary(BinaryOp::$op, a.node, b.node))
        }
    )*};
}
arithmetic! {
    add: Word, Add, i128::wrapping_add;
    subtract: Word, Subtract, i128::wrapping_sub;
    multiply: Word, Multiply, i128::wrapping_mul;
    and: Number, And, std::ops::BitAnd::bitand;
    or: Number, Or, std::ops::BitOr::bitor;
    xor: Number, Xor, std::ops::BitXor::bitxor;
}

macro_rules! orderings {
    ($($name:ident: $op:ident, $symbol:tt;)*) => {$(
        pub fn $name<T: Word>(a: impl Operand<T>, b: impl Operand<T>) -> Wire<bool> {
            let (a, b, op) = (a.wire(), b.wire(), BinaryOp::$op { signed: T::IS_SIGNED });
            Wire::new(a.now.number() $symbol b.now.number(), Node::Binary(op, a.node, b.node))
        }
    )*};
}
orderings! {
    less: Less, <;
    less_or_equal: LessOrEqual, <=;
    greater: Greater, >;
    greater_or_equal: GreaterOrEqual, >=;
}

pub fn equal<T: Synth>(a: impl Operand<T>, b: impl Operand<T>) -> Wire<bool> {
    let (a, b) = (a.wire(), b.wire());
    Wire::new(a.now == b.now, Node::Binary(BinaryOp::Equal, a.node, b.node))
}

pub fn not_equal<T: Synth>(a: impl Operand<T>, b: impl Operand<T>) -> Wire<bool> {
    let (a, b) = (a.wire(), b.wire());
    Wire::new(a.now != b.now, Node::Binary(BinaryOp::NotEqual, a.node, b.node))
}

pub fn both(a: impl Condition, b: impl Condition) -> Wire<bool> {
    and(a.test(), b.test())
}

pub fn either(a: impl Condition, b: impl Condition) -> Wire<bool> {
    or(a.test(), b.test())
}

pub fn not<T: Number>(a: Wire<T>) -> Wire<T> {
    Wire::new(T::wrapped(!a.now.number()), Node::Unary(UnaryOp::Not, a.node))
}

pub fn negate<T: Word>(a: Wire<T>) -> Wire<T> {
    Wire::new(T::wrapped(-a.now.number()), Node::Unary(UnaryOp::Negate, a.node))
}

pub fn any<T: Word>(a: Wire<T>) -> Wire<bool> {
    Wire::new(a.now.number() != 0, Node::Unary(UnaryOp::Any, a.node))
}

pub fn all<T: Word>(a: Wire<T>) -> Wire<bool> {
    Wire::new(T::wrapped(-1) == a.now, Node::Unary(UnaryOp::All, a.node))
}

pub fn shift_left<T: Word, D: Unsigned>(a: Wire<T>, by: Wire<D>) -> Wire<T> {
    let now = T::wrapped(a.now.number() << by.now.number().min(64));
    Wire::new(now, Node::Binary(BinaryOp::ShiftLeft, a.node, by.node))
}

/// A signed value keeps its sign, as in Rust.
pub fn shift_right<T: Word, D: Unsigned>(a: Wire<T>, by: Wire<D>) -> Wire<T> {
    let now = T::wrapped(a.now.number() >> by.now.number().min(64));
    Wire::new(now, Node::Binary(BinaryOp::ShiftRight, a.node, by.node))
}

/// `as`, with the meaning that it has between Rust's integers.
pub fn cast<F: Numbered, T: Word>(a: Wire<F>) -> Wire<T> {
    Wire::new(T::wrapped(a.now.number()), Node::Cast(a.node))
}

pub fn bit<T: Word, D: Unsigned>(word: Wire<T>, position: Wire<D>) -> Wire<bool> {
    slice(word, position)
}

pub fn bits<const N: usize, T: Word, D: Unsigned>(word: Wire<T>, low: Wire<D>) -> Wire<Bits<N>> {
    slice(word, low)
}

fn slice<R: Number, T: Word, D: Unsigned>(word: Wire<T>, low: Wire<D>) -> Wire<R> {
    let now = R::wrapped(i128::from(unsigned(word.now)) >> low.now.number().min(64));
    Wire::new(now, Node::Slice(word.node, low.node))
}

pub fn with_bit<T: Word, D: Unsigned>(
    word: Wire<T>,
    at: Wire<D>,
    level: impl Condition,
) -> Wire<T> {
    let (place, level) = (1 << at.now.number().min(64), level.test());
    let now = if level.now { word.now.number() | place } else { word.now.number() & !place };
    Wire::new(T::wrapped(now), Node::WithBit(word.node, at.node, level.node))
}

/// One argument of [`concat`].
pub struct Part {
    word: u64,
    width: usize,
    node: NodeId,
}

pub fn part<T: Numbered>(wire: Wire<T>) -> Part {
    Part { word: unsigned(wire.now), width: T::BITS, node: wire.node }
}

pub fn concat<T: Word>(highest_first: &[Part]) -> Wire<T> {
    let (given, wanted) = (highest_first.iter().map(|part| part.width).sum::<usize>(), T::BITS);
    if given != wanted {
        record::fault(format!(
            "`concat` has {given} bits where {wanted} are needed; pad with `as`"
        ));
    }
    let join = |high: i128, part: &Part| high << part.width.min(64) | i128::from(part.word);
    let nodes = highest_first.iter().map(|part| part.node).collect();
    Wire::new(T::wrapped(highest_first.iter().fold(0, join)), Node::Concat(nodes))
}

fn unsigned<T: Numbered>(value: T) -> u64 {
    value.number() as u64 & mask(T::BITS.clamp(1, 64) as u32)
}
