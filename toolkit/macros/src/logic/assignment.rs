//! Assignments: to an output, to a register's `next`, to a child's inputs, or to a `let mut`.

use super::fixed::plain_name;
use super::path::{Step, steps_of};
use super::statement::marks;
use super::{Local, Translator, own, refuse};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{BinOp, Expr, ExprStruct, Ident, Member, parse_quote};

/// The `+` of `+=`.
pub fn compounded(op: BinOp) -> Option<BinOp> {
    let symbol = op.to_token_stream().to_string();
    let plain = symbol.strip_suffix('=').filter(|it| !["=", "!", "<", ">"].contains(it))?;
    let tokens = plain.parse::<TokenStream>().ok()?.into_iter().map(|mut token| {
        token.set_span(op.span());
        token
    });
    syn::parse2(tokens.collect()).ok()
}

impl Translator {
    pub(super) fn assignment(&mut self, to: &Expr, op: Option<BinOp>, value: &Expr) -> TokenStream {
        let (root, steps) = steps_of(to);
        let Some(name) = plain_name(root) else {
            return refuse(to, "assign to a whole signal or a field; for one bit, use `with_bit`");
        };
        if let Some((local, kind)) = self.local(name) {
            return self.assign_variable(&local, kind, to, op, value);
        } else if self.value_locals_from.is_some() {
            return refuse(to, "a value cannot assign; move this into a statement of its own");
        }
        match (value, steps.as_slice()) {
            _ if name == "self" => refuse(name, "leave out `self.`"),
            (Expr::Struct(inputs), _) if inputs.path.is_ident("In") => self.inputs(to, inputs),
            (_, [Step::Field(Member::Named(register)), rest @ ..]) if name == "next" => {
                self.write(register, rest, true, op, value)
            }
            _ if op.is_some() => {
                refuse(to, "write `next.` before a register; else use a `let mut`")
            }
            _ => self.write(name, &steps, false, None, value),
        }
    }

    fn inputs(&mut self, child: &Expr, inputs: &ExprStruct) -> TokenStream {
        if let Some(dots) = &inputs.dot2_token {
            return refuse(dots, "name each of the child's inputs");
        }
        let mut all = TokenStream::new();
        for (position, input) in inputs.fields.iter().enumerate() {
            let port = &input.member;
            if inputs.fields.iter().take(position).any(|earlier| earlier.member == *port) {
                return refuse(port, "this port is joined twice; keep one");
            }
            let write = self.assignment(&parse_quote!(#child.#port), None, &input.expr);
            let marks = marks(port.span());
            all.extend(quote!(#marks #write;));
        }
        quote!({ #all })
    }

    fn write(
        &mut self,
        field: &Ident,
        steps: &[Step],
        is_register: bool,
        op: Option<BinOp>,
        value: &Expr,
    ) -> TokenStream {
        let is_chosen = |step: &Step| matches!(step, Step::Index(it) if !self.is_fixed(it));
        if let Some(at) = steps.iter().position(is_chosen) {
            return self.write_chosen(field, steps, at, is_register, op, value);
        }
        let (writes, it) = (own("writes"), own("it"));
        let open = |span| quote_spanned!(span=> let #it = (*#it).__opening().open()?;);
        let mut reach = quote_spanned!(field.span()=> let #it = &mut (*#it).#field;);
        let (mut numbers, mut span) = (TokenStream::new(), field.span());
        let lists = steps.iter().take_while(|step| matches!(step, Step::Index(_))).count();
        for position in 0..=steps.len() {
            if !is_register {
                reach.extend(open(span));
            } else if position == lists {
                reach.extend(quote_spanned!(span=> let #it = __form::register(#it);));
            }
            match steps.get(position) {
                Some(Step::Field(field)) => {
                    span = field.span();
                    reach.extend(quote_spanned!(span=> let #it = &mut (*#it).#field;));
                }
                Some(Step::Index(index)) => {
                    let (number, index) = (own(&format!("index{position}")), self.plain(index));
                    numbers.extend(quote!(let #number: usize = #index;));
                    reach.extend(quote!(let #it = #it.get_mut(#number)?;));
                }
                None => {}
            }
        }
        // A field of the block, even if a local has its name.
        let locals = std::mem::take(&mut self.locals);
        self.locals = locals.iter().filter(|(name, _)| name != field).cloned().collect();
        let target = self.read_from(&parse_quote!(#field), steps);
        self.locals = locals;
        let (is_update, value) = (op.is_some(), self.combined(&target, op, value));
        quote_spanned! {field.span()=>
            { #numbers #writes.set(#target, #value, #is_update, move |#it| { #reach Some(#it) }) }
        }
    }

    /// A write to the item that a signal chooses is a write to each item, under a test.
    fn write_chosen(
        &mut self,
        field: &Ident,
        steps: &[Step],
        at: usize,
        is_register: bool,
        op: Option<BinOp>,
        value: &Expr,
    ) -> TokenStream {
        let (Step::Index(index), 0) = (steps[at], at) else {
            return refuse(field, "a signal can choose only among this block's own items");
        };
        let (each, choice) = (Ident::new("__each", field.span()), own("choice"));
        let (number, count): (Expr, Expr) = (parse_quote!(#each), parse_quote!(#field.len()));
        self.scoped(|this| {
            this.locals.push((each.clone(), Local::Fixed));
            let (count, test) = (this.plain(&count), this.value(&parse_quote!((#index) == #each)));
            let steps = [&[Step::Index(&number)], &steps[1..]].concat();
            let write = this.write(field, &steps, is_register, op, value);
            quote! {
                for #each in 0..#count {
                    let mut #choice = __form::Choice::of(#test);
                    if #choice.enter(&[__form::wire(true)]) { #write; #choice.leave(); }
                    if #choice.enter(&[]) { #choice.leave(); }
                    #choice.end();
                }
            }
        })
    }

    fn assign_variable(
        &mut self,
        local: &Ident,
        kind: Local,
        to: &Expr,
        op: Option<BinOp>,
        value: &Expr,
    ) -> TokenStream {
        let position = self.locals.iter().rposition(|(name, _)| name == local);
        if kind != Local::Variable {
            return refuse(local, "this is a `let`; make it a `let mut`, or give it another name");
        } else if position < self.value_locals_from {
            return refuse(to, "a value cannot assign; move this into a statement of its own");
        }
        let mut fields = Vec::new();
        for step in steps_of(to).1 {
            match step {
                Step::Field(field) => fields.push(field),
                Step::Index(index) => return refuse(index, "for one bit, use `with_bit`"),
            }
        }
        let target = self.read(to);
        let value = self.combined(&target, op, value);
        quote_spanned!(to.span()=> #local.now #(.#fields)* = __form::vary(#target, #value))
    }

    fn combined(&mut self, target: &TokenStream, op: Option<BinOp>, value: &Expr) -> TokenStream {
        match op {
            Some(op) => self.binary(target, op, value),
            None => self.value(value),
        }
    }
}
