//! `#[logic]` and `#[function]`: from logic as it is written to calls of `dino_netlist::form`.
//!
//! ```text
//! if full { next.count += 1; }     becomes, roughly,
//!
//! let mut choice = Choice::of(self.full.__place().settle());
//! if choice.enter(&[constant(true)]) {
//!     writes.update(count, add(count, constant(1)), |block| register(&mut block.count));
//!     choice.leave();
//! }
//! ```
//!
//! Under rust-hdl's simulator those calls calculate; for the lowering they record what they are.
//!
//! A form that has no meaning as a circuit becomes a `compile_error!` in its own place, and the rest
//! is translated as usual, so that one slip gives one error.

mod assignment;
mod choice;
mod expression;
mod fixed;
mod path;
mod statement;

pub use assignment::compounded;

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::{Error, FnArg, Ident, ImplItem, ItemFn, ItemImpl, Pat, ReturnType, parse_quote};

/// What a local name stands for.
#[derive(Clone, Copy, PartialEq)]
enum Local {
    /// A plain Rust value, known when the circuit is built, such as a loop's counter.
    Fixed,
    Wire,
    /// A `let mut`.
    Variable,
}

#[derive(Default)]
struct Translator {
    locals: Vec<(Ident, Local)>,
    /// The function being translated. A block's logic has none.
    function: Option<Ident>,
    /// Inside a value, only the locals from this one on may be assigned.
    value_locals_from: Option<usize>,
}

pub fn of_block(mut block: ItemImpl) -> TokenStream {
    let is_logic = |item: &ImplItem| matches!(item, ImplItem::Fn(it) if it.sig.ident == "logic");
    let logic = block.items.iter().position(is_logic).map(|at| block.items.remove(at));
    let body = match logic {
        Some(ImplItem::Fn(logic)) if logic.sig.inputs.is_empty() => {
            Translator::default().statements(&logic.block.stmts)
        }
        Some(ImplItem::Fn(logic)) => {
            refuse(&logic.sig.inputs, "write `fn logic()`, with no `self`")
        }
        _ => refuse(&block.self_ty, "give this `impl` a `fn logic()`"),
    };
    let (name, (generics, _, bounds)) = (&block.self_ty, block.generics.split_for_impl());
    let (me, writes) = (own("me"), own("writes"));
    quote! {
        #block

        const _: () = {
            use ::dino_netlist::form::{self as __form, Open as _, Reach as _, Settle as _};

            impl #generics __form::Behaviour for #name #bounds {
                #[allow(clippy::all, unused_parens, unused_braces)]
                fn run<'w>(&self, #writes: &mut __form::Writes<'w, Self>) where Self: 'w {
                    let #me = self;
                    #body
                }
            }

            impl #generics ::dino_netlist::prelude::Logic for #name #bounds {
                fn update(&mut self) {
                    __form::update(self);
                }

                fn connect(&mut self) {
                    __form::connect(self);
                }

                fn hdl(&self) -> ::dino_netlist::prelude::Verilog {
                    __form::describe(self)
                }

                fn timing(&self) -> Vec<::dino_netlist::prelude::TimingInfo> {
                    ::dino_netlist::about::describe::<Self>(&[], &[])
                }
            }
        };
    }
}

pub fn of_function(ItemFn { attrs, vis, mut sig, block }: ItemFn) -> TokenStream {
    let mut translator = Translator { function: Some(sig.ident.clone()), ..Default::default() };
    let mut opening = Vec::new();
    for argument in &mut sig.inputs {
        let FnArg::Typed(argument) = argument else {
            return refuse(argument, "a #[function] takes no `self`; name the argument");
        };
        let Pat::Ident(name) = &*argument.pat else {
            return refuse(&argument.pat, "give this argument a plain name");
        };
        let (name, ty) = (&name.ident, argument.ty.clone());
        let wire = translator.wire_name(name);
        opening.push(quote!(let #name = __form::argument::<#ty>(#wire, #name);));
        translator.locals.push((name.clone(), Local::Wire));
        *argument.ty = parse_quote!(impl ::dino_netlist::form::Operand<#ty>);
    }
    let ReturnType::Type(_, result) = sig.output.clone() else {
        return refuse(&sig.ident, "a #[function] gives a value; write `-> Type`");
    };
    sig.output = parse_quote!(-> ::dino_netlist::form::Wire<#result>);
    let body = translator.block_value(&block);
    quote! {
        #(#attrs)*
        #[allow(clippy::all, unused_parens, unused_braces, unused_imports)]
        #vis #sig {
            use ::dino_netlist::form::{self as __form, Reach as _, Settle as _};
            let _call = __form::Call::enter();
            #(#opening)*
            __form::wire(#body)
        }
    }
}

impl Translator {
    /// The local that `name` means here, spelled so that it resolves inside another macro too.
    fn local(&self, name: &Ident) -> Option<(Ident, Local)> {
        let (declared, kind) = self.locals.iter().rfind(|(declared, _)| declared == name)?;
        let mut name = name.clone();
        name.set_span(name.span().resolved_at(declared.span()));
        Some((name, *kind))
    }

    /// Translates something whose locals end with it.
    fn scoped<T>(&mut self, translate: impl FnOnce(&mut Self) -> T) -> T {
        let (count, value_locals_from) = (self.locals.len(), self.value_locals_from);
        let translated = translate(self);
        self.locals.truncate(count);
        self.value_locals_from = value_locals_from;
        translated
    }

    /// What the Verilog calls a local.
    fn wire_name(&self, name: &Ident) -> String {
        self.function.as_ref().map_or(name.to_string(), |function| format!("{function}_{name}"))
    }
}

/// A name of ours, which no name of the user's can meet.
fn own(name: &str) -> Ident {
    Ident::new(name, Span::mixed_site())
}

fn refuse(code: &impl ToTokens, remedy: &str) -> TokenStream {
    let error = Error::new_spanned(code, remedy).to_compile_error();
    quote::quote_spanned!(code.span()=> #error)
}
