//! Assignments: to an output, to a register's `next`, to a child's inputs, or to a `let mut`.

use super::expression::BitRange;
use super::path::{Step, last_token, member, steps_of};
use super::syntax::{bare, is_shift, marks, own, plain_name, refuse};
use super::{Local, Translator};
use crate::carried::tuple_of;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{BinOp, Expr, ExprRange, ExprStruct, ExprTuple, Ident, Member, parse_quote};

const VALUES_CANNOT: &str = "a value cannot assign; move this into a statement of its own";

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Wire,
    Register,
    Variable,
}

/// What is assigned: `name`, then the steps, and then perhaps only some bits.
#[derive(Clone)]
struct Target<'e> {
    kind: Kind,
    name: Ident,
    steps: Vec<Step<'e>>,
    bits: Option<&'e ExprRange>,
    /// Where a listing shows its value. It is empty if none does.
    site: String,
}

impl Translator {
    pub(super) fn assignment(&mut self, to: &Expr, op: Option<BinOp>, value: &Expr) -> TokenStream {
        if let (Expr::Tuple(targets), None) = (to, op) {
            return self.scoped(|this| this.assign_each(targets, value));
        }
        match (self.target(to), value) {
            (Err(refusal), _) => refusal,
            (Ok(_), Expr::Struct(inputs)) if inputs.path.is_ident("In") => self.inputs(to, inputs),
            (Ok(target), _) if target.kind == Kind::Wire && op.is_some() => {
                refuse(to, "write `next.` before a register; else use a `let mut`")
            }
            (Ok(target), _) => self.assign(&target, op, value),
        }
    }

    fn assign(&mut self, target: &Target, op: Option<BinOp>, value: &Expr) -> TokenStream {
        match self.first_chosen(&target.steps) {
            Some(_) => self.scoped(|this| this.assign_chosen(target, op, value)),
            None => self.write(target, op, value),
        }
    }

    fn target<'e>(&mut self, to: &'e Expr) -> Result<Target<'e>, TokenStream> {
        let (path, bits) = match bare(to) {
            Expr::Index(it) if let Expr::Range(range) = &*it.index => (&*it.expr, Some(range)),
            whole => (whole, None),
        };
        let (root, mut steps) = steps_of(path);
        let Some(name) = plain_name(root) else {
            let remedy = "assign to a signal, a field or `[low..end]`; for one bit, use `with_bit`";
            return Err(refuse(to, remedy));
        };
        let position = self.locals.iter().rposition(|(local, _)| local == name);
        let (kind, name) = match (self.local(name), steps.first()) {
            (None, _) if name == "self" => return Err(refuse(name, "leave out `self.`")),
            _ if position < self.value_locals_from => return Err(refuse(to, VALUES_CANNOT)),
            (Some((local, Local::Variable)), _) => (Kind::Variable, local),
            (Some(_), _) => {
                return Err(refuse(
                    name,
                    "this is a `let`; make it a `let mut`, or give it another name; to reach an item of a list, write `list[i] = …`",
                ));
            }
            (None, Some(&Step::Field(Member::Named(register)))) if name == "next" => {
                steps.remove(0);
                self.written_fields.insert(register.unraw().to_string());
                (Kind::Register, register.clone())
            }
            (None, _) => (Kind::Wire, name.clone()),
        };
        Ok(Target { kind, name, steps, bits, site: self.files.site_after(last_token(path)) })
    }

    /// `(a, b) = value`. The whole value is worked out first.
    fn assign_each(&mut self, targets: &ExprTuple, value: &Expr) -> TokenStream {
        let ty = match tuple_of(targets.elems.len(), targets) {
            Ok(ty) => ty,
            Err(refusal) => return refusal.into_compile_error(),
        };
        let (value, mut names, mut all) = (self.value(value), Vec::new(), TokenStream::new());
        for target in &targets.elems {
            let (name, item) = self.stand_in(Local::Wire, target.span());
            names.push(name);
            if !matches!(target, Expr::Infer(_)) {
                let write = self.assignment(target, None, &item);
                all.extend(quote!(#write;));
            }
        }
        let unknown = targets.elems.iter().map(|_| quote!(_));
        let whole = quote!(__form::alias::<#ty<#(#unknown),*>>(false, #value));
        quote!({ let (#(#names),*) = #whole.apart(); #all })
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
            let to = parse_quote!(#child.#port);
            let write = match self.target(&to) {
                // In `In { reset }`, the one word is shown as the signal that it reads.
                Ok(target) if input.colon_token.is_none() => {
                    self.assign(&Target { site: String::new(), ..target }, None, &input.expr)
                }
                _ => self.assignment(&to, None, &input.expr),
            };
            let marks = marks(port.span());
            all.extend(quote!(#marks #write;));
        }
        quote!({ #all })
    }

    /// An assignment to an item that signals choose. They and the value are worked out once.
    fn assign_chosen(&mut self, target: &Target, op: Option<BinOp>, value: &Expr) -> TokenStream {
        let (mut opening, wire_name) = (TokenStream::new(), self.wire_name(&target.name));
        let mut once = |this: &mut Self, given: &Expr, role: &str, is_count: bool| {
            if this.is_fixed(given) {
                return given.clone();
            }
            let code = if is_count { this.count(given) } else { this.value(given) };
            let (name, local) = this.stand_in(Local::Wire, given.span());
            let wire = format!("{wire_name}_{role}");
            opening.extend(quote!(let #name = __form::argument(#wire, false, #code);));
            local
        };
        let value = once(self, value, "value", op.is_some_and(is_shift));
        let mut indexes = Vec::new();
        for step in &target.steps {
            indexes.push(match step {
                Step::Index(index) => Some(once(self, index, "index", true)),
                Step::Field(_) => None,
            });
        }
        let steps = target.steps.iter().zip(&indexes);
        let steps = steps.map(|(step, index)| index.as_ref().map_or(*step, Step::Index)).collect();
        let chosen = Target { steps, site: String::new(), ..target.clone() };
        let (write, place, site) =
            (self.write_chosen(&chosen, op, &value), self.place(&chosen), &target.site);
        quote!({ #opening #write if __form::is_recording() { #place.assigned(#site); } })
    }

    /// A `case` with an arm for each item. Past the end, nothing is written.
    fn write_chosen(&mut self, target: &Target, op: Option<BinOp>, value: &Expr) -> TokenStream {
        let Some((at, index)) = self.first_chosen(&target.steps) else {
            return self.write(target, op, value);
        };
        let list = self.place(&Target { steps: target.steps[..at].to_vec(), ..target.clone() });
        let (counter, number) = self.stand_in(Local::Fixed, index.span());
        let mut item = target.clone();
        item.steps[at] = Step::Index(&number);
        let (write, choice, label) =
            (self.write_chosen(&item, op, value), own("choice"), own("label"));
        quote_spanned! {index.span()=> {
            let mut #choice = __form::Choice::<_, ()>::of(#index);
            for (#counter, #label) in #index.labels(#list.__len()).into_iter().enumerate() {
                if #choice.enter(&[#label]) { #write; #choice.leave(); }
            }
            if #choice.enter(&[]) { #choice.leave(); }
            #choice.end();
        }}
    }

    /// An assignment whose indexes are all constants.
    fn write(&mut self, target: &Target, op: Option<BinOp>, value: &Expr) -> TokenStream {
        let Target { kind, name, steps, bits, site } = target;
        let (place, is_update) = (self.place(target), *kind == Kind::Register && op.is_some());
        let mut before = match kind {
            Kind::Variable => self.follow(quote!(#name.read()), steps, &name.to_string()),
            _ => place.clone(),
        };
        let range = match bits.map(|range| self.bit_range(range)).transpose() {
            Ok(range) => range,
            Err(refusal) => return refusal,
        };
        if let Some(BitRange { low, width, .. }) = &range {
            before = quote!(__form::bits::<#width, _, _>(#before, #low));
        }
        let value = match op {
            Some(op) => self.binary(&before, op, value),
            None => self.value(value),
        };
        let change = match range {
            Some(BitRange { low, width, ends }) => quote_spanned! {name.span()=>
                __form::Change::bits::<#width>(#place, #low, __form::spanning(#ends, #value), #is_update, #site)
            },
            None => {
                quote_spanned!(name.span()=> __form::Change::whole(#place, #value, #is_update, #site))
            }
        };
        let (numbers, reach) = self.reach(target);
        let (it, made) = (own("it"), own("change"));
        let owner = if *kind == Kind::Variable { name.clone() } else { own("writes") };
        quote_spanned! {name.span()=>
            { let #made = #change; #numbers #owner.set(#made, move |#it| { #reach Some(#it) }) }
        }
    }

    /// Code for the target as a wire, which tells the lowering what is assigned.
    fn place(&mut self, Target { kind, name, steps, .. }: &Target) -> TokenStream {
        let start = if *kind == Kind::Variable { quote!(#name.place()) } else { member(name) };
        self.follow(start, steps, &name.to_string())
    }

    /// Code that works out the target's indexes, and code that takes `it` from the block or the
    /// variable to where the value is stored.
    fn reach(&mut self, Target { kind, name, steps, .. }: &Target) -> (TokenStream, TokenStream) {
        let it = own("it");
        let open = |span| match kind {
            Kind::Wire => quote_spanned!(span=> let #it = (*#it).__opening().open()?;),
            Kind::Register => quote_spanned!(span=> let #it = (*#it).__opening().open_next()?;),
            Kind::Variable => quote!(),
        };
        let (mut numbers, mut reach) = (TokenStream::new(), TokenStream::new());
        if *kind != Kind::Variable {
            reach.extend(quote_spanned!(name.span()=> let #it = &mut (*#it).#name;));
        }
        reach.extend(open(name.span()));
        for (position, step) in steps.iter().enumerate() {
            match step {
                Step::Field(field) => {
                    reach.extend(quote_spanned!(field.span()=> let #it = &mut (*#it).#field;));
                    reach.extend(open(field.span()));
                }
                Step::Index(index) => {
                    let (number, value) = (own(&format!("index{position}")), self.plain(index));
                    numbers.extend(quote!(let #number: usize = #value;));
                    reach.extend(quote!(let #it = (*#it).__opening().item(#number)?;));
                    reach.extend(open(index.span()));
                }
            }
        }
        (numbers, reach)
    }
}
