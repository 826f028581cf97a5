//! Expressions, each of which becomes a `Wire`.

use super::fixed::{is_primitive, plain_name};
use super::{Translator, own, refuse};
use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{BinOp, Expr, ExprCall, ExprMethodCall, ExprRange, ExprStruct, RangeLimits, UnOp};

const METHODS: &str = "a wire has `bit(n)`, `bits::<WIDTH>(low)`, `with_bit(n, level)`, `any()` \
                       and `all()`; convert it with `as`, or write a #[function]";

impl Translator {
    pub(super) fn value(&mut self, expression: &Expr) -> TokenStream {
        if self.is_fixed(expression) {
            return self.constant(expression, &quote!(_));
        }
        let span = expression.span();
        match expression {
            Expr::Paren(it) => self.value(&it.expr),
            Expr::Group(it) => self.value(&it.expr),
            Expr::Index(it) if let Expr::Range(range) = &*it.index => self.slice(&it.expr, range),
            Expr::Path(_) | Expr::Field(_) | Expr::Index(_) => self.read(expression),
            Expr::Binary(it) => {
                let left = self.value(&it.left);
                self.binary(&left, it.op, &it.right)
            }
            Expr::Unary(it) => {
                let operand = self.value(&it.expr);
                match it.op {
                    UnOp::Not(_) => quote_spanned!(span=> __form::not(#operand)),
                    UnOp::Neg(_) => quote_spanned!(span=> __form::negate(#operand)),
                    _ => refuse(&it.op, "a wire is read by its name alone"),
                }
            }
            Expr::Cast(it) if is_primitive(&it.ty) => {
                refuse(&it.ty, "convert a wire to `Bits<N>` or `Signed<N>`")
            }
            Expr::Cast(it) if self.is_fixed(&it.expr) => {
                let ty = &it.ty;
                self.constant(&it.expr, &quote!(#ty))
            }
            Expr::Cast(it) => {
                let (operand, ty) = (self.value(&it.expr), &it.ty);
                quote_spanned!(span=> __form::cast::<_, #ty>(#operand))
            }
            Expr::MethodCall(it) => self.method(it),
            Expr::Call(it) => self.call(it),
            Expr::Struct(it) => self.structure(it),
            Expr::If(it) => self.conditional(it, true),
            Expr::Match(it) => self.cases(it, true),
            Expr::Block(it) => self.block_value(&it.block),
            Expr::Tuple(_) | Expr::Array(_) => {
                refuse(expression, "group wires in a #[value] struct, or join them with `concat`")
            }
            Expr::Macro(it) => refuse(&it.mac.path, "logic has no macros; use a #[function]"),
            _ => refuse(expression, "this has no meaning as a circuit; see docs/blocks.md"),
        }
    }

    pub(super) fn binary(&mut self, left: &TokenStream, op: BinOp, right: &Expr) -> TokenStream {
        let name = match op {
            BinOp::Add(_) => "add",
            BinOp::Sub(_) => "subtract",
            BinOp::Mul(_) => "multiply",
            BinOp::BitAnd(_) => "and",
            BinOp::BitOr(_) => "or",
            BinOp::BitXor(_) => "xor",
            BinOp::And(_) => "both",
            BinOp::Or(_) => "either",
            BinOp::Shl(_) => "shift_left",
            BinOp::Shr(_) => "shift_right",
            BinOp::Eq(_) => "equal",
            BinOp::Ne(_) => "not_equal",
            BinOp::Lt(_) => "less",
            BinOp::Le(_) => "less_or_equal",
            BinOp::Gt(_) => "greater",
            BinOp::Ge(_) => "greater_or_equal",
            BinOp::Div(_) | BinOp::Rem(_) => {
                return refuse(&op, "dividing takes a block of its own; for a power of 2 use `>>`");
            }
            _ => return refuse(&op, "an assignment is not a value; make it a statement"),
        };
        let is_shift = matches!(op, BinOp::Shl(_) | BinOp::Shr(_));
        let right = if is_shift { self.count(right) } else { self.value(right) };
        let name = format_ident!("{name}", span = op.span());
        quote_spanned!(op.span()=> __form::#name(#left, #right))
    }

    /// A shift's distance, or a bit's position.
    pub(super) fn count(&mut self, expression: &Expr) -> TokenStream {
        match self.is_fixed(expression) {
            true => self.constant(expression, &quote!(__form::Count)),
            false => self.value(expression),
        }
    }

    fn slice(&mut self, word: &Expr, range: &ExprRange) -> TokenStream {
        let zero = syn::parse_quote!(0);
        let low = range.start.as_deref().unwrap_or(&zero);
        let Some(end) = range.end.as_deref().filter(|end| self.is_fixed(end) && self.is_fixed(low))
        else {
            return refuse(range, "write `low..end` with constants, or `.bits::<WIDTH>(low)`");
        };
        let last = usize::from(matches!(range.limits, RangeLimits::Closed(_)));
        let width = quote!({ (#end) as usize + #last - (#low) as usize });
        let (word, low) = (self.value(word), self.count(low));
        quote_spanned!(range.span()=> __form::bits::<#width, _, _>(#word, #low))
    }

    fn method(&mut self, call: &ExprMethodCall) -> TokenStream {
        let (name, arguments) = (&call.method, Vec::from_iter(&call.args));
        let width = call.turbofish.as_ref().map(|generics| &generics.args);
        let word = self.value(&call.receiver);
        match (name.to_string().as_str(), width, arguments.as_slice()) {
            ("any" | "all", None, []) => quote_spanned!(name.span()=> __form::#name(#word)),
            ("bit", None, [position]) => {
                let position = self.count(position);
                quote_spanned!(name.span()=> __form::bit(#word, #position))
            }
            ("bits", Some(width), [low]) => {
                let low = self.count(low);
                quote_spanned!(name.span()=> __form::bits::<#width, _, _>(#word, #low))
            }
            ("with_bit", None, [position, level]) => {
                let (position, level) = (self.count(position), self.value(level));
                quote_spanned!(name.span()=> __form::with_bit(#word, #position, #level))
            }
            ("val" | "into" | "index", ..) => refuse(name, "leave this out: a name is its value"),
            _ => refuse(name, METHODS),
        }
    }

    fn call(&mut self, ExprCall { func, args, .. }: &ExprCall) -> TokenStream {
        let arguments: Vec<TokenStream> = args.iter().map(|it| self.value(it)).collect();
        if plain_name(func).is_some_and(|name| name == "concat") {
            return quote_spanned!(func.span()=> __form::concat(&[#(__form::part(#arguments)),*]));
        }
        if plain_name(func).is_some_and(|name| name == "past") {
            return quote_spanned!(func.span()=> __form::past(#(#arguments),*));
        }
        quote_spanned!(func.span()=> #func(#(#arguments),*))
    }

    fn structure(&mut self, literal: &ExprStruct) -> TokenStream {
        let (path, parts) = (&literal.path, own("parts"));
        if path.is_ident("In") {
            return refuse(path, "write `child = In { .. };`, as a statement");
        }
        let mut fields = Vec::new();
        for field in &literal.fields {
            let (member, value) = (&field.member, self.value(&field.expr));
            let given =
                quote_spanned!(field.expr.span()=> #parts.field(stringify!(#member), #value));
            fields.push(quote!(#member: #given,));
        }
        if let Some(rest) = &literal.rest {
            let rest = match self.is_fixed(rest) {
                true => self.constant(rest, &quote!(#path)),
                false => self.value(rest),
            };
            fields.push(quote!(..#parts.rest(#rest)));
        }
        quote_spanned! {literal.span()=>
            { let mut #parts = __form::Parts::default(); let now = #path { #(#fields)* }; #parts.whole(now) }
        }
    }
}
