//! Finds the signals that a block in rust-hdl's own form names.

use crate::sites::LogicFiles;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Expr, ExprField, ExprLit, ExprMethodCall, Lit, Member};

#[derive(Default)]
pub struct Finder {
    /// Pairs of a site and rust-hdl's name for the signal there.
    pub found: Vec<(String, String)>,
    pub files: LogicFiles,
}

impl Finder {
    fn consider(&mut self, signal: &Expr) {
        let last_token = match signal {
            Expr::Field(it) => it.member.span(),
            Expr::Index(it) => it.bracket_token.span.close(),
            _ => return,
        };
        if let Some(name) = name_of(signal) {
            self.found.push((self.files.site_after(last_token), name));
        }
    }
}

impl Visit<'_> for Finder {
    fn visit_expr_method_call(&mut self, call: &ExprMethodCall) {
        if call.method == "val" {
            self.consider(&call.receiver);
        }
        visit::visit_expr_method_call(self, call);
    }

    fn visit_expr_field(&mut self, field: &ExprField) {
        if matches!(&field.member, Member::Named(name) if name == "next") {
            self.consider(&field.base);
        }
        visit::visit_expr_field(self, field);
    }
}

/// `cells$2$q` for `self.cells[2].q`. An index that is not a plain number gives none.
fn name_of(path: &Expr) -> Option<String> {
    match path {
        Expr::Field(ExprField { base, member: Member::Named(name), .. }) => match &**base {
            Expr::Path(root) if root.path.is_ident("self") => Some(name.to_string()),
            base => Some(format!("{}${name}", name_of(base)?)),
        },
        Expr::Index(item) if let Expr::Lit(ExprLit { lit: Lit::Int(index), .. }) = &*item.index => {
            Some(format!("{}${}", name_of(&item.expr)?, index.base10_digits()))
        }
        _ => None,
    }
}
