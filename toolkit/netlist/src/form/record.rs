//! A block's logic as data, and the recorder that makes it.

use crate::check::Claim;
use crate::ir::{BinaryOp, Spelling, UnaryOp};
use crate::lower::Shape;
use rust_hdl_core::prelude::Synth;
use std::cell::{Cell, RefCell};

/// An index into [`Record::nodes`].
pub type NodeId = usize;

/// Where a signal is in memory, which is how the lowering knows it too.
pub type Address = usize;

#[derive(Clone)]
pub enum Node {
    Constant(u64, Option<Spelling>),
    Signal(Address),
    /// A signal of an optional child that is left out. It reads 0, and ignores writes.
    Absent,
    /// What a [`Step::Let`] named.
    Local,
    Field(NodeId, &'static str),
    Unary(UnaryOp, NodeId),
    Binary(BinaryOp, NodeId, NodeId),
    Cast(NodeId),
    Past(NodeId),
    /// A word, from this bit up.
    Slice(NodeId, NodeId),
    /// A word, a position and a bit.
    WithBit(NodeId, NodeId, NodeId),
    /// The highest part comes first.
    Concat(Vec<NodeId>),
    /// Some fields, and where the rest come from.
    Struct(Vec<(&'static str, NodeId)>, Option<NodeId>),
    /// The labelled row that a signal counts to.
    Row(NodeId, Vec<(&'static str, NodeId)>),
    Choice(Choice),
}

#[derive(Clone)]
pub struct Choice {
    pub subject: NodeId,
    pub arms: Vec<Arm>,
}

#[derive(Clone, Default)]
pub struct Arm {
    /// An arm with none takes whatever is left.
    pub labels: Vec<NodeId>,
    pub steps: Vec<Step>,
    pub value: Option<NodeId>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Binding {
    Let,
    LetMut,
    /// A function's argument, which needs a wire only if it is worked out.
    Argument,
}

#[derive(Clone)]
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
    Fault(String),
}

#[derive(Default)]
pub struct Record {
    pub nodes: Vec<(Node, Shape)>,
    pub steps: Vec<Step>,
}

thread_local! {
    static IS_RECORDING: Cell<bool> = const { Cell::new(false) };
    static LOCATION: Cell<&'static str> = const { Cell::new("") };
    static RECORD: RefCell<Record> = RefCell::default();
    static LEFT: Cell<Option<Record>> = const { Cell::new(None) };
}

pub fn is_recording() -> bool {
    IS_RECORDING.get()
}

/// What `run` records.
pub fn during(run: impl FnOnce()) -> Record {
    struct Recording;
    impl Drop for Recording {
        fn drop(&mut self) {
            IS_RECORDING.set(false);
        }
    }
    let _until_the_end = Recording;
    RECORD.take();
    IS_RECORDING.set(true);
    run();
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
    if is_recording() { add(node, Shape::of(&T::descriptor())) } else { 0 }
}

fn add(node: Node, shape: Shape) -> NodeId {
    RECORD.with_borrow_mut(|record| {
        record.nodes.push((node, shape));
        record.nodes.len() - 1
    })
}

pub fn respell(id: NodeId, spelling: Spelling) {
    RECORD.with_borrow_mut(|record| {
        if let Node::Constant(_, own @ None) = &mut record.nodes[id].0 {
            *own = Some(spelling);
        }
    });
}

pub fn step(step: Step) {
    if is_recording() {
        RECORD.with_borrow_mut(|record| record.steps.push(step));
    }
}

/// Goes on from `steps`, and returns those recorded so far.
pub fn swap_steps(steps: Vec<Step>) -> Vec<Step> {
    RECORD.with_borrow_mut(|record| std::mem::replace(&mut record.steps, steps))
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
    assert!(is_recording(), "{}: {remedy}", LOCATION.get());
    step(Step::Fault(remedy));
}

/// A call of a `#[function]`. When it ends, the location is the caller's again.
pub struct Call(&'static str);

impl Call {
    pub fn enter() -> Self {
        Self(LOCATION.get())
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        mark(self.0, "");
    }
}
