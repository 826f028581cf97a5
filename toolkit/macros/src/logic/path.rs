//! Paths such as `banks[i].data.x`.
//!
//! A macro cannot tell where the children end and a value's fields begin. So after each step the
//! code calls `settle`, which reads a signal and leaves anything else as it is.

use super::fixed::plain_name;
use super::{Translator, own, refuse};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, Member};

#[derive(Clone, Copy)]
pub enum Step<'e> {
    Field(&'e Member),
    Index(&'e Expr),
}

/// What a path starts from, and its steps.
pub fn steps_of(mut expression: &Expr) -> (&Expr, Vec<Step<'_>>) {
    let mut steps = Vec::new();
    loop {
        expression = match expression {
            Expr::Group(it) => &it.expr,
            Expr::Field(it) => {
                steps.insert(0, Step::Field(&it.member));
                &it.base
            }
            Expr::Index(it) if !matches!(*it.index, Expr::Range(_)) => {
                steps.insert(0, Step::Index(&it.index));
                &it.expr
            }
            root => return (root, steps),
        };
    }
}

impl Translator {
    pub(super) fn read(&mut self, path: &Expr) -> TokenStream {
        let (root, steps) = steps_of(path);
        self.read_from(root, &steps)
    }

    pub(super) fn read_from(&mut self, root: &Expr, steps: &[Step]) -> TokenStream {
        let (me, table) = (own("me"), own("table"));
        let (start, steps) = match (plain_name(root), root, steps) {
            (Some(name), ..) if name == "next" => {
                return refuse(name, "`next` is only written; read the register by its name");
            }
            (Some(name), ..) if name == "self" => return refuse(name, "leave out `self.`"),
            (None, Expr::Array(items), [Step::Index(index), rest @ ..]) => {
                let labels = items.elems.iter().map(|item| match steps_of(item) {
                    (root, steps) if steps.is_empty() || plain_name(root).is_none() => {
                        String::new()
                    }
                    (root, _) => root.to_token_stream().to_string(),
                });
                let values: Vec<_> = items.elems.iter().map(|item| self.value(item)).collect();
                (self.table(index, &quote!(#(#table.row(#labels, #values);)*)), rest)
            }
            (_, list, [Step::Index(index)]) if self.is_fixed(list) => {
                let (list, item) = (self.plain(list), own("item"));
                return self.table(index, &quote!(for #item in #list { #table.row("", #item); }));
            }
            (Some(name), ..) if let Some((local, _)) = self.local(name) => (quote!(#local), steps),
            (Some(name), ..) if self.function.is_some() => {
                return refuse(name, "a #[function] sees only its arguments; pass this one in");
            }
            (Some(name), ..) => {
                (quote_spanned!(name.span()=> (*#me).#name.__place().settle()), steps)
            }
            (None, ..) => (self.value(root), steps),
        };
        self.follow(start, steps, &root.to_token_stream().to_string())
    }

    fn follow(&mut self, from: TokenStream, steps: &[Step], name: &str) -> TokenStream {
        let (place, it, table) = (own("place"), own("it"), own("table"));
        match steps {
            [] => from,
            [Step::Field(field), rest @ ..] => {
                let step = quote_spanned! {field.span()=> ({
                    let #place = #from;
                    let part = match #place.whole() { Some(#it) => (*#it).#field.__some(), None => None };
                    part.__part_of(&#place, stringify!(#field)).settle()
                })};
                self.follow(step, rest, &field.to_token_stream().to_string())
            }
            [Step::Index(index), rest @ ..] if self.is_fixed(index) => {
                let number = self.plain(index);
                let step = quote_spanned!(index.span()=> #from.item(#name, #number).settle());
                self.follow(step, rest, name)
            }
            [Step::Index(index), rest @ ..] => {
                let value = self.follow(quote!(#it.settle()), rest, name);
                let rows = quote_spanned! {index.span()=>
                    for #it in #from.items() { #table.row(#it.label(), #value); }
                };
                self.table(index, &rows)
            }
        }
    }

    /// The one of the `rows` that a signal counts to.
    fn table(&mut self, index: &Expr, rows: &TokenStream) -> TokenStream {
        let (table, count) = (own("table"), self.count(index));
        quote_spanned! {index.span()=>
            ({ let mut #table = __form::Table::default(); #rows #table.at(#count) })
        }
    }
}
