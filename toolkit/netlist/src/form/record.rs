//! A block's logic as data, and the recorder that makes it.

use super::mode::{self, Mode, is_recording};
use crate::ir::{BinaryOp, Claim, Shape, Spelling, UnaryOp};
use rust_hdl_core::prelude::{Synth, TypeDescriptor};
use std::cell::{Cell, RefCell};
use std::collections::HashSet;

/// An index into [`Record::nodes`].
pub type NodeId = usize;

/// Where a signal is in memory, which is how the lowering knows it too.
pub type Address = usize;

pub enum Node {
    /// A value of a circuit's own type, with a word for each of its leaves.
    Constant(Vec<u64>, Option<Spelling>),
    /// One of Rust's integers, which has taken its type from what is around it.
    Integer(i128, Option<Spelling>),
    Signal(Address),
    /// A signal of an optional child that is left out. It reads its default, and ignores writes.
    Absent,
    /// What a [`Step::Let`] named. It never changes.
    Local,
    /// A `let mut`. Only a [`Step::Let`] reads it, to name what it holds at that point.
    Variable,
    /// The field or the item that starts at this bit.
    Part(NodeId, u32),
    Unary(UnaryOp, NodeId),
    Binary(BinaryOp, NodeId, NodeId),
    /// Divided by 2 to this power, and rounded towards 0.
    Quotient(NodeId, u32),
    /// What that division leaves.
    Remainder(NodeId, u32),
    Least(NodeId, NodeId),
    Greatest(NodeId, NodeId),
    Magnitude(NodeId),
    Cast(NodeId),
    Past(NodeId),
    /// A word, from this bit up.
    Slice(NodeId, NodeId),
    /// A word, a position and a bit.
    WithBit(NodeId, NodeId, NodeId),
    /// The highest part comes first.
    Concat(Vec<NodeId>),
    Array(Vec<NodeId>),
    Tuple(Vec<NodeId>),
    /// Some fields, and where the rest come from.
    Struct(Vec<(&'static str, NodeId)>, Option<NodeId>),
    /// The labelled row that a signal counts to.
    Row(NodeId, Vec<(&'static str, NodeId)>),
    Choice(Choice),
}

pub struct Choice {
    pub subject: NodeId,
    pub arms: Vec<Arm>,
}

#[derive(Default)]
pub struct Arm {
    /// An arm with none takes whatever is left.
    pub labels: Vec<NodeId>,
    pub steps: Vec<Step>,
    pub value: Option<NodeId>,
    /// There is a check somewhere among its steps.
    pub has_checks: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Binding {
    Let,
    LetMut,
    /// It needs a wire only if it is worked out, as a function's argument does.
    Argument,
    /// It never needs a wire.
    Alias,
}

pub enum Step {
    /// The file and line of what follows.
    At(&'static str),
    Comment(&'static str),
    Let {
        local: NodeId,
        name: &'static str,
        binding: Binding,
        value: NodeId,
    },
    Assign {
        target: NodeId,
        value: NodeId,
        is_update: bool,
    },
    Choice(Choice),
    Check(Claim, NodeId, &'static str),
    /// The name that ends at this site of the source stands for this node. It builds nothing.
    Mention(&'static str, NodeId),
    /// The same for a target that has just been assigned.
    Assigned(&'static str, NodeId),
}

#[derive(Default)]
pub struct Record {
    pub nodes: Vec<(Node, Shape)>,
    pub steps: Vec<Step>,
    /// The nodes whose type the designer has written.
    pub stated: HashSet<NodeId>,
    /// The fields that the source writes with `next.`, even where a constant leaves that out.
    pub written_fields: &'static [&'static str],
    /// The first slip, and its file and line.
    pub fault: Option<(&'static str, String)>,
    checks: usize,
}

impl Record {
    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id].0
    }

    pub fn shape(&self, id: NodeId) -> &Shape {
        &self.nodes[id].1
    }
}

thread_local! {
    static RECORD: RefCell<Record> = RefCell::default();
    static LOCATION: Cell<&'static str> = const { Cell::new("") };
    static LEFT: Cell<Option<Record>> = const { Cell::new(None) };
}

/// What `run` records.
pub fn during(run: &mut dyn FnMut()) -> Record {
    RECORD.take();
    mode::run_as(Mode::Recording, run);
    RECORD.take()
}

pub fn leave(record: Record) {
    LEFT.set(Some(record));
}

/// The record of the block whose `hdl` has just been called, if it has one.
pub fn fetch() -> Option<Record> {
    LEFT.take()
}

/// Records a node that gives a `T`.
pub fn node<T: Synth>(node: Node) -> NodeId {
    add(node, T::descriptor)
}

fn add(node: Node, descriptor: fn() -> TypeDescriptor) -> NodeId {
    if !is_recording() {
        return 0;
    }
    let shape = Shape::of(&descriptor());
    RECORD.with_borrow_mut(|record| {
        record.nodes.push((node, shape));
        record.nodes.len() - 1
    })
}

/// The lowest bit of a struct's field.
pub fn start_of_field(whole: NodeId, name: &str) -> u32 {
    if !is_recording() {
        return 0;
    }
    RECORD.with_borrow(|record| {
        let mut fields = record.shape(whole).fields();
        fields.find(|(own, ..)| *own == name).map_or(0, |(_, low, _)| low)
    })
}

pub fn respell(id: NodeId, spelling: Spelling) {
    RECORD.with_borrow_mut(|record| {
        if let Node::Constant(_, own @ None) | Node::Integer(_, own @ None) =
            &mut record.nodes[id].0
        {
            *own = Some(spelling);
        }
    });
}

/// Notes that the designer has written this node's type.
pub fn state_type(id: NodeId) {
    if is_recording() {
        RECORD.with_borrow_mut(|record| record.stated.insert(id));
    }
}

pub fn may_write(fields: &'static [&'static str]) {
    if is_recording() {
        RECORD.with_borrow_mut(|record| record.written_fields = fields);
    }
}

pub fn step(step: Step) {
    if is_recording() {
        RECORD.with_borrow_mut(|record| {
            record.checks += usize::from(matches!(step, Step::Check(..)));
            record.steps.push(step);
        });
    }
}

pub fn checks_so_far() -> usize {
    RECORD.with_borrow(|record| record.checks)
}

/// Goes on from `steps`, and returns those recorded so far.
pub fn swap_steps(steps: Vec<Step>) -> Vec<Step> {
    RECORD.with_borrow_mut(|record| std::mem::replace(&mut record.steps, steps))
}

/// The file and line of the statement under way.
pub fn location() -> &'static str {
    LOCATION.get()
}

/// Comes before each statement.
pub fn mark(location: &'static str, comment: &'static str) {
    LOCATION.set(location);
    step(Step::At(location));
    if !comment.is_empty() {
        step(Step::Comment(comment));
    }
}

/// A slip that shows only once the block is built.
///
/// # Panics
///
/// Under rust-hdl's simulator, which has no other way to say it.
pub fn fault(remedy: String) {
    assert!(is_recording(), "{}: {remedy}", location());
    RECORD.with_borrow_mut(|record| {
        record.fault.get_or_insert((location(), remedy));
    });
}

/// A call of a `#[function]`. When it ends, the location is the caller's again.
pub struct Call(&'static str);

impl Call {
    pub fn enter() -> Self {
        Self(location())
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        mark(self.0, "");
    }
}
