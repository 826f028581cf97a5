//! `#[circuit]`, which tells the lowering what `#[hdl_gen]` leaves out of a block's logic.

mod comments;
mod constants;
mod erased;
mod mentions;

use proc_macro2::TokenStream;
use quote::quote;
use syn::visit::Visit;
use syn::visit_mut::VisitMut;
use syn::{ImplItem, ItemImpl, parse_quote};

pub fn expand(mut logic: ItemImpl) -> TokenStream {
    let (mut constants, mut marker) = (constants::Finder::default(), comments::Marker::default());
    let mut mentions = mentions::Finder::default();
    for item in &mut logic.items {
        let ImplItem::Fn(function) = item else { continue };
        if let Err(error) = erased::refuse_in(&function.block) {
            // The block still has its `impl Logic`, so that no other error follows from this one.
            let error = error.to_compile_error();
            function.attrs.clear();
            function.block = parse_quote!({ #error });
            continue;
        }
        constants.visit_block(&function.block);
        mentions.visit_block(&function.block);
        marker.visit_block_mut(&mut function.block);
    }
    let (names, paths): (Vec<_>, Vec<_>) = constants.found.into_iter().unzip();
    let (sites, signals): (Vec<_>, Vec<_>) = mentions.found.into_iter().unzip();
    let (markers, files) = (marker.0, mentions.files.list());
    logic.items.push(parse_quote! {
        fn timing(&self) -> Vec<::dino_netlist::prelude::TimingInfo> {
            ::dino_netlist::about::describe::<Self>(
                &[#((#names, ::dino_netlist::about::Number::number(#paths))),*],
                &[#(#markers),*],
                &[#((#sites, #signals)),*],
                #files,
            )
        }
    });
    quote!(#logic)
}
