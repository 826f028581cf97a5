//! The state of translating one block's logic: what is assigned so far, and the helper wires.
//!
//! In Rust a local's `val()` is its value *so far*, but in a [`Module`](crate::ir::Module) a wire's
//! name means its *final* value. They differ when a local is read and then assigned again:
//!
//! ```text
//! x = a;  y = x;  x = b;      becomes      x_step1 = a;  x = a;  y = x_step1;  x = b;
//! ```
//!
//! Such a *snapshot* repeats the assignments that came before the read.

use super::declare::Declared;
use super::shape::{Leaf, Shape, constant};
use crate::about::About;
use crate::ir::{Case, Expr, ExprKind, Kind, Origin, SignalId, Statement};
use crate::{Error, Fault};
use std::collections::{BTreeMap, BTreeSet};

/// The signals assigned on every path to some point, and on at least one.
#[derive(Clone, Default)]
pub struct Assigned {
    pub always: BTreeSet<SignalId>,
    pub sometimes: BTreeSet<SignalId>,
    /// Those that a `join` or a `link` drives, on at least one.
    pub joined: BTreeSet<SignalId>,
}

/// What is assigned before an `if` or a `case`, and after those of its arms that have ended.
pub struct Branching {
    before: Assigned,
    after: Option<Assigned>,
}

/// An intermediate value that needs a name in Verilog.
struct Helper {
    name: String,
    shape: Shape,
    /// One for each field.
    wires: Vec<SignalId>,
    logic: Vec<Statement>,
}

pub struct Body<'a> {
    pub declared: &'a mut Declared,
    pub about: &'a About,
    pub loop_variables: Vec<(String, i128)>,
    pub assigned: Assigned,
    /// The signals of the assignment being translated.
    pub targets: Vec<SignalId>,
    /// The conditions around it.
    pub guards: Vec<Origin>,
    /// Wires that hold 0 on the paths where nothing reads them.
    pub start_at_zero: Vec<SignalId>,
    pub comments_said: BTreeSet<usize>,
    helpers: Vec<Helper>,
    /// How many assignments to each signal have been passed.
    counts: BTreeMap<SignalId, usize>,
    /// How many there are in all, once a rehearsal has counted them.
    totals: BTreeMap<SignalId, usize>,
    /// The helper that holds a signal's value after so many assignments.
    snapshots: BTreeMap<(SignalId, usize), SignalId>,
}

/// Fills in the module's body, and refuses latches and undriven signals.
pub fn translate(
    declared: &mut Declared,
    about: &About,
    logic: &dyn Fn(&mut Body) -> Result<Vec<Statement>, Error>,
) -> Result<(), Error> {
    let mut scratch = declared.clone();
    let mut rehearsal = Body::new(&mut scratch, about, BTreeMap::new());
    logic(&mut rehearsal)?;

    let mut body = Body::new(declared, about, rehearsal.counts);
    let statements = logic(&mut body)?;
    body.declared.location = None;
    body.check_all_are_driven()?;
    let start = |&id: &SignalId| Statement::Assign(id, Expr::constant(0, body.width_of(id)));
    let mut all: Vec<Statement> =
        body.snapshots.values().chain(&body.start_at_zero).map(start).collect();
    all.extend(body.with_snapshots(statements, &mut BTreeMap::new()));
    all.extend(body.helpers.into_iter().flat_map(|helper| helper.logic));
    declared.module.body = all;
    Ok(())
}

impl<'a> Body<'a> {
    fn new(
        declared: &'a mut Declared,
        about: &'a About,
        totals: BTreeMap<SignalId, usize>,
    ) -> Self {
        let (loop_variables, assigned, targets, helpers, counts, snapshots) = Default::default();
        Self {
            declared,
            about,
            loop_variables,
            assigned,
            targets,
            guards: Vec::new(),
            start_at_zero: Vec::new(),
            comments_said: BTreeSet::new(),
            helpers,
            counts,
            totals,
            snapshots,
        }
    }

    pub fn unsupported<T>(&self, message: impl Into<String>) -> Result<T, Error> {
        let fault = Fault::Unsupported(message.into());
        Err(match self.targets.first() {
            Some(&target) => self.declared.fault_of(target, fault),
            None => fault.at(&self.declared.path).on_line(self.declared.location.as_deref()),
        })
    }

    pub fn width_of(&self, id: SignalId) -> u32 {
        self.declared.signal(id).width
    }

    /// Ends an assignment. There is a signal for each leaf of `shape`, or one for all of it.
    pub fn assign_leaves(
        &mut self,
        shape: &Shape,
        leaves: &[SignalId],
        whole: &Expr,
    ) -> Vec<Statement> {
        let mut statements = Vec::new();
        for (&id, leaf) in leaves.iter().zip(shape.leaves()) {
            let part = self.slice(whole.clone(), leaf.low, self.width_of(id));
            let origins: Vec<Origin> =
                self.guards.iter().cloned().chain(self.origin(&part)).collect();
            self.declared.module.signals[id].notes.origins.extend(origins);
            *self.counts.entry(id).or_default() += 1;
            self.assigned.always.insert(id);
            // `dff_setup!` opens with `d = q`, and holding is what a register does anyway.
            if !self.assigned.sometimes.insert(id)
                || part.kind != (ExprKind::Bits { signal: id, low: 0 })
            {
                statements.push(Statement::Assign(id, part));
            }
        }
        self.targets.clear();
        statements
    }

    fn origin(&self, value: &Expr) -> Option<Origin> {
        let mut reads = Vec::new();
        value.for_each_read(&mut |id, _| reads.push(id));
        Some((self.declared.location.clone()?, reads))
    }

    pub fn is_assigned_later(&self, id: SignalId) -> bool {
        self.totals.get(&id) > self.counts.get(&id)
    }

    /// Starts the first arm of an `if` or a `case`.
    pub fn branch_on(&mut self, subject: &Expr) -> Branching {
        self.guards.extend(self.origin(subject));
        Branching { before: self.assigned.clone(), after: None }
    }

    pub fn end_arm(&mut self, branching: &mut Branching) {
        let arm = std::mem::replace(&mut self.assigned, branching.before.clone());
        let after = branching.after.get_or_insert_with(|| arm.clone());
        after.always.retain(|id| arm.always.contains(id));
        after.sometimes.extend(arm.sometimes);
        after.joined.extend(arm.joined);
    }

    pub fn merge(&mut self, branching: Branching) {
        self.guards.pop();
        self.assigned = branching.after.unwrap_or(branching.before);
    }

    /// A `case` with an arm for each list of labels, and perhaps one more for the rest.
    pub fn case(
        &self,
        subject: Expr,
        labels: Vec<Vec<Expr>>,
        mut arms: Vec<Vec<Statement>>,
        always_before: usize,
    ) -> Statement {
        // Rust has checked that the arms cover every value. But a wire that gets its first value
        // here needs one for every bit pattern too, and then the last arm must be the default.
        let needs_default = arms.len() > labels.len() || self.assigned.always.len() > always_before;
        let default = arms.pop_if(|_| needs_default).unwrap_or_default();
        let default_label = labels.get(arms.len()).map(|own| own[0].clone());
        let arms = labels.into_iter().zip(arms).collect();
        Statement::Case(Case { subject, arms, default, default_label })
    }

    /// What `val()` gives for this signal at this point.
    pub fn read(&mut self, id: SignalId) -> Result<Expr, Error> {
        let signal = self.declared.signal(id);
        if signal.kind == Kind::Removed {
            // A field of a child's output that is always 0.
            return Ok(constant(0, signal.width, &signal.meaning, None));
        }
        let is_target = self.targets.contains(&id);
        let source = if !signal.is_combinational() {
            id
        } else if self.assigned.always.contains(&id) {
            if self.targets == [id] { id } else { self.value_so_far(id) }
        } else if self.assigned.sometimes.contains(&id) {
            return Err(self.declared.fault_of(id, Fault::Latch));
        } else if is_target {
            return Err(self.declared.fault_of(id, Fault::Loop(vec![signal.name.clone(); 2])));
        } else {
            // Rust runs the logic until it settles, so a read before any write sees the final value.
            id
        };
        Ok(Expr::signal(source, self.width_of(id)))
    }

    /// Helper wires for the fields of one value, driven by `drive(wires)`. They are shared with any
    /// that were asked for by the same name and are driven the same way.
    pub fn helper(
        &mut self,
        name: &str,
        shape: &Shape,
        drive: impl Fn(&[SignalId]) -> Vec<Statement>,
    ) -> Expr {
        let is_same = |known: &&Helper| known.name == name && known.logic == drive(&known.wires);
        let known = self.helpers.iter().filter(|known| known.shape == *shape).find(is_same);
        let wires = known.map(|known| known.wires.clone()).unwrap_or_else(|| {
            let add = |Leaf { suffix, width, meaning, .. }| {
                self.declared.add_signal(&format!("{name}{suffix}"), width, meaning, Kind::Helper)
            };
            let wires: Vec<SignalId> = shape.leaves().into_iter().map(add).collect();
            let (name, shape, logic) = (name.into(), shape.clone(), drive(&wires));
            self.helpers.push(Helper { name, shape, wires: wires.clone(), logic });
            wires
        });
        Expr::concat(wires.into_iter().map(|wire| Expr::signal(wire, self.width_of(wire))))
    }

    /// Makes `value` mean the same outside the assignment being translated as it does inside.
    pub fn detached(&mut self, mut value: Expr) -> Expr {
        value.redirect(&mut |id| {
            let is_own = self.targets == [id] && self.declared.signal(id).is_combinational();
            if is_own { self.value_so_far(id) } else { id }
        });
        value
    }

    fn value_so_far(&mut self, id: SignalId) -> SignalId {
        let step = self.counts[&id];
        if self.totals.get(&id).is_none_or(|&total| total == step) {
            return id;
        }
        let signal = self.declared.signal(id).clone();
        *self.snapshots.entry((id, step)).or_insert_with(|| {
            let name = format!("{}_step{step}", signal.name);
            self.declared.add_signal(&name, signal.width, signal.meaning, Kind::Helper)
        })
    }

    /// Repeats each assignment for the snapshots that are taken after it.
    fn with_snapshots(
        &self,
        statements: Vec<Statement>,
        counts: &mut BTreeMap<SignalId, usize>,
    ) -> Vec<Statement> {
        let mut all = Vec::new();
        for mut statement in statements {
            let mut repeat_in = |arm: &mut Vec<Statement>| {
                *arm = self.with_snapshots(std::mem::take(arm), counts);
            };
            match &mut statement {
                Statement::Assign(target, value) => {
                    let step = *counts.entry(*target).and_modify(|count| *count += 1).or_insert(1);
                    for (_, &copy) in self.snapshots.range((*target, step)..(*target + 1, 0)) {
                        let mut value = value.clone();
                        value.redirect(&mut |id| if id == *target { copy } else { id });
                        all.push(Statement::Assign(copy, value));
                    }
                }
                Statement::If(_, yes, no) => [yes, no].into_iter().for_each(repeat_in),
                Statement::Case(case) => {
                    case.arms.iter_mut().for_each(|(_, arm)| repeat_in(arm));
                    repeat_in(&mut case.default);
                }
                Statement::Comment(_) => {}
            }
            all.push(statement);
        }
        all
    }

    fn check_all_are_driven(&self) -> Result<(), Error> {
        for (id, signal) in self.declared.module.signals.iter().enumerate() {
            let needs_driver = matches!(
                signal.kind,
                Kind::Output | Kind::Wire | Kind::ToChild | Kind::Register { .. }
            );
            // A `let` or a `past` has its value from the start.
            let is_let = signal.notes.is_optional;
            if needs_driver && !is_let && !self.assigned.always.contains(&id) {
                let is_latch = self.assigned.sometimes.contains(&id);
                let fault = if is_latch { Fault::Latch } else { Fault::Undriven };
                return Err(self.declared.fault_of(id, fault));
            }
        }
        Ok(())
    }
}
