use rust_hdl_core::prelude::*;

/// A value that is fixed when the block is built, and becomes a `localparam`.
///
/// It is rust-hdl's `Constant` with a `Default`, so that a block's constructor can name only its
/// parameters and end with `..Self::default()`. A `Vec` of them is a look-up table.
/// A `#[logic]` block refuses to read one that was left at its default.
#[derive(Clone, Copy, Debug)]
pub struct Parameter<T: Synth> {
    pub(crate) constant: Constant<T>,
    pub(crate) label: &'static str,
    pub(crate) is_given: bool,
}

impl<T: Synth> Parameter<T> {
    /// Fixes the value.
    pub fn new(value: impl Into<T>) -> Self {
        Self { constant: Constant::new(value.into()), label: "", is_given: true }
    }

    /// A look-up table of these values.
    pub fn table(values: impl IntoIterator<Item = impl Into<T>>) -> Vec<Self> {
        values.into_iter().map(Self::new).collect()
    }

    /// A look-up table whose rows have names in the Verilog.
    pub fn labelled(rows: impl IntoIterator<Item = (&'static str, impl Into<T>)>) -> Vec<Self> {
        rows.into_iter().map(|(label, value)| Self { label, ..Self::new(value) }).collect()
    }

    /// The value.
    pub fn val(&self) -> T {
        self.constant.val()
    }
}

impl<T: Synth> Default for Parameter<T> {
    fn default() -> Self {
        Self { is_given: false, ..Self::new(T::default()) }
    }
}

impl<T: Synth> Logic for Parameter<T> {
    fn update(&mut self) {}
}

impl<T: Synth> Block for Parameter<T> {
    fn connect_all(&mut self) {}

    fn update_all(&mut self) {}

    fn has_changed(&self) -> bool {
        false
    }

    fn accept(&self, name: &str, probe: &mut dyn Probe) {
        self.constant.accept(name, probe);
    }
}
