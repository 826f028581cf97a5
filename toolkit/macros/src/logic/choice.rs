//! `if` and `match`, as statements and as values.

use super::statement::marks;
use super::{Translator, own, refuse};
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Block, Expr, ExprIf, ExprMatch, Pat, parse_quote};

impl Translator {
    pub(super) fn conditional(&mut self, choice: &ExprIf, is_value: bool) -> TokenStream {
        if matches!(*choice.cond, Expr::Let(_)) {
            return refuse(&choice.cond, "use `match`, or `child.is_some()` for an optional child");
        }
        let yes = self.branch(&choice.then_branch, is_value);
        let no = match choice.else_branch.as_ref().map(|(_, no)| &**no) {
            Some(Expr::Block(no)) => self.branch(&no.block, is_value),
            Some(Expr::If(next)) => {
                let (marks, next) = (marks(next.span()), self.conditional(next, is_value));
                quote!({ #marks #next })
            }
            _ if is_value => refuse(&choice.if_token, "an `if` that gives a value needs an `else`"),
            _ => quote!({}),
        };
        if self.is_fixed(&choice.cond) {
            let test = self.plain(&choice.cond);
            return quote!(if #test { #yes } else { #no });
        }
        let test = self.value(&choice.cond);
        let test = quote_spanned!(choice.cond.span()=> __form::condition(#test));
        choose(&test, &[(quote!(__form::wire(true)), yes), (quote!(), no)], is_value)
    }

    pub(super) fn cases(&mut self, choice: &ExprMatch, is_value: bool) -> TokenStream {
        let (mut arms, mut patterns, mut has_default) = (Vec::new(), Vec::new(), false);
        for arm in &choice.arms {
            if let Some((_, guard)) = &arm.guard {
                return refuse(guard, "a `match` takes no guards; put an `if` inside the arm");
            } else if has_default {
                return refuse(&arm.pat, "no value reaches this arm; put `_` last");
            }
            let labels = match self.labels(&arm.pat) {
                Ok(labels) => labels,
                Err(refusal) => return refusal,
            };
            let body = match &*arm.body {
                Expr::Block(body) => self.branch(&body.block, is_value),
                body if is_value => self.value(body),
                body => self.action(body),
            };
            let marks = marks(arm.pat.span());
            has_default = labels.is_empty();
            arms.push((quote!(#(#labels),*), quote_spanned!(arm.body.span()=> { #marks #body })));
            patterns.push(&arm.pat);
        }
        let is_number = |pattern: &&Pat| match pattern {
            Pat::Lit(literal) => matches!(literal.lit, syn::Lit::Int(_)),
            pattern => matches!(pattern, Pat::Ident(_)),
        };
        if !has_default && patterns.iter().flat_map(|it| alternatives(it)).any(|it| is_number(&it))
        {
            return refuse(&choice.match_token, "end a `match` on numbers with a `_` arm");
        }
        let (value, subject) = (self.value(&choice.expr), own("subject"));
        let chosen = choose(&quote!(#subject), &arms, is_value);
        // Rust itself checks that an enum's variants are all there.
        let now = quote_spanned!(choice.expr.span()=> __form::now(#value));
        let check = (!has_default).then(|| quote!(if false { match #now { #(#patterns => {})* } }));
        quote!({ let #subject = __form::wire(#value); #check #chosen })
    }

    fn branch(&mut self, block: &Block, is_value: bool) -> TokenStream {
        if is_value {
            return self.block_value(block);
        }
        let inside = self.statements(&block.stmts);
        quote!({ #inside })
    }

    /// The constants that a pattern names. `_` has none.
    fn labels(&mut self, pattern: &Pat) -> Result<Vec<TokenStream>, TokenStream> {
        if matches!(pattern, Pat::Wild(_)) {
            return Ok(Vec::new());
        }
        let label = |one: &Pat| match one {
            Pat::Ident(it) if it.ident.to_string().starts_with(char::is_uppercase) => {
                Ok(self.value(&parse_quote!(#one)))
            }
            Pat::Lit(_) | Pat::Path(_) => Ok(self.value(&parse_quote!(#one))),
            _ => Err(refuse(one, "match on variants, numbers, constants or `_`; else use `if`")),
        };
        alternatives(pattern).into_iter().map(label).collect()
    }
}

fn alternatives(pattern: &Pat) -> Vec<&Pat> {
    if let Pat::Or(any) = pattern { any.cases.iter().collect() } else { vec![pattern] }
}

/// `arms` are pairs of labels and a body.
fn choose(
    subject: &TokenStream,
    arms: &[(TokenStream, TokenStream)],
    is_value: bool,
) -> TokenStream {
    let choice = own("choice");
    let arms = arms.iter().map(|(labels, body)| {
        let inside = match is_value {
            true => quote_spanned!(body.span()=> #choice.give(#body);),
            false => quote!(#body; #choice.leave();),
        };
        quote!(if #choice.enter(&[#labels]) { #inside })
    });
    let end = if is_value { quote!(#choice.value()) } else { quote!(#choice.end()) };
    quote!({ let mut #choice = __form::Choice::of(#subject); #(#arms)* #end })
}
