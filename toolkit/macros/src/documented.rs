//! Records a block's name, its doc comments, and what its attributes say of each field.

use crate::sites::site_after;
use crate::source;
use proc_macro2::TokenStream;
use quote::quote;
use syn::spanned::Spanned;
use syn::{Attribute, Expr, ExprLit, Field, Ident, ItemStruct, Lit, LitStr, Token};

/// A field's name, a key and its text.
pub type Fact = (String, String, String);

pub fn implement(block: &ItemStruct, mut facts: Vec<Fact>) -> TokenStream {
    let faults = block.fields.iter().flat_map(|field| add_facts(field, &mut facts).err());
    let faults: Vec<TokenStream> = faults.map(|fault| fault.to_compile_error()).collect();
    let facts = facts.iter().map(|(field, key, text)| quote!((#field, #key, #text)));
    let (name, doc) = (&block.ident, doc_comment(&block.attrs));
    let (site, source) = (site_after(name.span()), source::whole_file(name.span()));
    let (generics, arguments, bounds) = block.generics.split_for_impl();
    quote! {
        #(#faults)*
        impl #generics ::dino_netlist::about::Documented for #name #arguments #bounds {
            const NAME: &'static str = stringify!(#name);
            const MODULE: &'static str = module_path!();
            const DOC: &'static str = #doc;
            const FILE: (&'static str, &'static str) = (#site, #source);
            const FACTS: &'static [(&'static str, &'static str, &'static str)] = &[#(#facts),*];
        }
    }
}

fn add_facts(field: &Field, facts: &mut Vec<Fact>) -> syn::Result<()> {
    let Some(name) = &field.ident else { return Ok(()) };
    let mut add = |key: &str, text: String| facts.push((name.to_string(), key.into(), text));
    add("doc", doc_comment(&field.attrs));
    add("at", source::location(name.span()));
    add("site", site_after(name.span()));
    for (position, attribute) in field.attrs.iter().enumerate() {
        let refuse = |remedy: &str| syn::Error::new(attribute.path().span(), remedy);
        let is_single = ["log", "on", "default"].iter().any(|it| attribute.path().is_ident(it));
        if is_single && field.attrs[..position].iter().any(|it| it.path() == attribute.path()) {
            return Err(refuse("this field has one of these already; keep one"));
        }
        if attribute.path().is_ident("log") {
            let column = attribute.parse_args::<Ident>();
            add("log", column.map_err(|_| refuse("write `#[log(column_name)]`"))?.to_string());
        } else if attribute.path().is_ident("pin") {
            let tags = attribute.parse_nested_meta(|tag| {
                let has_text = tag.input.peek(Token![=]);
                let text =
                    if has_text { tag.value()?.parse::<LitStr>()?.value() } else { "".into() };
                add(&format!("pin {}", tag.path.require_ident()?), text);
                Ok(())
            });
            tags.map_err(|_| refuse("write `#[pin(word, word = \"text\")]`"))?;
        }
    }
    Ok(())
}

fn doc_comment(attributes: &[Attribute]) -> String {
    let docs = attributes.iter().filter(|attribute| attribute.path().is_ident("doc"));
    let lines =
        docs.filter_map(|attribute| match &attribute.meta.require_name_value().ok()?.value {
            Expr::Lit(ExprLit { lit: Lit::Str(line), .. }) => Some(line.value()),
            _ => None,
        });
    let lines: Vec<String> =
        lines.map(|line| line.strip_prefix(' ').unwrap_or(&line).into()).collect();
    lines.join("\n")
}
