//! `#[value]`: a struct or an enum that wires and registers can carry.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Data, DeriveInput, Error, Fields};

pub fn expand(item: &DeriveInput) -> syn::Result<TokenStream> {
    let name = &item.ident;
    let fields = match &item.data {
        Data::Enum(_) => {
            return Ok(quote! {
                #[derive(Clone, Copy, Debug, PartialEq, LogicState)]
                #item

                impl ::dino_netlist::form::Numbered for #name {
                    fn number(self) -> i128 {
                        self as i128
                    }
                }
            });
        }
        Data::Struct(it) if matches!(it.fields, Fields::Named(_)) => &it.fields,
        _ => return Err(Error::new(name.span(), "write an enum, or a struct with named fields")),
    };
    let names: Vec<_> = fields.iter().flat_map(|field| &field.ident).collect();
    let types: Vec<_> = fields.iter().map(|field| &field.ty).collect();
    let widths: Vec<_> =
        types.iter().map(|ty| quote_spanned!(ty.span()=> <#ty as Synth>::BITS)).collect();
    // What `#[hdl_gen]` calls to find a field.
    let finders = names.iter().enumerate().map(|(position, field)| {
        let [width, offset] = ["width", "offset"].map(|it| format_ident!("get_my_{it}_{field}"));
        let (own, below) = (&widths[position], &widths[..position]);
        quote! {
            #[doc(hidden)] pub fn #width(&self) -> usize { #own }
            #[doc(hidden)] pub fn #offset(&self) -> usize { 0 #(+ #below)* }
        }
    });
    let (generics, arguments, bounds) = item.generics.split_for_impl();
    Ok(quote! {
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        #item

        const _: () = {
            use ::dino_netlist::form;
            use ::dino_netlist::prelude::{Synth, TypeDescriptor, VCDValue, VerilogLiteral};

            #[allow(dead_code)]
            impl #generics #name #arguments #bounds {
                #(#finders)*
            }

            impl #generics Synth for #name #arguments #bounds {
                const BITS: usize = 0 #(+ #widths)*;

                fn descriptor() -> TypeDescriptor {
                    let fields = [#((stringify!(#names), <#types as Synth>::descriptor())),*];
                    form::describe_struct(stringify!(#name), &fields)
                }

                fn vcd(self) -> VCDValue {
                    VCDValue::Composite(vec![#(self.#names.vcd().into()),*])
                }

                fn verilog(self) -> VerilogLiteral {
                    form::pack(&[#((form::word_of(self.#names), #widths)),*]).into()
                }
            }
        };
    })
}
