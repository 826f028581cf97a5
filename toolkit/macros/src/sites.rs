//! Where each name stands in the source, so that a listing can show its value there.

use crate::source;
use proc_macro2::{Span, TokenStream};
use quote::quote;
use std::collections::BTreeMap;

/// The place just after a token, such as `hdl/src/core.rs:12:30`.
pub fn site_after(token: Span) -> String {
    let end = token.unwrap().end();
    format!("{}:{}:{}", end.file(), end.line(), end.column())
}

/// The files that a block's logic is written in, each with its first name. A block that a
/// `macro_rules!` makes is in two.
#[derive(Default)]
pub struct LogicFiles(BTreeMap<String, Span>);

impl LogicFiles {
    /// Notes the token's file, and gives its site.
    pub fn site_after(&mut self, token: Span) -> String {
        let first = self.0.entry(token.unwrap().file()).or_insert(token);
        if token.unwrap().line() < first.unwrap().line() {
            *first = token;
        }
        site_after(token)
    }

    /// Code for a list of pairs: the site of a file's first name, and its text.
    pub fn list(&self) -> TokenStream {
        let sites = self.0.values().map(|&first| site_after(first));
        let texts = self.0.values().map(|&first| source::whole_file(first));
        quote!(&[#((#sites, #texts)),*])
    }
}
