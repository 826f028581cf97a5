//! The way from a block to one of its signals, for reading.
//!
//! Rust prefers a type's own methods to a trait's. So `settle` reads a signal, a register or a
//! parameter, unwraps an `Option`, and by [`Settle`] leaves anything else alone.

use super::group::Array;
use super::record::{self, Address, Node, Step};
use super::wire::{Whole, Wire};
use super::write::Opening;
use crate::{Parameter, Register};
use rust_hdl_core::prelude::{Constant, In, Out, Signal, Synth};

/// A member of a block. It is `None` inside an optional child that is left out.
pub struct Place<'a, M>(Option<&'a M>);

impl<M> Clone for Place<'_, M> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<M> Copy for Place<'_, M> {}

pub trait Settle: Sized {
    fn settle(self) -> Self {
        self
    }

    /// What a table calls this row.
    fn label(&self) -> &'static str {
        ""
    }

    /// Says that the name at this site of the source stands for it. A child has no value to show.
    fn mentioned(self, _site: &'static str) -> Self {
        self
    }

    /// The same for a target that has just been assigned.
    fn assigned(self, _site: &'static str) {}
}

impl<M> Settle for Place<'_, M> {}

impl<T> Settle for Wire<T> {
    fn mentioned(self, site: &'static str) -> Self {
        record::step(Step::Mention(site, self.node));
        self
    }

    fn assigned(self, site: &'static str) {
        record::step(Step::Assigned(site, self.node));
    }
}

impl<'a, M> Place<'a, M> {
    pub fn whole(&self) -> Option<&'a M> {
        self.0
    }
}

/// The steps of a path. They are methods because Rust says nothing more of a method's result once
/// its receiver is in error, so a mistyped name gives one message.
pub trait Reach: Sized {
    fn __place(&self) -> Place<'_, Self> {
        Place(Some(self))
    }

    fn __some(&self) -> Option<&Self> {
        Some(self)
    }

    fn __opening(&mut self) -> Opening<'_, Self> {
        Opening(self)
    }

    fn __part_of<W: Whole<Self>>(self, whole: &W, name: &'static str) -> W::Part {
        whole.part(self, name)
    }
}

impl<M> Reach for M {}

impl<'a, M, F> Whole<Option<&'a F>> for Place<'_, M> {
    type Part = Place<'a, F>;

    fn part(&self, field: Option<&'a F>, _name: &str) -> Self::Part {
        Place(field)
    }
}

macro_rules! signals {
    ($($signal:ty),*) => {$(
        impl<T: Synth> Place<'_, $signal> {
            pub fn settle(self) -> Wire<T> {
                read(self.0.map(|signal| (signal.val(), address_of(signal))))
            }
        }
    )*};
}
signals!(Signal<In, T>, Signal<Out, T>, Constant<T>);

impl<T: Synth> Place<'_, Register<T>> {
    pub fn settle(self) -> Wire<T> {
        Place(self.0.map(|register| &register.q)).settle()
    }
}

impl<T: Synth> Place<'_, Parameter<T>> {
    pub fn settle(self) -> Wire<T> {
        if self.0.is_some_and(|parameter| !parameter.is_given) {
            record::fault(
                "this reads a `Parameter` with no value; set it in the constructor, and make the block with that".into(),
            );
        }
        Place(self.0.map(|parameter| &parameter.constant)).settle()
    }

    pub fn label(&self) -> &'static str {
        self.0.map_or("", |parameter| parameter.label)
    }
}

impl<'a, M> Place<'a, Option<M>> {
    pub fn settle(self) -> Place<'a, M> {
        Place(self.0.and_then(Option::as_ref))
    }
}

fn read<T: Synth>(signal: Option<(T, Address)>) -> Wire<T> {
    match signal {
        Some((now, address)) => Wire::new(now, Node::Signal(address)),
        None => Wire::new(T::default(), Node::Absent),
    }
}

pub(crate) fn address_of<S: ?Sized>(signal: &S) -> Address {
    std::ptr::from_ref(signal).addr()
}

impl<'a, L> Place<'a, L> {
    pub fn item<M>(self, name: &str, index: usize) -> Place<'a, M>
    where
        L: AsRef<[M]>,
    {
        let items = self.0.map(L::as_ref);
        if let Some(items) = items {
            check_index(name, index, items.len());
        }
        Place(items.and_then(|items| items.get(index)))
    }

    pub fn items<M>(self) -> Vec<Place<'a, M>>
    where
        L: AsRef<[M]>,
    {
        self.0.map_or(vec![Place(None)], |items| items.as_ref().iter().map(M::__place).collect())
    }

    /// A list inside a child that is left out has no items.
    pub fn __len<M>(self) -> usize
    where
        L: AsRef<[M]>,
    {
        self.0.map_or(0, |items| items.as_ref().len())
    }
}

#[diagnostic::on_unimplemented(
    message = "only a list has items; for a wire's bit, write `.bit(n)`"
)]
pub trait List<Item> {
    fn as_slice(&self) -> &[Item];
}

impl<T, const N: usize> List<T> for Array<T, N> {
    fn as_slice(&self) -> &[T] {
        &self[..]
    }
}

impl<T> Wire<T> {
    pub fn item<Item: Synth>(self, name: &str, index: usize) -> Wire<Item>
    where
        T: List<Item>,
    {
        let items = self.now.as_slice();
        check_index(name, index, items.len());
        let now = items.get(index).copied().unwrap_or_default();
        Wire::new(now, Node::Part(self.node, (index * Item::BITS) as u32))
    }

    pub fn items<Item: Synth>(self) -> Vec<Wire<Item>>
    where
        T: List<Item>,
    {
        let item = |(index, &now): (usize, &Item)| {
            Wire::new(now, Node::Part(self.node, (index * Item::BITS) as u32))
        };
        self.now.as_slice().iter().enumerate().map(item).collect()
    }

    pub fn __len<Item>(self) -> usize
    where
        T: List<Item>,
    {
        self.now.as_slice().len()
    }
}

fn check_index(name: &str, index: usize, count: usize) {
    if index >= count {
        record::fault(format!("`{name}[{index}]` is past the end; `{name}` has {count} items"));
    }
}
