//! Expressions that name no signal. They stay plain Rust, and become constants of the circuit.

use super::{Local, Translator, own};
use crate::source;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Expr, ExprLit, Ident, Lit, Pat, Type, UnOp, parse_quote};

const PRIMITIVES: [&str; 14] = [
    "u8", "u16", "u32", "u64", "u128", "usize", "i8", "i16", "i32", "i64", "i128", "isize", "f32",
    "f64",
];

/// What can be asked of a list or an optional child when the circuit is built.
const QUESTIONS: [&str; 4] = ["len", "is_empty", "is_some", "is_none"];

pub fn is_primitive(ty: &Type) -> bool {
    PRIMITIVES.contains(&ty.to_token_stream().to_string().as_str())
}

/// A lone name in lower case, which is a local or one of the block's fields.
pub fn plain_name(expression: &Expr) -> Option<&Ident> {
    match expression {
        Expr::Group(group) => plain_name(&group.expr),
        Expr::Path(path) => {
            path.path.get_ident().filter(|name| !name.to_string().starts_with(char::is_uppercase))
        }
        _ => None,
    }
}

impl Translator {
    pub(super) fn is_fixed(&mut self, expression: &Expr) -> bool {
        self.rewritten(expression).1
    }

    /// A fixed expression, as Rust.
    pub(super) fn plain(&mut self, expression: &Expr) -> TokenStream {
        self.rewritten(expression).0.into_token_stream()
    }

    /// A fixed expression, as a wire of the type `ty`.
    pub(super) fn constant(&mut self, expression: &Expr, ty: &TokenStream) -> TokenStream {
        let (mut value, _) = self.rewritten(expression);
        if has_only_literals(&value) {
            WideLiterals.visit_expr_mut(&mut value);
        }
        let spelling = spelling(expression).unwrap_or_else(|| quote!(__form::Spelling::Digits(10)));
        quote_spanned! {expression.span()=>
            __form::constant::<#ty>(#value, if __form::is_recording() { Some(#spelling) } else { None })
        }
    }

    pub(super) fn declare_fixed(&mut self, pattern: &Pat) {
        struct Names<'t>(&'t mut Translator);
        impl Visit<'_> for Names<'_> {
            fn visit_pat_ident(&mut self, name: &syn::PatIdent) {
                self.0.locals.push((name.ident.clone(), Local::Fixed));
                visit::visit_pat_ident(self, name);
            }
        }
        Names(self).visit_pat(pattern);
    }

    fn rewritten(&mut self, expression: &Expr) -> (Expr, bool) {
        let mut expression = expression.clone();
        let mut search = Search { translator: self, is_fixed: true };
        search.visit_expr_mut(&mut expression);
        (expression, search.is_fixed)
    }
}

/// Looks for signals, and puts the block in front of each `list.len()`.
struct Search<'t> {
    translator: &'t mut Translator,
    is_fixed: bool,
}

impl VisitMut for Search<'_> {
    fn visit_expr_mut(&mut self, expression: &mut Expr) {
        if let Some(name) = plain_name(expression) {
            self.is_fixed &= matches!(self.translator.local(name), Some((_, Local::Fixed)));
            return;
        }
        match expression {
            Expr::MethodCall(call) if QUESTIONS.iter().any(|it| call.method == it) => {
                match plain_name(&call.receiver).filter(|it| self.translator.local(it).is_none()) {
                    Some(field) => {
                        let me = own("me");
                        *call.receiver = parse_quote!(#me.#field);
                    }
                    None => self.visit_expr_mut(&mut call.receiver),
                }
            }
            Expr::Call(call) => {
                self.is_fixed &=
                    plain_name(&call.func).is_none_or(|name| name != "concat" && name != "past");
                call.args.iter_mut().for_each(|argument| self.visit_expr_mut(argument));
            }
            Expr::Closure(closure) => {
                let count = self.translator.locals.len();
                closure.inputs.iter().for_each(|input| self.translator.declare_fixed(input));
                self.visit_expr_mut(&mut closure.body);
                self.translator.locals.truncate(count);
            }
            Expr::Cast(cast) if !is_primitive(&cast.ty) => self.is_fixed = false,
            Expr::Struct(_) | Expr::If(_) | Expr::Match(_) | Expr::Block(_) | Expr::Macro(_) => {
                self.is_fixed = false;
            }
            _ => visit_mut::visit_expr_mut(self, expression),
        }
    }
}

fn has_only_literals(expression: &Expr) -> bool {
    match expression {
        Expr::Paren(it) => has_only_literals(&it.expr),
        Expr::Unary(it) => has_only_literals(&it.expr),
        Expr::Binary(it) => has_only_literals(&it.left) && has_only_literals(&it.right),
        other => matches!(other, Expr::Lit(_)),
    }
}

/// Rust would take a bare `1 << 40` for an `i32`.
struct WideLiterals;

impl VisitMut for WideLiterals {
    fn visit_lit_int_mut(&mut self, number: &mut syn::LitInt) {
        *number = syn::LitInt::new(&format!("{}i128", number.base10_digits()), number.span());
    }
}

/// Code for the `Spelling` of a constant, if it has one that Verilog can keep.
fn spelling(expression: &Expr) -> Option<TokenStream> {
    let named = |name: String, (doc, radix): (String, u32)| {
        Some(quote!(__form::Spelling::named(#name, #doc, #radix)))
    };
    let words = |it: &Expr| -> Option<Vec<String>> {
        let Expr::Path(it) = it else { return None };
        Some(it.path.segments.iter().map(|part| part.ident.to_string()).collect())
    };
    match expression {
        Expr::Paren(it) => spelling(&it.expr),
        Expr::Group(it) => spelling(&it.expr),
        Expr::Lit(ExprLit { lit: Lit::Int(number), .. }) => {
            let radix = source::radix_of(&number.to_string());
            Some(quote!(__form::Spelling::Digits(#radix)))
        }
        Expr::Path(_) => match words(expression)?.as_slice() {
            [.., name] if name.contains(char::is_lowercase) => None,
            [.., owner, name] if owner.starts_with(char::is_uppercase) && owner != "Self" => {
                named(name.clone(), (String::new(), 10))
            }
            [.., name] => named(name.clone(), source::definition(name, expression.span())),
            [] => None,
        },
        // `Move::Duck as usize` is `DUCK`.
        Expr::Cast(it) => match words(&it.expr)?.as_slice() {
            [.., _, variant] if variant.contains(char::is_lowercase) => {
                named(variant.clone(), (String::new(), 10))
            }
            _ => spelling(&it.expr),
        },
        // `Sprite::Coin.id()` is `SPRITE_COIN`.
        Expr::MethodCall(call) if call.args.is_empty() => {
            let mut words = words(&call.receiver).filter(|words| words.len() > 1)?;
            words.extend((call.method != "id").then(|| call.method.to_string()));
            named(words.join("_"), (String::new(), 10))
        }
        Expr::Unary(it) if matches!(it.op, UnOp::Neg(_)) && is_term(&it.expr) => {
            let (inner, spelled) = (&it.expr, spelling(&it.expr)?);
            Some(quote!(__form::Spelling::negated((#inner) as i128, #spelled)))
        }
        Expr::Binary(it) if is_term(expression) && !has_only_literals(expression) => {
            let symbol = it.op.to_token_stream().to_string();
            let (left, right) = (&it.left, &it.right);
            let (a, b) = (spelling(left)?, spelling(right)?);
            let terms = quote!([((#left) as i128, #a), ((#right) as i128, #b)]);
            Some(quote!(__form::Spelling::formula(#symbol, #terms)))
        }
        _ => None,
    }
}

/// Whether it is sums and products of numbers and constants, which mean the same at any width.
fn is_term(expression: &Expr) -> bool {
    match expression {
        Expr::Paren(it) => is_term(&it.expr),
        Expr::Binary(it) => {
            matches!(it.op, BinOp::Add(_) | BinOp::Sub(_) | BinOp::Mul(_))
                && is_term(&it.left)
                && is_term(&it.right)
        }
        Expr::Lit(it) => {
            matches!(&it.lit, Lit::Int(number) if number.base10_parse::<i32>().is_ok())
        }
        other => matches!(other, Expr::Path(_)),
    }
}
