//! The macros that blocks are written with. Use them through `dino_netlist::prelude`.
//!
//! [`macro@block`], [`macro@logic`], [`macro@function`] and [`macro@value`] are the form that
//! `docs/blocks.md` teaches.

mod block;
mod carried;
mod cfg;
mod circuit;
mod documented;
mod logic;
mod sites;
mod source;
mod value;

use proc_macro::TokenStream;
use quote::quote;
use syn::{Error, Item, ItemStruct, parse_macro_input};

/// Makes a struct of ports, registers, parameters and children a rust-hdl block, with a `Default`.
///
/// A port is `In<T>`, `Out<T>` or `Out<Register<T>>`. A block that names no `In<Clock>` gets one
/// called `clock`. `#[block(asynchronous_inputs)]` says that every input may change at any time.
///
/// | On a field | |
/// |---|---|
/// | `#[default(value)]` | what `Default` gives it |
/// | `#[on(clock)]` | its clock, in a block that has several |
/// | `#[log(column)]` | it has a column in the log |
/// | `#[pin(word, word = "text")]` | what a top block's port is for |
#[proc_macro_attribute]
pub fn block(arguments: TokenStream, input: TokenStream) -> TokenStream {
    let option: Option<syn::Ident> = parse_macro_input!(arguments);
    expand(quote!(block(#option)), TokenStream::new(), input, |item| block::expand(option, item))
}

/// Goes on the `impl` of a [`macro@block`] that holds its `fn logic()`. The other items are
/// ordinary Rust.
#[proc_macro_attribute]
pub fn logic(arguments: TokenStream, input: TokenStream) -> TokenStream {
    expand(quote!(logic), arguments, input, |item| Ok(logic::of_block(item)))
}

/// Makes a function of wires, which any block's logic can call. Each call builds its own gates.
#[proc_macro_attribute]
pub fn function(arguments: TokenStream, input: TokenStream) -> TokenStream {
    expand(quote!(function), arguments, input, |item| Ok(logic::of_function(item)))
}

/// Lets wires and registers carry a struct, an enum, or an array under a name of its own. An enum's
/// default is its first variant.
#[proc_macro_attribute]
pub fn value(arguments: TokenStream, input: TokenStream) -> TokenStream {
    expand(quote!(value), arguments, input, value::expand)
}

/// Records a plain rust-hdl block's name, and the doc comments on it and on its fields.
#[proc_macro_derive(Documented, attributes(pin, log))]
pub fn documented(input: TokenStream) -> TokenStream {
    documented::implement(&parse_macro_input!(input as ItemStruct), Vec::new()).into()
}

/// Goes on the `impl Logic` of a [`Documented`] block.
///
/// The logic itself is untouched. This records its lines, its `//` comments and the values of the
/// `UPPER_CASE` constants that it names, and refuses the forms that `#[hdl_gen]` would silently
/// change: inclusive ranges, match guards, unknown `bits…` functions and arithmetic on `.index()`.
#[proc_macro_attribute]
pub fn circuit(arguments: TokenStream, input: TokenStream) -> TokenStream {
    expand(quote!(circuit), arguments, input, |item| Ok(circuit::expand(item)))
}

/// Runs the attribute `ours` on an item, once that has no `#[cfg]` left in it.
fn expand<T: syn::parse::Parse>(
    ours: proc_macro2::TokenStream,
    unknown_options: TokenStream,
    input: TokenStream,
    translate: impl FnOnce(T) -> syn::Result<proc_macro2::TokenStream>,
) -> TokenStream {
    let item = input.clone();
    let again = quote!(#[::dino_netlist::prelude::#ours]);
    let mut code = match cfg::both_ways(&parse_macro_input!(item as Item), &again) {
        Some(both) => both,
        None => translate(parse_macro_input!(input)).unwrap_or_else(Error::into_compile_error),
    };
    if let Some(option) = unknown_options.into_iter().next() {
        let remedy = format!("write `#[{ours}]`, which has no options");
        code.extend(Error::new(option.span().into(), remedy).into_compile_error());
    }
    code.into()
}
