//! Paths such as `banks[i].data.x`.
//!
//! A macro cannot tell where the children end and a value's fields begin. So after each step the
//! code calls `settle`, which reads a signal and leaves anything else as it is.

use super::syntax::{own, plain_name, refuse};
use super::{Local, STAND_IN, Translator};
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, Ident, Member, Type, parse_quote};

#[derive(Clone, Copy)]
pub enum Step<'e> {
    Field(&'e Member),
    Index(&'e Expr),
}

impl ToTokens for Step<'_> {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(match self {
            Self::Field(field) => quote!(.#field),
            Self::Index(index) => quote!([#index]),
        });
    }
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

/// The last token of a path.
pub fn last_token(path: &Expr) -> Span {
    match path {
        Expr::Group(it) => last_token(&it.expr),
        Expr::Field(it) => it.member.span(),
        Expr::Index(it) => it.bracket_token.span.close(),
        name => name.span(),
    }
}

/// Code for one of the block's own fields.
pub fn member(name: &Ident) -> TokenStream {
    let me = own("me");
    quote_spanned!(name.span()=> (*#me).#name.__place().settle())
}

/// Code for a field of a wire or of a child.
pub fn field_of(whole: &TokenStream, field: &Member) -> TokenStream {
    let (place, it, part) = (own("place"), own("it"), own("part"));
    let name = field.to_token_stream().to_string().replace("r#", "");
    quote_spanned! {field.span()=> ({
        let #place = #whole;
        let #part = match #place.whole() { Some(#it) => (*#it).#field.__some(), None => None };
        #part.__part_of(&#place, #name).settle()
    })}
}

impl Translator {
    pub(super) fn read(&mut self, path: &Expr) -> TokenStream {
        let ((root, steps), table) = (steps_of(path), own("table"));
        let (start, steps) = match (plain_name(root), root, &steps[..]) {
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
            _ if let Some(table) = self.table_of_constants(path, None) => return table,
            (Some(name), _, steps) => match self.local(name) {
                Some((local, Local::Variable)) => (quote!(#local.read()), steps),
                Some((local, _)) => (quote!(#local), steps),
                None if name == "next" => {
                    return refuse(name, "`next` is only written; read the register by its name");
                }
                None if name == "self" => return refuse(name, "leave out `self.`"),
                None if self.function.is_some() => {
                    return refuse(name, "a #[function] sees only its arguments; pass this one in");
                }
                None => (member(name), steps),
            },
            (None, _, steps) => {
                let value = self.value(root);
                (quote!((#value)), steps)
            }
        };
        let value = self.follow(start, steps, &root.to_token_stream().to_string());
        match plain_name(root) {
            Some(name) if !name.to_string().starts_with(STAND_IN) => {
                self.mentioned(&value, last_token(path))
            }
            _ => value,
        }
    }

    /// If a signal chooses among constants, as in `MAP[y][x].wall`: that table, with each row
    /// converted to `ty` if there is one. The rest of the path is plain Rust, for each row.
    pub(super) fn table_of_constants(
        &mut self,
        path: &Expr,
        ty: Option<&Type>,
    ) -> Option<TokenStream> {
        let (root, steps) = steps_of(path);
        let (at, index) = self.first_chosen(&steps)?;
        if !self.is_fixed(root) {
            return None;
        }
        let (before, after, table) = (&steps[..at], &steps[at + 1..], own("table"));
        let list = self.plain(&parse_quote!(#root #(#before)*));
        let rows = self.scoped(|this| {
            let (item, _) = this.stand_in(Local::Fixed, index.span());
            let ty = ty.iter();
            let row = this.value(&parse_quote!((*#item) #(#after)* #(as #ty)*));
            quote_spanned!(index.span()=> for #item in (#list).iter() { #table.row("", #row); })
        });
        Some(self.table(index, &rows))
    }

    /// The first of the steps that a signal chooses, and its index.
    pub(super) fn first_chosen<'e>(&mut self, steps: &[Step<'e>]) -> Option<(usize, &'e Expr)> {
        steps.iter().enumerate().find_map(|(at, step)| match step {
            Step::Index(index) if !self.is_fixed(index) => Some((at, *index)),
            _ => None,
        })
    }

    /// Takes the steps from the code `from`, which is for something called `name`.
    pub(super) fn follow(&mut self, from: TokenStream, steps: &[Step], name: &str) -> TokenStream {
        let (it, table) = (own("it"), own("table"));
        match steps {
            [] => from,
            [Step::Field(field), rest @ ..] => {
                self.follow(field_of(&from, field), rest, &field.to_token_stream().to_string())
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
