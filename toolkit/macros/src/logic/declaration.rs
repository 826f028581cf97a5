//! The ways that a name gets a value: `let`, a function's arguments, and the names in a pattern.

use super::fixed::is_plain_rust;
use super::pattern::Name;
use super::syntax::{bare, refuse};
use super::{Local, Translator};
use crate::carried::carried;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, Ident, Pat, Type};

/// What a `let` comes to: `let #pattern = #value;`, and then `unpacking`.
struct Declaration {
    pattern: TokenStream,
    value: TokenStream,
    unpacking: TokenStream,
    /// They are not in scope until the whole value has been worked out.
    locals: Vec<(Ident, Local)>,
}

impl Translator {
    pub(super) fn declaration(&mut self, local: &syn::Local) -> TokenStream {
        let (pattern, ty) = match &local.pat {
            Pat::Type(typed) => (&*typed.pat, Some(&*typed.ty)),
            plain => (plain, None),
        };
        let Some(given) = local.init.as_ref().filter(|given| given.diverge.is_none()) else {
            // Its names stay known, so that their uses are no further errors.
            self.declare_fixed(pattern);
            let error = refuse(pattern, "write `let name = value;`");
            return quote!(let #pattern = #error);
        };
        let Declaration { pattern, value, unpacking, locals } =
            self.declared(pattern, ty, &given.expr);
        self.locals.extend(locals);
        quote!(let #pattern = #value; #unpacking)
    }

    fn declared(&mut self, pattern: &Pat, ty: Option<&Type>, value: &Expr) -> Declaration {
        let count = self.locals.len();
        if !has_mut(pattern) && ty.is_none_or(is_plain_rust) && self.is_fixed(value) {
            let mut value = self.plain(value);
            if let Some(ty) = ty {
                value = quote!({ let typed: #ty = #value; typed });
            }
            self.declare_fixed(pattern);
            let (pattern, locals) = (quote!(#pattern), self.locals.split_off(count));
            return Declaration { pattern, value, unpacking: quote!(), locals };
        }
        if let (Pat::Tuple(names), None, Expr::Tuple(values)) = (pattern, ty, bare(value))
            && names.elems.len() == values.elems.len()
        {
            let each = names.elems.iter().zip(&values.elems);
            return side_by_side(each.map(|(name, it)| self.declared(name, None, it)).collect());
        }
        let value = if ty.is_some() { self.value(value) } else { self.value_of_own_type(value) };
        let (has_type, ty) = (ty.is_some(), ty.map_or(syn::parse_quote!(_), carried));
        if let Pat::Ident(name) = pattern {
            let name = Name { ident: name.ident.clone(), is_mutable: has_mut(pattern), value };
            let (pattern, value) = self.named(&name, &ty, has_type, Some("local"));
            return Declaration {
                pattern,
                value,
                unpacking: quote!(),
                locals: self.locals.split_off(count),
            };
        }
        let (whole, _) = self.stand_in(Local::Wire, pattern.span());
        let unpacking = self.unpacked(pattern, &quote!(#whole), Some("local"));
        let value = quote_spanned!(pattern.span()=> __form::alias::<#ty>(#has_type, #value));
        Declaration {
            pattern: quote!(#whole),
            value,
            unpacking,
            locals: self.locals.split_off(count),
        }
    }

    /// Opens a `#[function]`, for the argument that it takes as `given`.
    pub(super) fn argument(&mut self, pattern: &Pat, ty: &Type, given: &Ident) -> TokenStream {
        if !matches!(pattern, Pat::Ident(_)) {
            let names = self.unpacked(pattern, &quote!(#given), Some("argument"));
            return quote!(let #given = __form::alias::<#ty>(true, #given); #names);
        }
        let name =
            Name { ident: given.clone(), is_mutable: has_mut(pattern), value: quote!(#given) };
        let (pattern, value) = self.named(&name, ty, true, Some("argument"));
        quote!(let #pattern = #value;)
    }

    /// Gives the names in a pattern, which must take every value, their parts of `whole`.
    pub(super) fn unpacked(
        &mut self,
        pattern: &Pat,
        whole: &TokenStream,
        binder: Option<&str>,
    ) -> TokenStream {
        match self.parts(pattern, whole, "") {
            Ok(parts) if parts.test.is_none() => self.all_named(&parts.names, binder),
            refused => {
                self.declare_fixed(pattern);
                let remedy = || refuse(pattern, "this pattern can fail; use `match`");
                let error = refused.err().unwrap_or_else(remedy);
                quote!(let #pattern = #error;)
            }
        }
    }

    /// Declares each of the names.
    pub(super) fn all_named(&mut self, names: &[Name], binder: Option<&str>) -> TokenStream {
        let declare = |name: &Name| {
            let (pattern, value) = self.named(name, &syn::parse_quote!(_), false, binder);
            quote!(let #pattern = #value;)
        };
        names.iter().map(declare).collect()
    }

    /// Declares a name, and gives the two sides of its `let`. `binder` is the function of `form`
    /// that gives it a wire. With none, it is only another name for its value.
    fn named(
        &mut self,
        Name { ident, is_mutable, value }: &Name,
        ty: &Type,
        has_type: bool,
        binder: Option<&str>,
    ) -> (TokenStream, TokenStream) {
        let (wire, at) = (self.wire_name(ident), ident.span());
        self.locals.push((ident.clone(), if *is_mutable { Local::Variable } else { Local::Wire }));
        let value = match binder.map(|name| Ident::new(name, at)) {
            _ if *is_mutable => {
                quote_spanned!(at=> __form::Variable::<#ty>::new(#wire, #has_type, #value))
            }
            Some(binder) => quote_spanned!(at=> __form::#binder::<#ty>(#wire, #has_type, #value)),
            None => value.clone(),
        };
        let pattern = if *is_mutable { quote!(mut #ident) } else { quote!(#ident) };
        (pattern, self.mentioned(&value, at))
    }
}

/// `let (a, b) = (x, y);` is two declarations, neither of which sees the other.
fn side_by_side(each: Vec<Declaration>) -> Declaration {
    let (patterns, values) = (each.iter().map(|it| &it.pattern), each.iter().map(|it| &it.value));
    Declaration {
        pattern: quote!((#(#patterns,)*)),
        value: quote!((#(#values,)*)),
        unpacking: each.iter().map(|it| it.unpacking.clone()).collect(),
        locals: each.into_iter().flat_map(|it| it.locals).collect(),
    }
}

fn has_mut(pattern: &Pat) -> bool {
    struct Search(bool);
    impl syn::visit::Visit<'_> for Search {
        fn visit_pat_ident(&mut self, name: &syn::PatIdent) {
            self.0 |= name.mutability.is_some();
        }
    }
    let mut search = Search(false);
    syn::visit::Visit::visit_pat(&mut search, pattern);
    search.0
}
