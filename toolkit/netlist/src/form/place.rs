//! The way from a block to one of its signals, for reading.
//!
//! Rust prefers a type's own methods to a trait's. So `settle` reads a signal, a register or a
//! parameter, unwraps an `Option`, and by [`Settle`] leaves anything else alone.

use super::record::{self, Address, Node};
use super::wire::Wire;
use crate::{Parameter, Register};
use rust_hdl_core::prelude::{Constant, In, Out, Signal, Synth};

/// A member of a block. It is `None` inside an optional child that is left out.
pub struct Place<'a, M>(Option<&'a M>);

pub trait Settle: Sized {
    fn settle(self) -> Self {
        self
    }

    /// What a table calls this row.
    fn label(&self) -> &'static str {
        ""
    }
}

impl<M> Settle for Place<'_, M> {}
impl<T> Settle for Wire<T> {}

impl<'a, M> Place<'a, M> {
    pub fn of(member: &'a M) -> Self {
        Self(Some(member))
    }

    pub fn whole(&self) -> Option<&'a M> {
        self.0
    }

    pub fn part<F>(&self, _name: &str, part: Option<&'a F>) -> Place<'a, F> {
        Place(part)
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
                "this reads a `Parameter` with no value; set it in the constructor".into(),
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

#[diagnostic::on_unimplemented(
    message = "only a list has items; for a wire's bit, write `.bit(n)`"
)]
pub trait List<'a> {
    type Item;
    fn all(self) -> Option<&'a [Self::Item]>;
}

impl<'a, M> List<'a> for Place<'a, Vec<M>> {
    type Item = M;

    fn all(self) -> Option<&'a [M]> {
        self.0.map(Vec::as_slice)
    }
}

impl<'a, M, const N: usize> List<'a> for Place<'a, [M; N]> {
    type Item = M;

    fn all(self) -> Option<&'a [M]> {
        self.0.map(|items| items.as_slice())
    }
}

pub fn item<'a, L: List<'a>>(list: L, name: &str, index: usize) -> Place<'a, L::Item> {
    let items = list.all();
    if let Some(count) = items.map(<[_]>::len).filter(|&count| index >= count) {
        record::fault(format!("`{name}[{index}]` is past the end; `{name}` has {count} items"));
    }
    Place(items.and_then(|items| items.get(index)))
}

pub fn items<'a, L: List<'a>>(list: L) -> Vec<Place<'a, L::Item>> {
    list.all().map_or(vec![Place(None)], |items| items.iter().map(Place::of).collect())
}
