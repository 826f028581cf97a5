//! The blocks that hold state. Each simulates under rust-hdl, and tells the lowering what it is.

mod memory;
mod parameter;
mod register;
mod synchronizer;
pub(crate) mod tag;

pub use memory::{Ram, Rom};
pub use parameter::Parameter;
pub use register::Register;
pub use synchronizer::Synchronizer;

use rust_hdl_core::prelude::{Bits, Signed, bit_cast, signed_cast};

/// Widens a signed value by repeating its sign, or narrows it by dropping high bits.
///
/// Use this and not `signed_bit_cast`, which overflows the stack on the most negative value and
/// whose width does not reach the lowering.
pub fn bit_cast_signed<const TO: usize, const FROM: usize>(value: Signed<FROM>) -> Signed<TO> {
    let widened: Bits<TO> =
        if value.sign_bit() { !bit_cast(!value.inner()) } else { bit_cast(value.inner()) };
    signed_cast(widened)
}

/// `count` ports, registers or children, each with its default, for a `Vec` in a block.
pub fn several<T: Default>(count: usize) -> Vec<T> {
    std::iter::repeat_with(T::default).take(count).collect()
}

/// Connects registers to a clock, and makes each hold its value unless it is assigned later.
#[macro_export]
macro_rules! dff_setup {
    ($self:ident, $clock:ident, $($register:ident),+ $(,)?) => {
        $($self.$register.clock.next = $self.$clock.val();)+
        $($self.$register.d.next = $self.$register.q.val();)+
    };
}

/// Marks where `#[circuit]` found a comment.
#[doc(hidden)]
#[macro_export]
macro_rules! comment {
    ($number:literal) => {};
}
