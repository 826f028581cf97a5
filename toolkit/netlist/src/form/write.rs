//! Assignments. The logic only reads its block, so its writes wait until it has run.

use super::record::{self, Step};
use super::wire::{Operand, Wire};
use crate::{Parameter, Register};
use rust_hdl_core::prelude::{Direction, Logic, Signal, Synth};

/// Reaches a signal, and stores its value if told to.
type Write<'w, B> = Box<dyn FnOnce(&mut B, bool) + 'w>;

pub struct Writes<'w, B>(Vec<Write<'w, B>>);

impl<B> Default for Writes<'_, B> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'w, B> Writes<'w, B> {
    /// `target` is what reading the signal gives, and `reach` finds where its next value goes.
    pub fn set<T: Synth + 'w>(
        &mut self,
        target: Wire<T>,
        value: impl Operand<T>,
        is_update: bool,
        reach: impl FnOnce(&mut B) -> Option<&mut T> + 'w,
    ) {
        let Wire { now, node } = value.wire();
        record::step(Step::Assign { target: target.node, value: node, is_update });
        self.0.push(Box::new(move |block, stores| match reach(block) {
            Some(next) if stores => *next = now,
            _ => {}
        }));
    }

    pub(super) fn apply(self, block: &mut B) {
        self.0.into_iter().for_each(|write| write(block, true));
    }

    /// Reaching a signal is what marks it as driven.
    pub(super) fn connect(self, block: &mut B) {
        self.0.into_iter().for_each(|write| write(block, false));
    }
}

/// One step of the way to a wire. It opens as a place settles.
pub struct Opening<'a, M>(pub &'a mut M);

pub trait Open<'a, M> {
    fn open(self) -> Option<&'a mut M>;
}

impl<'a, M> Open<'a, M> for Opening<'a, M> {
    fn open(self) -> Option<&'a mut M> {
        Some(self.0)
    }
}

impl<'a, D: Direction, T: Synth> Opening<'a, Signal<D, T>> {
    pub fn open(self) -> Option<&'a mut T> {
        self.0.connect();
        Some(&mut self.0.next)
    }
}

impl<'a, M> Opening<'a, Option<M>> {
    pub fn open(self) -> Option<&'a mut M> {
        self.0.as_mut()
    }
}

/// Nothing has this trait or the next. They only carry their messages.
#[diagnostic::on_unimplemented(message = "this is a register; write `next.` before it")]
pub trait WrittenAsWire {}

#[diagnostic::on_unimplemented(message = "a `Parameter` is fixed; set it in the constructor")]
pub trait Changed {}

impl<'a, T: Synth> Opening<'a, Register<T>> {
    pub fn open(self) -> Option<&'a mut T>
    where
        T: WrittenAsWire,
    {
        None
    }
}

impl<'a, T: Synth> Opening<'a, Parameter<T>> {
    pub fn open(self) -> Option<&'a mut T>
    where
        T: Changed,
    {
        None
    }
}

#[diagnostic::on_unimplemented(message = "this is not a register; leave out `next.`")]
pub trait Stores<T> {
    fn next(&mut self) -> &mut T;
}

impl<T: Synth> Stores<T> for Register<T> {
    fn next(&mut self) -> &mut T {
        &mut self.d.next
    }
}

pub fn register<T>(register: &mut impl Stores<T>) -> &mut T {
    register.next()
}
