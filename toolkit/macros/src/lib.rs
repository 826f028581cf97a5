//! Carries what rust-hdl forgets from Rust source into generated Verilog: a block's name, its
//! documentation, its comments and its named constants. Use these through `dino_netlist::prelude`.

mod comments;
mod constants;
mod erased;

use proc_macro::TokenStream;
use quote::quote;
use syn::visit::Visit;
use syn::visit_mut::VisitMut;
use syn::{Attribute, Expr, ExprLit, ImplItem, ItemImpl, ItemStruct, Lit, parse_macro_input};

/// Records a block's name and the doc comments on it and on its fields.
#[proc_macro_derive(Documented)]
pub fn documented(input: TokenStream) -> TokenStream {
    let block = parse_macro_input!(input as ItemStruct);
    let name = &block.ident;
    let (generics, arguments, bounds) = block.generics.split_for_impl();
    let doc = doc_comment(&block.attrs);
    let fields = block.fields.iter().map(|field| {
        let (name, doc) = (&field.ident, doc_comment(&field.attrs));
        quote!((stringify!(#name), #doc))
    });
    quote! {
        impl #generics ::dino_netlist::about::Documented for #name #arguments #bounds {
            const NAME: &'static str = stringify!(#name);
            const DOC: &'static str = #doc;
            const FIELD_DOCS: &'static [(&'static str, &'static str)] = &[#(#fields),*];
        }
    }
    .into()
}

/// Goes on the `impl Logic` of a [`Documented`] block.
///
/// The logic itself is untouched. This records its `//` comments and the values of the
/// `UPPER_CASE` constants that it names, and refuses the forms that `#[hdl_gen]` would silently
/// change: inclusive ranges, match guards, unknown `bits…` functions and arithmetic on `.index()`.
#[proc_macro_attribute]
pub fn circuit(_arguments: TokenStream, input: TokenStream) -> TokenStream {
    let mut logic = parse_macro_input!(input as ItemImpl);
    let mut constants = constants::Finder::default();
    let mut comments = Vec::new();
    for item in &mut logic.items {
        let ImplItem::Fn(function) = item else { continue };
        if let Err(error) = erased::refuse_in(&function.block) {
            return error.to_compile_error().into();
        }
        constants.visit_block(&function.block);
        comments::Marker::new(&function.block, &mut comments).visit_block_mut(&mut function.block);
    }
    let (names, paths): (Vec<_>, Vec<_>) = constants.found.into_iter().unzip();
    logic.items.push(syn::parse_quote! {
        fn timing(&self) -> Vec<::dino_netlist::prelude::TimingInfo> {
            ::dino_netlist::about::describe::<Self>(
                &[#((#names, ::dino_netlist::about::Number::number(#paths))),*],
                &[#(#comments),*],
            )
        }
    });
    quote!(#logic).into()
}

fn doc_comment(attributes: &[Attribute]) -> String {
    let docs = attributes.iter().filter(|attribute| attribute.path().is_ident("doc"));
    let lines =
        docs.filter_map(|attribute| match &attribute.meta.require_name_value().ok()?.value {
            Expr::Lit(ExprLit { lit: Lit::Str(line), .. }) => Some(line.value()),
            _ => None,
        });
    let lines: Vec<String> =
        lines.map(|line| line.strip_prefix(' ').unwrap_or(&line).into()).collect();
    lines.join("\n")
}
