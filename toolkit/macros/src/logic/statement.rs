//! Statements: `let`, `for`, and the way to assignments and choices.

use super::{Local, Translator, refuse};
use crate::source;
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Block, Expr, ExprForLoop, ExprLit, Ident, Lit, Macro, Pat, Stmt, Token};

impl Translator {
    pub(super) fn statements(&mut self, statements: &[Stmt]) -> TokenStream {
        self.scoped(|this| statements.iter().map(|it| this.statement(it)).collect())
    }

    /// A block that ends in a value.
    pub(super) fn block_value(&mut self, block: &Block) -> TokenStream {
        let Some((Stmt::Expr(last, None), before)) = block.stmts.split_last() else {
            return refuse(block, "end this block with its value, and no semicolon");
        };
        self.scoped(|this| {
            this.value_locals_from = Some(this.locals.len());
            let before: TokenStream = before.iter().map(|it| this.statement(it)).collect();
            let (marks, value) = (marks(last.span()), this.value(last));
            quote_spanned!(last.span()=> { #before #marks #value })
        })
    }

    fn statement(&mut self, statement: &Stmt) -> TokenStream {
        let code = match statement {
            Stmt::Local(local) => self.declaration(local),
            Stmt::Expr(expression, _) => self.action(expression),
            Stmt::Item(item) => refuse(item, "move this out of the logic"),
            Stmt::Macro(call) => self.check(&call.mac),
        };
        let marks = marks(statement.span());
        quote!(#marks #code;)
    }

    /// An expression that stands as a statement.
    pub(super) fn action(&mut self, expression: &Expr) -> TokenStream {
        match expression {
            Expr::Assign(it) => self.assignment(&it.left, None, &it.right),
            Expr::Binary(it) if super::compounded(it.op).is_some() => {
                self.assignment(&it.left, super::compounded(it.op), &it.right)
            }
            Expr::If(it) => self.conditional(it, false),
            Expr::Match(it) => self.cases(it, false),
            Expr::ForLoop(it) => self.repetition(it),
            Expr::Block(it) => {
                let inside = self.statements(&it.block.stmts);
                quote!({ #inside })
            }
            Expr::Macro(it) => self.check(&it.mac),
            Expr::Group(it) => self.action(&it.expr),
            Expr::Tuple(it) if it.elems.is_empty() => quote!(),
            Expr::While(_) | Expr::Loop(_) => refuse(
                expression,
                "a circuit cannot wait in a loop; use `for` to repeat gates, or a register to count",
            ),
            Expr::Return(_) | Expr::Break(_) | Expr::Continue(_) => {
                refuse(expression, "all logic runs at once; put the rest under an `if`")
            }
            _ => refuse(expression, "this goes nowhere; assign it, or name it with `let`"),
        }
    }

    /// `assert!`, `assume!` or `cover!`.
    fn check(&mut self, call: &Macro) -> TokenStream {
        let claim = match call.path.get_ident().map(Ident::to_string).as_deref() {
            Some("assert") => quote!(Assert),
            Some("assume") => quote!(Assume),
            Some("cover") => quote!(Cover),
            _ => {
                return refuse(
                    &call.path,
                    "logic has no macros but `assert!`, `assume!` and `cover!`",
                );
            }
        };
        let arguments = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
        let arguments = Vec::from_iter(arguments.unwrap_or_default());
        let [test, Expr::Lit(ExprLit { lit: Lit::Str(message), .. })] = &arguments[..] else {
            return refuse(&call.path, "write a condition, and then in quotes what it means");
        };
        let value = self.value(test);
        let test = quote_spanned!(test.span()=> __form::condition(#value));
        quote!(if __form::is_recording() { __form::check(__form::Claim::#claim, #test, #message) })
    }

    fn declaration(&mut self, local: &syn::Local) -> TokenStream {
        let (pattern, ty) = match &local.pat {
            Pat::Type(typed) => (&*typed.pat, Some(&*typed.ty)),
            plain => (plain, None),
        };
        let (Pat::Ident(name), Some(given)) = (pattern, &local.init) else {
            // Its names stay known, so that their uses are no further errors.
            self.declare_fixed(pattern);
            let error = refuse(pattern, "write `let name = value;`, one name at a time");
            return quote!(let #pattern = #error);
        };
        let (value, is_mutable) = (&given.expr, name.mutability.is_some());
        if !is_mutable && ty.is_none_or(super::fixed::is_primitive) && self.is_fixed(value) {
            let (pattern, value) = (&local.pat, self.plain(value));
            self.locals.push((name.ident.clone(), Local::Fixed));
            return quote!(let #pattern = #value);
        }
        let (value, wire) = (self.value(value), self.wire_name(&name.ident));
        let ty = ty.map_or(quote!(_), |ty| quote!(#ty));
        let kind = if is_mutable { Local::Variable } else { Local::Wire };
        self.locals.push((name.ident.clone(), kind));
        quote_spanned!(name.span()=> let #name = __form::local::<#ty>(#wire, #is_mutable, #value))
    }

    fn repetition(&mut self, ExprForLoop { pat, expr, body, .. }: &ExprForLoop) -> TokenStream {
        let range = match self.is_fixed(expr) {
            true => self.plain(expr),
            false => refuse(expr, "a loop builds gates, so count over constants: `0..list.len()`"),
        };
        let body = self.scoped(|this| {
            this.declare_fixed(pat);
            this.statements(&body.stmts)
        });
        quote!(for #pat in #range { #body })
    }
}

/// Says where the code at `span` is, and passes on the comment above it.
pub fn marks(span: Span) -> TokenStream {
    let (location, comment) = (source::location(span), source::comment_above(span));
    let comment = comment.unwrap_or_default();
    quote!(__form::mark(#location, #comment);)
}
