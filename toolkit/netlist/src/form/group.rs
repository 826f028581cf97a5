//! Structs, tuples and arrays.
//!
//! rust-hdl's signals cannot carry Rust's own tuples and arrays, so the macros put the types here
//! in their place.

use super::mode::is_recording;
use super::place::Settle;
use super::record::{Node, NodeId};
use super::wire::{Operand, Whole, Wire};
use crate::ir::Shape;
use rust_hdl_core::prelude::{
    Synth, TypeDescriptor, TypeField, TypeKind, VCDValue, VerilogLiteral,
};
use std::ops::{Deref, DerefMut};

/// What `[T; N]` stands for in a port, a register, a memory or a `#[value]`.
///
/// Outside the logic, make one from an array with `.into()`, and use it as an array.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Array<T, const N: usize> {
    items: [T; N],
}

impl<T: Default, const N: usize> Default for Array<T, N> {
    fn default() -> Self {
        Self { items: std::array::from_fn(|_| T::default()) }
    }
}

impl<T, Item: Into<T>, const N: usize> From<[Item; N]> for Array<T, N> {
    fn from(items: [Item; N]) -> Self {
        Self { items: items.map(Item::into) }
    }
}

impl<T, const N: usize> Deref for Array<T, N> {
    type Target = [T; N];

    fn deref(&self) -> &[T; N] {
        &self.items
    }
}

impl<T, const N: usize> DerefMut for Array<T, N> {
    fn deref_mut(&mut self) -> &mut [T; N] {
        &mut self.items
    }
}

impl<T: Synth, const N: usize> Synth for Array<T, N> {
    const BITS: usize = N * T::BITS;

    fn descriptor() -> TypeDescriptor {
        let item = T::descriptor();
        describe_struct("array", (0..N).map(|number| (number.to_string(), item.clone())))
    }

    fn vcd(self) -> VCDValue {
        VCDValue::Composite(self.iter().map(|item| item.vcd().into()).collect())
    }

    fn verilog(self) -> VerilogLiteral {
        literal_of(self)
    }
}

#[diagnostic::do_not_recommend]
impl<T: Synth, Item: Operand<T>, const N: usize> Operand<Array<T, N>> for [Item; N] {
    fn wire(self) -> Wire<Array<T, N>> {
        let wires = self.map(Item::wire);
        let nodes = wires.iter().map(|wire| wire.node).collect();
        Wire::new(Array { items: wires.map(|wire| wire.now) }, Node::Array(nodes))
    }
}

#[diagnostic::do_not_recommend]
impl<T: Synth, Item: Operand<T> + Copy, const N: usize> Operand<Array<T, N>> for &[Item; N] {
    fn wire(self) -> Wire<Array<T, N>> {
        (*self).wire()
    }
}

pub fn array<T: Synth, const N: usize>(items: [Wire<T>; N]) -> Wire<Array<T, N>> {
    items.wire()
}

macro_rules! tuples {
    ($($tuple:ident: $($number:tt $carried:ident $given:ident),+;)*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        pub struct $tuple<$($carried),+>($(pub $carried),+);

        impl<$($carried, $given: Into<$carried>),+> From<($($given),+)> for $tuple<$($carried),+> {
            fn from(items: ($($given),+)) -> Self {
                Self($(items.$number.into()),+)
            }
        }

        impl<$($carried: Synth),+> Synth for $tuple<$($carried),+> {
            const BITS: usize = 0 $(+ $carried::BITS)+;

            fn descriptor() -> TypeDescriptor {
                describe_struct("tuple", [$((stringify!($number), $carried::descriptor())),+])
            }

            fn vcd(self) -> VCDValue {
                VCDValue::Composite(vec![$(self.$number.vcd().into()),+])
            }

            fn verilog(self) -> VerilogLiteral {
                literal_of(self)
            }
        }

        impl<$($carried: Synth),+> Wire<$tuple<$($carried),+>> {
            /// Its items. Unlike `.0`, this leaves their types to be inferred later.
            pub fn apart(self) -> ($(Wire<$carried>),+) {
                ($(self.part(Some(&self.now.$number), stringify!($number))),+)
            }
        }

        #[diagnostic::do_not_recommend]
        impl<$($carried: Synth, $given: Operand<$carried>),+> Operand<$tuple<$($carried),+>>
            for ($($given),+)
        {
            fn wire(self) -> Wire<$tuple<$($carried),+>> {
                let wires = ($(self.$number.wire()),+);
                Wire::new($tuple($(wires.$number.now),+), Node::Tuple(vec![$(wires.$number.node),+]))
            }
        }
    )*};
}
tuples! {
    Tuple2: 0 A P, 1 B Q;
    Tuple3: 0 A P, 1 B Q, 2 C R;
    Tuple4: 0 A P, 1 B Q, 2 C R, 3 D S;
    Tuple5: 0 A P, 1 B Q, 2 C R, 3 D S, 4 E T;
    Tuple6: 0 A P, 1 B Q, 2 C R, 3 D S, 4 E T, 5 F U;
}

/// A struct literal in the making.
#[derive(Default)]
pub struct Parts(Vec<(&'static str, NodeId)>, Option<NodeId>);

impl Parts {
    /// `site` is where the source names it.
    pub fn field<F>(
        &mut self,
        name: &'static str,
        site: &'static str,
        value: impl Operand<F>,
    ) -> F {
        let value = value.wire().mentioned(site);
        if is_recording() {
            self.0.push((name, value.node));
        }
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

/// `Synth::descriptor`, from each field's name and descriptor.
pub fn describe_struct(
    name: &str,
    fields: impl IntoIterator<Item = (impl Into<String>, TypeDescriptor)>,
) -> TypeDescriptor {
    let fields = fields.into_iter().map(|(name, kind)| TypeField { fieldname: name.into(), kind });
    TypeDescriptor { name: name.into(), kind: TypeKind::Composite(fields.map(Box::new).collect()) }
}

/// `Synth::descriptor`, from each variant's name and discriminant.
pub fn describe_enum(name: &str, variants: &[(&str, i128)]) -> TypeDescriptor {
    let variants = variants.iter().map(|(variant, number)| format!("{variant}={number}"));
    TypeDescriptor { name: name.into(), kind: TypeKind::Enum(variants.collect()) }
}

/// `Synth::verilog`, which only rust-hdl's own writer asks for.
pub fn literal_of<T: Synth>(value: T) -> VerilogLiteral {
    let shape = Shape::of(&T::descriptor());
    shape.packed(&shape.words_of(&value.vcd())).into()
}
