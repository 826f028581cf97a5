//! Expressions, each of which becomes a `Wire`.

use super::Translator;
use super::fixed::{is_primitive, names_a_local};
use super::syntax::{SUMMED_CONCAT, bare, is_shift, own, plain_name, refuse};
use crate::carried::tuple_of;
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{
    BinOp, Expr, ExprBinary, ExprCall, ExprCast, ExprMethodCall, ExprRange, ExprStruct,
    RangeLimits, UnOp, parse_quote, parse_quote_spanned,
};

const METHODS: &str = "a wire has `bit(n)`, `bits::<WIDTH>(low)`, `with_bit(n, level)`, `any()`, \
    `all()`, `min`, `max`, `clamp` and `abs`; convert it with `as`, or write a #[function]";

/// The `low..end` of some bits, as code.
pub struct BitRange {
    pub low: TokenStream,
    /// `_`, if it follows from a loop's counter. The bits' own type must then say it.
    pub width: TokenStream,
    /// Both ends, as plain numbers.
    pub ends: TokenStream,
}

impl Translator {
    pub(super) fn value(&mut self, expression: &Expr) -> TokenStream {
        let span = expression.span();
        match expression {
            Expr::Paren(it) => self.value(&it.expr),
            Expr::Group(it) => self.value(&it.expr),
            Expr::Tuple(it) => {
                let items: Vec<_> = it.elems.iter().map(|item| self.value(item)).collect();
                let unknown = items.iter().map(|_| quote!(_));
                match tuple_of(items.len(), it) {
                    Ok(ty) => {
                        quote_spanned!(span=> __form::wire::<#ty<#(#unknown),*>>((#(#items),*)))
                    }
                    Err(refusal) => refusal.into_compile_error(),
                }
            }
            Expr::Array(it) => {
                let items = it.elems.iter().map(|item| self.value(item));
                quote_spanned!(span=> __form::array([#(#items),*]))
            }
            Expr::Repeat(it) => {
                let (item, length) = (self.value(&it.expr), &it.len);
                quote_spanned!(span=> __form::array([#item; #length]))
            }
            _ if self.is_fixed(expression) => self.constant(expression, false),
            Expr::Index(it) if let Expr::Range(range) = &*it.index => self.slice(&it.expr, range),
            Expr::Path(_) | Expr::Field(_) | Expr::Index(_) => self.read(expression),
            Expr::Binary(it) => self.operation(it),
            Expr::Unary(it) => {
                let operand = self.value(&it.expr);
                match it.op {
                    UnOp::Not(_) => quote_spanned!(span=> __form::not(#operand)),
                    UnOp::Neg(_) => quote_spanned!(span=> __form::negate(#operand)),
                    _ => refuse(&it.op, "a wire is read by its name alone"),
                }
            }
            Expr::Cast(it) => self.cast(it),
            Expr::MethodCall(it) => self.method(it),
            Expr::Call(it) => self.call(it),
            Expr::Struct(it) => self.structure(it),
            Expr::If(it) => self.conditional(it, true),
            Expr::Match(it) => self.cases(it, true),
            Expr::Block(it) => self.block_value(&it.block),
            Expr::Macro(it) if it.mac.path.is_ident("matches") => self.matching(&it.mac),
            Expr::Macro(it) => {
                refuse(&it.mac.path, "a value has no macros but `matches!`; use a #[function]")
            }
            _ => refuse(expression, "this has no meaning as a circuit; see docs/blocks.md"),
        }
    }

    fn operation(&mut self, ExprBinary { left, op, right, .. }: &ExprBinary) -> TokenStream {
        use BinOp::{Eq, Ge, Gt, Le, Lt, Ne};
        if matches!(op, Eq(_) | Ne(_) | Lt(_) | Le(_) | Gt(_) | Ge(_))
            && self.has_no_type(left)
            && self.has_no_type(right)
        {
            let [left, right] = [left, right].map(|side| self.value_of_own_type(side));
            return applied(*op, &left, &right);
        }
        let left = self.operand(*op, left);
        self.binary(&left, *op, right)
    }

    pub(super) fn binary(&mut self, left: &TokenStream, op: BinOp, right: &Expr) -> TokenStream {
        let right = match op {
            BinOp::And(_) | BinOp::Or(_) => {
                let test = self.condition(right);
                quote!(&|| #test)
            }
            BinOp::Div(_) | BinOp::Rem(_) if self.is_fixed(right) => {
                let divisor = self.wide(right);
                quote!((#divisor) as i128)
            }
            BinOp::Div(_) | BinOp::Rem(_) => {
                return refuse(
                    &op,
                    "dividing takes a block of its own, unless by a constant power of 2",
                );
            }
            _ if is_shift(op) => self.count(right),
            _ => self.operand(op, right),
        };
        applied(op, left, &right)
    }

    fn operand(&mut self, op: BinOp, operand: &Expr) -> TokenStream {
        if matches!(op, BinOp::BitAnd(_)) && self.is_fixed(operand) {
            return self.constant(operand, true);
        }
        self.value(operand)
    }

    /// A shift's distance, a bit's position or a list's index.
    pub(super) fn count(&mut self, expression: &Expr) -> TokenStream {
        if self.is_fixed(expression) {
            let count = self.constant(expression, false);
            return quote_spanned!(expression.span()=> __form::wire::<__form::Count>(#count));
        }
        let converted = self.converted_inside(expression, &parse_quote!(__form::Count));
        converted.unwrap_or_else(|| self.value_of_own_type(expression))
    }

    fn cast(&mut self, cast @ ExprCast { expr, ty, .. }: &ExprCast) -> TokenStream {
        if is_primitive(ty) {
            return refuse(ty, "convert a wire to `Bits<N>` or `Signed<N>`");
        } else if self.is_fixed(expr) {
            return self.constant_as(expr, ty);
        } else if let Some(converted) = self.converted_inside(expr, ty) {
            return converted;
        }
        let operand = self.value_of_own_type(expr);
        quote_spanned!(cast.span()=> __form::cast::<_, #ty>(#operand))
    }

    fn slice(&mut self, word: &Expr, range: &ExprRange) -> TokenStream {
        let BitRange { low, width, ends } = match self.bit_range(range) {
            Ok(range) => range,
            Err(refusal) => return refusal,
        };
        let word = self.value_of_own_type(word);
        quote_spanned!(range.span()=> __form::spanning(#ends, __form::bits::<#width, _, _>(#word, #low)))
    }

    pub(super) fn bit_range(&mut self, range: &ExprRange) -> Result<BitRange, TokenStream> {
        let zero = parse_quote!(0);
        let low = range.start.as_deref().unwrap_or(&zero);
        let end = match range.end.as_deref() {
            Some(end) if self.is_fixed(end) && self.is_fixed(low) => end,
            _ => {
                let remedy = "write `low..end` with constants, or `.bits::<WIDTH>(low)`";
                return Err(refuse(range, remedy));
            }
        };
        let last = usize::from(matches!(range.limits, RangeLimits::Closed(_)));
        let width = match bare(end) {
            _ if !names_a_local(low) && !names_a_local(end) => {
                quote!({ (#end) as usize + #last - (#low) as usize })
            }
            // `low..low + 4`
            Expr::Binary(ExprBinary { left, op: BinOp::Add(_), right, .. })
                if **left == *low && !names_a_local(right) =>
            {
                quote!({ (#right) as usize + #last })
            }
            _ => quote!(_),
        };
        let (first, end) = (self.plain(low), self.plain(end));
        let ends = quote!((#first) as usize..(#end) as usize + #last);
        Ok(BitRange { low: self.count(low), width, ends })
    }

    fn method(&mut self, call: &ExprMethodCall) -> TokenStream {
        let (name, arguments) = (&call.method, Vec::from_iter(&call.args));
        let (at, width) = (name.span(), call.turbofish.as_ref().map(|generics| &generics.args));
        if let (Expr::Range(range), [Expr::Reference(item)]) =
            (bare(&call.receiver), &arguments[..])
            && name == "contains"
        {
            return self.value(&contains(range, &item.expr));
        }
        let word = self.value_of_own_type(&call.receiver);
        match (name.to_string().as_str(), width, arguments.as_slice()) {
            ("any" | "all" | "abs", None, []) => quote_spanned!(at=> __form::#name(#word)),
            ("min" | "max", None, [other]) => {
                let other = self.value(other);
                quote_spanned!(at=> __form::#name(#word, #other))
            }
            ("clamp", None, [least, most]) => {
                let (least, most) = (self.value(least), self.value(most));
                quote_spanned!(at=> __form::min(__form::max(#word, #least), #most))
            }
            ("bit", None, [position]) => {
                let position = self.count(position);
                quote_spanned!(at=> __form::bit(#word, #position))
            }
            ("bits", Some(width), [low]) => {
                let low = self.count(low);
                quote_spanned!(at=> __form::bits::<#width, _, _>(#word, #low))
            }
            ("with_bit", None, [position, level]) => {
                let (position, level) = (self.count(position), self.value(level));
                quote_spanned!(at=> __form::with_bit(#word, #position, #level))
            }
            ("val" | "into" | "index", ..) => refuse(name, "leave this out: a name is its value"),
            _ => refuse(name, METHODS),
        }
    }

    fn call(&mut self, ExprCall { func, args, .. }: &ExprCall) -> TokenStream {
        let (at, name) = (func.span(), plain_name(func).map(ToString::to_string));
        let is_concat = matches!(name.as_deref(), Some("concat" | SUMMED_CONCAT));
        let mut argument = |it| if is_concat { self.value_of_own_type(it) } else { self.value(it) };
        let arguments: Vec<TokenStream> = args.iter().map(&mut argument).collect();
        match name.as_deref() {
            Some(SUMMED_CONCAT) if arguments.len() > 1 => {
                let join = |high, low| quote_spanned!(at=> __form::joined(#high, #low));
                arguments.into_iter().reduce(join).unwrap_or_default()
            }
            _ if is_concat => quote_spanned!(at=> __form::concat(&[#(__form::part(#arguments)),*])),
            Some("past") => quote_spanned!(at=> __form::past(#(#arguments),*)),
            _ => quote_spanned!(at=> #func(#(#arguments),*)),
        }
    }

    fn structure(&mut self, literal: &ExprStruct) -> TokenStream {
        let (path, parts) = (&literal.path, own("parts"));
        if path.is_ident("In") {
            return refuse(path, "write `child = In { .. };`, as a statement");
        }
        let mut fields = Vec::new();
        for field in &literal.fields {
            let (member, value) = (&field.member, self.value(&field.expr));
            let name = member.to_token_stream().to_string().replace("r#", "");
            // In `Point { x }`, the one word is shown as the signal that it reads.
            let site = field.colon_token.map(|_| self.files.site_after(member.span()));
            let site = site.unwrap_or_default();
            let given = quote_spanned!(field.expr.span()=> #parts.field(#name, #site, #value));
            fields.push(quote!(#member: #given,));
        }
        if let Some(rest) = &literal.rest {
            let rest = self.value(rest);
            fields.push(quote!(..#parts.rest(#rest)));
        }
        let now = own("now");
        quote_spanned! {literal.span()=>
            ({ let mut #parts = __form::Parts::default(); let #now = #path { #(#fields)* }; #parts.whole(#now) })
        }
    }
}

/// The function of `form` for an operator, applied to code for its arguments.
fn applied(op: BinOp, left: &TokenStream, right: &TokenStream) -> TokenStream {
    let name = match op {
        BinOp::Add(_) => "add",
        BinOp::Sub(_) => "subtract",
        BinOp::Mul(_) => "multiply",
        BinOp::Div(_) => "divide",
        BinOp::Rem(_) => "remainder",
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
        _ => return refuse(&op, "an assignment is not a value; make it a statement"),
    };
    let name = format_ident!("{name}", span = op.span());
    quote_spanned!(op.span()=> __form::#name(#left, #right))
}

/// `range.contains(&item)`, as comparisons.
fn contains(range: &ExprRange, item: &Expr) -> Expr {
    let at = range.span();
    let above = range.start.iter().map(|start| parse_quote_spanned!(at=> (#item) >= (#start)));
    let below = range.end.iter().map(|end| match range.limits {
        RangeLimits::HalfOpen(_) => parse_quote_spanned!(at=> (#item) < (#end)),
        RangeLimits::Closed(_) => parse_quote_spanned!(at=> (#item) <= (#end)),
    });
    let both = above.chain(below).reduce(|a: Expr, b| parse_quote_spanned!(at=> #a && #b));
    both.unwrap_or(parse_quote!(true))
}
