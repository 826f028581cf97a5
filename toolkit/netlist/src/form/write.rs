//! Assignments. The logic only reads its block, so its writes wait until it has run.

use super::constant::Count;
use super::group::Array;
use super::number::{Numbered, Word};
use super::operators::bits;
use super::place::Settle;
use super::record::{self, Step};
use super::wire::{Operand, Wire};
use crate::{Parameter, Register};
use rust_hdl_core::prelude::{Bits, Direction, Logic, Signal, Synth};

/// A new value for a `T`, or for some of its bits.
pub struct Change<T> {
    new: T,
    /// The bits that change.
    mask: i128,
    /// Makes the result from the old value, the new and the mask.
    merge: fn(T, T, i128) -> T,
}

impl<T: Copy> Change<T> {
    /// `target` is what reading the place gives. `is_update` is for `+=` and its like, and `site`
    /// is where the source names the target.
    pub fn whole(
        target: Wire<T>,
        value: impl Operand<T>,
        is_update: bool,
        site: &'static str,
    ) -> Self {
        let value = value.wire();
        record::step(Step::Assign { target: target.node, value: value.node, is_update });
        target.assigned(site);
        Self { new: value.now, mask: -1, merge: |_, new, _| new }
    }

    pub(super) fn apply_to(self, place: &mut T) {
        *place = (self.merge)(*place, self.new, self.mask);
    }
}

impl<T: Word> Change<T> {
    /// The same for `N` bits of `word`, from bit `low` up.
    pub fn bits<const N: usize>(
        word: Wire<T>,
        low: Wire<Count>,
        value: Wire<Bits<N>>,
        is_update: bool,
        site: &'static str,
    ) -> Self {
        let target = bits::<N, _, _>(word, low);
        record::step(Step::Assign { target: target.node, value: value.node, is_update });
        word.assigned(site);
        let placed = |bits: i128| bits.unbounded_shl(low.now.word() as u32);
        Self {
            new: T::wrapped(placed(value.now.number())),
            mask: placed((1 << N.min(64)) - 1),
            merge: |old, new, mask| T::wrapped(old.number() & !mask | new.number() & mask),
        }
    }
}

/// Reaches a signal, and stores its value if told to.
type Write<'w, B> = Box<dyn FnOnce(&mut B, bool) + 'w>;

pub struct Writes<'w, B>(Vec<Write<'w, B>>);

impl<B> Default for Writes<'_, B> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'w, B> Writes<'w, B> {
    /// `reach` finds where the next value goes.
    pub fn set<T: Copy + 'w>(
        &mut self,
        change: Change<T>,
        reach: impl FnOnce(&mut B) -> Option<&mut T> + 'w,
    ) {
        self.0.push(Box::new(move |block, stores| match reach(block) {
            Some(next) if stores => change.apply_to(next),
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

/// One step of the way to what is assigned. It opens as a place settles: with `open` on the way to
/// a wire, and with `open_next` on the way to a register.
pub struct Opening<'a, M>(pub &'a mut M);

pub trait Open<'a, M>: Sized {
    fn open(self) -> Option<&'a mut M>;

    fn open_next(self) -> Option<&'a mut M> {
        self.open()
    }

    /// This is for what is no list, where reading the place has failed to compile already.
    fn item(self, _index: usize) -> Option<&'a mut bool> {
        None
    }
}

impl<'a, M> Open<'a, M> for Opening<'a, M> {
    fn open(self) -> Option<&'a mut M> {
        Some(self.0)
    }
}

macro_rules! lists {
    ($([$($generics:tt)*] $list:ty;)*) => {$(
        impl<'a, M, $($generics)*> Opening<'a, $list> {
            pub fn item(self, index: usize) -> Option<&'a mut M> {
                self.0.get_mut(index)
            }
        }
    )*};
}
lists! {
    [] Vec<M>;
    [const N: usize] [M; N];
    [const N: usize] Array<M, N>;
}

/// Nothing has this trait or the next two. They only carry their messages.
#[diagnostic::on_unimplemented(message = "this is a register; write `next.` before it")]
pub trait WrittenAsWire {}

#[diagnostic::on_unimplemented(message = "this is not a register; leave out `next.`")]
pub trait WrittenAsRegister {}

#[diagnostic::on_unimplemented(message = "a `Parameter` is fixed; set it in the constructor")]
pub trait Changed {}

impl<'a, D: Direction, T: Synth> Opening<'a, Signal<D, T>> {
    pub fn open(self) -> Option<&'a mut T> {
        self.0.connect();
        Some(&mut self.0.next)
    }

    pub fn open_next(self) -> Option<&'a mut T>
    where
        T: WrittenAsRegister,
    {
        None
    }
}

impl<'a, T: Synth> Opening<'a, Register<T>> {
    pub fn open(self) -> Option<&'a mut T>
    where
        T: WrittenAsWire,
    {
        None
    }

    pub fn open_next(self) -> Option<&'a mut T> {
        Some(&mut self.0.d.next)
    }
}

impl<'a, T: Synth> Opening<'a, Parameter<T>> {
    pub fn open(self) -> Option<&'a mut T>
    where
        T: Changed,
    {
        None
    }

    pub fn open_next(self) -> Option<&'a mut T>
    where
        T: Changed,
    {
        None
    }
}

impl<'a, M> Opening<'a, Option<M>> {
    pub fn open(self) -> Option<&'a mut M> {
        self.0.as_mut()
    }
}
