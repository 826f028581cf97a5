//! Wires, and what can stand for one: constants, locals and struct literals.

use super::record::{self, Binding, Node, NodeId, Step};
use crate::check::Claim;
use crate::ir::{Spelling, mask, sign_extend};
use crate::primitives::tag::word_of;
use rust_hdl_core::prelude::{Bits, Signed, Synth, signed_cast};
use rust_hdl_core::prelude::{TypeDescriptor, TypeField, TypeKind};

/// A value in a block's logic.
#[derive(Clone, Copy)]
pub struct Wire<T> {
    pub now: T,
    pub(super) node: NodeId,
}

/// The type of a constant that counts bits.
pub type Count = Bits<32>;

impl<T: Synth> Wire<T> {
    pub(super) fn new(now: T, node: Node) -> Self {
        Self { now, node: record::node::<T>(node) }
    }

    pub fn whole(&self) -> Option<&T> {
        Some(&self.now)
    }
}

#[diagnostic::on_unimplemented(
    message = "a `{T}` is needed here, not a `{Self}`; to change a width, write `as`",
    label = "not a `{T}`"
)]
pub trait Operand<T> {
    fn wire(self) -> Wire<T>;
}

#[diagnostic::do_not_recommend]
impl<T> Operand<T> for Wire<T> {
    fn wire(self) -> Self {
        self
    }
}

#[diagnostic::do_not_recommend]
impl<T: Synth> Operand<T> for T {
    fn wire(self) -> Wire<T> {
        Wire::new(
            self,
            Node::Constant(if record::is_recording() { word_of(self) } else { 0 }, None),
        )
    }
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl<const N: usize> Operand<Bits<N>> for $integer {
            fn wire(self) -> Wire<Bits<N>> {
                integer(self as i128)
            }
        }

        #[diagnostic::do_not_recommend]
        impl<const N: usize> Operand<Signed<N>> for $integer {
            fn wire(self) -> Wire<Signed<N>> {
                integer(self as i128)
            }
        }
    )*};
}
integers!(u8, u16, u32, u64, usize, i8, i16, i32, i64, i128, isize);

fn integer<T: Number>(number: i128) -> Wire<T> {
    let now = T::wrapped(number);
    if now.number() != number {
        let (kind, width) = (if T::IS_SIGNED { "Signed" } else { "Bits" }, T::BITS);
        record::fault(format!("{number} does not fit in `{kind}<{width}>`; use a wider type"));
    }
    Wire::new(now, Node::Constant(number as u64, None))
}

#[diagnostic::on_unimplemented(message = "a `{Self}` is not a number; use one of its fields")]
pub trait Numbered: Synth {
    fn number(self) -> i128;
}

#[diagnostic::on_unimplemented(message = "a `{Self}` has no such operator; convert it with `as`")]
pub trait Number: Numbered {
    const IS_SIGNED: bool = false;
    /// The low bits of `number`.
    fn wrapped(number: i128) -> Self;
}

#[diagnostic::on_unimplemented(message = "this needs `Bits<N>` or `Signed<N>`, not a `{Self}`")]
pub trait Word: Number {}

#[diagnostic::on_unimplemented(message = "a `{Self}` cannot count; convert it with `as Bits<N>`")]
pub trait Unsigned: Number {}

impl Numbered for bool {
    fn number(self) -> i128 {
        self.into()
    }
}

impl Number for bool {
    fn wrapped(number: i128) -> Self {
        number & 1 == 1
    }
}

impl Unsigned for bool {}

impl<const N: usize> Numbered for Bits<N> {
    fn number(self) -> i128 {
        self.to_u64().into()
    }
}

impl<const N: usize> Number for Bits<N> {
    fn wrapped(number: i128) -> Self {
        (number as u64 & mask(N.clamp(1, 64) as u32)).into()
    }
}

impl<const N: usize> Word for Bits<N> {}
impl<const N: usize> Unsigned for Bits<N> {}

impl<const N: usize> Numbered for Signed<N> {
    fn number(self) -> i128 {
        sign_extend(self.inner().to_u64(), N.clamp(1, 64) as u32).into()
    }
}

impl<const N: usize> Number for Signed<N> {
    const IS_SIGNED: bool = true;

    fn wrapped(number: i128) -> Self {
        signed_cast(Bits::wrapped(number))
    }
}

impl<const N: usize> Word for Signed<N> {}

pub fn wire<T>(value: impl Operand<T>) -> Wire<T> {
    value.wire()
}

pub fn now<T>(value: impl Operand<T>) -> T {
    value.wire().now
}

pub fn condition(test: impl Condition) -> Wire<bool> {
    test.test()
}

#[diagnostic::on_unimplemented(message = "a condition is a `bool`; compare this, as in `x != 0`")]
pub trait Condition {
    fn test(self) -> Wire<bool>;
}

impl Condition for Wire<bool> {
    fn test(self) -> Self {
        self
    }
}

pub fn constant<T>(value: impl Operand<T>, spelling: Option<Spelling>) -> Wire<T> {
    let wire = value.wire();
    if let Some(spelling) = spelling {
        record::respell(wire.node, spelling);
    }
    wire
}

pub fn local<T: Synth>(name: &'static str, is_mutable: bool, value: impl Operand<T>) -> Wire<T> {
    bind(name, if is_mutable { Binding::LetMut } else { Binding::Let }, value.wire())
}

pub fn argument<T: Synth>(name: &'static str, value: impl Operand<T>) -> Wire<T> {
    bind(name, Binding::Argument, value.wire())
}

fn bind<T: Synth>(name: &'static str, binding: Binding, value: Wire<T>) -> Wire<T> {
    let local = Wire::new(value.now, Node::Local);
    record::step(Step::Let { local: local.node, name, binding, value: value.node });
    local
}

/// Assigns to a `let mut`, or to a field of one, and gives the value to store.
pub fn vary<T>(target: Wire<T>, value: impl Operand<T>) -> T {
    let value = value.wire();
    record::step(Step::Assign { target: target.node, value: value.node, is_update: false });
    value.now
}

/// Checks are only recorded. rust-hdl's simulator has nowhere to keep a [`past`].
pub fn check(claim: Claim, test: impl Condition, message: &'static str) {
    record::step(Step::Check(claim, test.test().node, message));
}

pub fn past<T: Synth>(value: impl Operand<T>) -> Wire<T> {
    Wire::new(T::default(), Node::Past(value.wire().node))
}

/// A struct literal in the making.
#[derive(Default)]
pub struct Parts(Vec<(&'static str, NodeId)>, Option<NodeId>);

impl Parts {
    pub fn field<F>(&mut self, name: &'static str, value: impl Operand<F>) -> F {
        let value = value.wire();
        self.0.extend(record::is_recording().then_some((name, value.node)));
        value.now
    }

    pub fn rest<T>(&mut self, value: impl Operand<T>) -> T {
        let value = value.wire();
        self.1 = Some(value.node);
        value.now
    }

    pub fn whole<T: Synth>(self, now: T) -> Wire<T> {
        Wire::new(now, Node::Struct(self.0, self.1))
    }
}

/// `Synth::descriptor`, for `#[value]`.
pub fn describe_struct(name: &str, fields: &[(&str, TypeDescriptor)]) -> TypeDescriptor {
    let field = |(name, kind): &(&str, TypeDescriptor)| {
        Box::new(TypeField { fieldname: (*name).into(), kind: kind.clone() })
    };
    TypeDescriptor {
        name: name.into(),
        kind: TypeKind::Composite(fields.iter().map(field).collect()),
    }
}

/// Words and their widths, side by side, the first lowest.
pub fn pack(fields: &[(u64, usize)]) -> u64 {
    fields.iter().rev().fold(0, |high, &(word, width)| high.unbounded_shl(width as u32) | word)
}
