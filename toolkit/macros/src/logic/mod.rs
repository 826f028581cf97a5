//! `#[logic]` and `#[function]`: from logic as it is written to calls of `dino_netlist::form`.
//!
//! ```text
//! if full { next.count += 1; }     becomes, roughly,
//!
//! let mut choice = Choice::of(self.full.__place().settle());
//! if choice.enter(&[wire(true)]) {
//!     writes.set(Change::whole(count, add(count, constant(1))), |block| &mut block.count);
//!     choice.leave();
//! }
//! ```
//!
//! Under rust-hdl's simulator those calls calculate; for the lowering they record what they are.
//!
//! A form that has no meaning as a circuit becomes a `compile_error!` in its own place, and the rest
//! is translated as usual, so that one slip gives one error.

mod assignment;
mod attributes;
mod check;
mod choice;
mod declaration;
mod expression;
mod fixed;
mod path;
mod pattern;
mod spelling;
mod statement;
pub mod syntax;
mod typing;

use crate::carried::carried;
use crate::sites::LogicFiles;
use attributes::Attributes;
use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use std::collections::BTreeSet;
use syn::ext::IdentExt;
use syn::visit_mut::VisitMut;
use syn::{
    Expr, FnArg, Generics, Ident, ImplItem, ItemFn, ItemImpl, Pat, ReturnType, parse_quote,
    parse_quote_spanned,
};
use syntax::{own, refuse};

/// How the name of each local of our own starts.
const STAND_IN: &str = "__local";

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
    /// Some widths are const generics, which Rust cannot add.
    has_generic_widths: bool,
    /// How many locals of our own there have been.
    stand_ins: usize,
    /// The fields that stand after a `next.`.
    written_fields: BTreeSet<String>,
    files: LogicFiles,
}

pub fn of_block(mut block: ItemImpl) -> TokenStream {
    let is_logic = |item: &ImplItem| matches!(item, ImplItem::Fn(it) if it.sig.ident == "logic");
    let logic = block.items.iter().position(is_logic).map(|at| block.items.remove(at));
    let (mut translator, mut attributes) = (Translator::of(&block.generics), Attributes::default());
    let body = match logic {
        Some(ImplItem::Fn(mut logic)) if logic.sig.inputs.is_empty() => {
            attributes.visit_impl_item_fn_mut(&mut logic);
            translator.statements(&logic.block.stmts)
        }
        Some(ImplItem::Fn(logic)) => {
            refuse(&logic.sig.inputs, "write `fn logic()`, with no `self`")
        }
        _ => refuse(&block.self_ty, "give this `impl` a `fn logic()`"),
    };
    let (name, (generics, _, bounds)) = (&block.self_ty, block.generics.split_for_impl());
    let (me, writes, written_fields) = (own("me"), own("writes"), translator.written_fields);
    let (files, Attributes { allowed, refusals }) = (translator.files.list(), attributes);
    quote! {
        #block
        #refusals

        const _: () = {
            use ::dino_netlist::form::{self as __form, Open as _, Reach as _, Settle as _};

            impl #generics __form::Behaviour for #name #bounds {
                #[allow(clippy::all, unused_parens, unused_braces, unreachable_patterns)]
                #allowed
                fn run<'w>(&self, #writes: &mut __form::Writes<'w, Self>) where Self: 'w {
                    let #me = self;
                    __form::may_write(&[#(#written_fields),*]);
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
                    ::dino_netlist::about::describe::<Self>(&[], &[], &[], #files)
                }
            }
        };
    }
}

pub fn of_function(ItemFn { attrs, vis, mut sig, mut block }: ItemFn) -> TokenStream {
    let mut translator =
        Translator { function: Some(sig.ident.clone()), ..Translator::of(&sig.generics) };
    let mut attributes = Attributes::default();
    attributes.visit_block_mut(&mut block);
    let mut opening = Vec::new();
    for (position, argument) in sig.inputs.iter_mut().enumerate() {
        let FnArg::Typed(argument) = argument else {
            return refuse(argument, "a #[function] takes no `self`; name the argument");
        };
        let given = match &*argument.pat {
            Pat::Ident(name) => name.ident.clone(),
            _ => format_ident!("argument_{position}", span = Span::mixed_site()),
        };
        let ty = carried(&argument.ty);
        opening.push(translator.argument(&argument.pat, &ty, &given));
        *argument.pat = parse_quote!(#given);
        *argument.ty = parse_quote!(impl ::dino_netlist::form::Operand<#ty>);
    }
    let ReturnType::Type(_, result) = &sig.output else {
        return refuse(&sig.ident, "a #[function] gives a value; write `-> Type`");
    };
    let result = carried(result);
    sig.output = parse_quote!(-> ::dino_netlist::form::Wire<#result>);
    let (body, Attributes { allowed, refusals }) = (translator.block_value(&block), attributes);
    quote! {
        #(#attrs)*
        #[allow(clippy::all, unused_parens, unused_braces, unused_imports, unreachable_patterns)]
        #allowed
        #vis #sig {
            use ::dino_netlist::form::{self as __form, Open as _, Reach as _, Settle as _};
            #refusals
            let _call = __form::Call::enter();
            #(#opening)*
            __form::result(#body)
        }
    }
}

impl Translator {
    fn of(generics: &Generics) -> Self {
        Self { has_generic_widths: generics.const_params().next().is_some(), ..Self::default() }
    }

    /// The local that `name` means here, spelled so that it resolves inside another macro too.
    fn local(&self, name: &Ident) -> Option<(Ident, Local)> {
        let (declared, kind) = self.locals.iter().rfind(|(declared, _)| declared == name)?;
        let mut name = name.clone();
        name.set_span(name.span().resolved_at(declared.span()));
        Some((name, *kind))
    }

    /// Declares a local of ours that the designer's own code can be written around.
    fn stand_in(&mut self, kind: Local, at: Span) -> (Ident, Expr) {
        self.stand_ins += 1;
        let name = format_ident!("{STAND_IN}{}", self.stand_ins, span = at);
        self.locals.push((name.clone(), kind));
        (name.clone(), parse_quote_spanned!(at=> #name))
    }

    /// The code `value`, which also says that it is what the name that ends in `token` stands for.
    fn mentioned(&mut self, value: &TokenStream, token: Span) -> TokenStream {
        let site = self.files.site_after(token);
        quote_spanned!(token=> #value.mentioned(#site))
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
        match &self.function {
            Some(function) => format!("{}_{}", function.unraw(), name.unraw()),
            None => name.unraw().to_string(),
        }
    }
}
