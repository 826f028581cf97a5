use rust_hdl_core::prelude::*;

/// A value that is fixed when the block is built, and becomes a `localparam`.
///
/// It is rust-hdl's `Constant` with a `Default`, so that a block's constructor can name only its
/// parameters and end with `..Self::default()`. A `Vec` of them is a look-up table.
#[derive(Clone, Copy, Debug)]
pub struct Parameter<T: Synth>(Constant<T>);

impl<T: Synth> Parameter<T> {
    /// Fixes the value.
    pub fn new(value: impl Into<T>) -> Self {
        Self(Constant::new(value.into()))
    }

    /// A look-up table of these values.
    pub fn table(values: impl IntoIterator<Item = impl Into<T>>) -> Vec<Self> {
        values.into_iter().map(Self::new).collect()
    }

    /// The value.
    pub fn val(&self) -> T {
        self.0.val()
    }
}

impl<T: Synth> Default for Parameter<T> {
    fn default() -> Self {
        Self::new(T::default())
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
        self.0.accept(name, probe);
    }
}
