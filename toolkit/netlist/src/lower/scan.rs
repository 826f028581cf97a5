//! Copies a block tree out of rust-hdl's visitor.

use crate::about::{About, Facts};
use crate::form::address_of;
use crate::form::record::{self, Address, Record};
use crate::ir::Shape;
use rust_hdl_core::prelude::{Atom, AtomKind, Block, Probe, TypeDescriptor, Verilog};
use std::fmt;

/// One block. In names, `$` stands before an array index or a field of an interface.
#[derive(Default)]
pub struct Scope {
    pub name: String,
    pub doc_in_parent: String,
    pub facts_in_parent: Facts,
    pub about: About,
    /// Its logic, if `#[logic]` wrote it.
    pub record: Option<Record>,
    pub hdl: Verilog,
    pub fields: Vec<Field>,
    pub children: Vec<Scope>,
}

/// A signal or a `Constant`.
pub struct Field {
    pub name: String,
    pub doc: String,
    pub facts: Facts,
    pub address: Address,
    pub kind: AtomKind,
    pub descriptor: TypeDescriptor,
    /// The value of a `Constant`, a word for each leaf.
    pub words: Vec<u64>,
}

impl fmt::Debug for Scope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scope").field("name", &self.name).finish_non_exhaustive()
    }
}

impl Scope {
    pub fn plain_name(&self) -> String {
        self.name.replace('$', "_")
    }
}

pub fn scan(block: &dyn Block) -> Scope {
    let mut scanner = Scanner { open: vec![(Scope::default(), Vec::new())] };
    block.accept("top", &mut scanner);
    scanner.open.pop().and_then(|(mut outside, _)| outside.children.pop()).unwrap_or_default()
}

struct Scanner {
    /// The blocks being visited, each with the interfaces being visited inside it.
    open: Vec<(Scope, Vec<String>)>,
}

impl Scanner {
    fn innermost(&mut self) -> &mut (Scope, Vec<String>) {
        self.open.last_mut().expect("the scope outside the top block stays open")
    }

    /// The full name of a member of the innermost block, its doc comment and its facts. An array
    /// or an interface has one doc comment, which goes to its first member.
    fn introduce(&mut self, name: &str) -> (String, String, Facts) {
        let (scope, interfaces) = self.innermost();
        let name = [interfaces.as_slice(), &[name.into()]].concat().join("$");
        let field = name.split('$').next().unwrap_or_default();
        let facts = scope.about.facts.entry(field.into()).or_default();
        let doc = facts.remove("doc").unwrap_or_default();
        (name, doc, facts.clone())
    }
}

impl Probe for Scanner {
    fn visit_start_scope(&mut self, name: &str, block: &dyn Block) {
        let (name, doc_in_parent, facts_in_parent) = self.introduce(name);
        record::fetch();
        let (about, hdl, record) = (About::of(block), block.hdl(), record::fetch());
        let (fields, children) = Default::default();
        let scope =
            Scope { name, doc_in_parent, facts_in_parent, about, record, hdl, fields, children };
        self.open.push((scope, Vec::new()));
    }

    fn visit_end_scope(&mut self, _name: &str, _block: &dyn Block) {
        let finished = self.open.pop().map(|(scope, _)| scope);
        self.innermost().0.children.extend(finished);
    }

    fn visit_start_namespace(&mut self, name: &str, _block: &dyn Block) {
        self.innermost().1.push(name.into());
    }

    fn visit_end_namespace(&mut self, _name: &str, _block: &dyn Block) {
        self.innermost().1.pop();
    }

    fn visit_atom(&mut self, name: &str, atom: &dyn Atom) {
        let (name, doc, facts) = self.introduce(name);
        let (address, kind, descriptor) = (address_of(atom), atom.kind(), atom.descriptor());
        let words = match kind {
            AtomKind::Constant => Shape::of(&descriptor).words_of(&atom.vcd()),
            _ => Vec::new(),
        };
        let field = Field { name, doc, facts, address, kind, descriptor, words };
        self.innermost().0.fields.push(field);
    }
}
