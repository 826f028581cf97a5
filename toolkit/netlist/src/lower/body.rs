//! The state of translating one block's logic: the statements so far, and what each wire holds.
//!
//! In Rust a variable's name means its value *so far*, but in a [`Module`](crate::ir::Module) a
//! wire's name means its *final* value. So each assignment drives a new wire, a *version* of the
//! variable, and so does each `if` or `case` that may have changed it. A read names the version of
//! that moment, which no later statement touches:
//!
//! ```text
//! x = a;  y = x;  if p { x = b; }     becomes     x1 = a;  y = x1;  x3 = x1;  if (p) { x2 = b; x3 = x2; }
//! ```
//!
//! [`merge`](super::merge) then folds together the versions that nothing else reads.

use super::declare::{Declared, Slot};
use super::merge::{self, Version};
use crate::about::About;
use crate::ir::{
    Case, Expr, ExprKind, Kind, Origin, Shape, Signal, SignalId, Statement, constant, mask,
};
use crate::{Error, Fault};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// What a signal has been given by some point.
#[derive(Clone)]
pub struct Assigned {
    /// The wire that holds its value. A register is its own.
    version: SignalId,
    /// The bits that are assigned on every path to this point, and on at least one.
    pub always: u64,
    pub sometimes: u64,
    /// A `join` or a `link` drives it, on at least one.
    pub is_joined: bool,
    /// What `version` was given, while some of its bits are still to come.
    unfinished: Option<Expr>,
}

/// One arm of an `if` or a `case`, or the whole logic.
#[derive(Default)]
pub struct Arm {
    statements: Vec<Statement>,
    /// Only what this arm has changed.
    assigned: BTreeMap<SignalId, Assigned>,
    /// The line of its condition, and what that reads.
    guard: Option<Origin>,
    /// The comment on the statement that it is a part of.
    outer_comment: Vec<Statement>,
}

/// A helper that has been built: its name, the values that it is made from, and its wires.
type KnownHelper = (String, Vec<Expr>, Expr);

pub struct Body<'a> {
    pub declared: &'a mut Declared,
    pub about: &'a About,
    pub loop_variables: Vec<(String, i128)>,
    /// A signal of the assignment being translated, after which helpers and faults are named.
    pub target: Option<SignalId>,
    /// The comment for the next statement.
    pub comment: Vec<Statement>,
    /// A comment in a loop needs saying only on the first pass.
    pub comments_said: BTreeSet<usize>,
    helpers: Vec<KnownHelper>,
    /// The whole logic, and then each arm under way.
    open: Vec<Arm>,
    versions: BTreeMap<SignalId, Version>,
    /// How many arms were under way where each `let` or helper was declared.
    depths: HashMap<SignalId, usize>,
    /// The wire that gathers the next value of each register that is written in several parts.
    next_wires: BTreeMap<SignalId, SignalId>,
}

impl<'a> Body<'a> {
    pub fn new(declared: &'a mut Declared, about: &'a About) -> Self {
        Self {
            declared,
            about,
            loop_variables: Vec::new(),
            target: None,
            comment: Vec::new(),
            comments_said: BTreeSet::new(),
            helpers: Vec::new(),
            open: vec![Arm::default()],
            versions: BTreeMap::new(),
            depths: HashMap::new(),
            next_wires: BTreeMap::new(),
        }
    }

    /// Fills in the module's body, and refuses latches and undriven signals.
    pub fn finish(mut self) -> Result<(), Error> {
        self.declared.location = None;
        self.check_all_are_driven()?;
        let Arm { mut statements, assigned, .. } = self.open.remove(0);
        for (&register, &next) in &self.next_wires {
            let width = self.width_of(register);
            statements.iter_mut().for_each(|statement| statement.retarget(register, next));
            statements.insert(0, Statement::Assign(next, Expr::signal(register, width)));
            statements.push(Statement::Assign(register, Expr::signal(next, width)));
        }
        let module = &mut self.declared.module;
        let is_needed = |id: &SignalId| {
            let notes = &module.signals[*id].notes;
            !notes.is_optional || notes.check.is_some()
        };
        let finals = assigned.iter().filter(|(id, _)| is_needed(id)).map(|(_, it)| it.version);
        let finals = finals.collect();
        module.body = statements;
        merge::versions(module, &self.versions, &finals);
        Ok(())
    }

    pub fn unsupported<T>(&self, message: impl Into<String>) -> Result<T, Error> {
        let fault = Fault::Unsupported(message.into());
        Err(match self.target {
            Some(target) => self.declared.fault_of(target, fault),
            None => fault.at(&self.declared.path).on_line(self.declared.location.as_deref()),
        })
    }

    pub fn width_of(&self, id: SignalId) -> u32 {
        self.declared.signal(id).width
    }

    /// A variable whose scope is the arm under way. It is built only if something reads it.
    pub fn declare(&mut self, name: &str, shape: &Shape, kind: &Kind) -> Vec<Slot> {
        let slots = self.declared.add_leaves(name, shape, kind, "");
        for slot in &slots {
            self.declared.module.signals[slot.signal].notes.is_optional = true;
            self.depths.insert(slot.signal, self.open.len() - 1);
        }
        slots
    }

    /// Helper wires, which `drive` gives their value. They are shared with any that were asked for by
    /// the same name and are made from the same `parts`.
    pub fn helper(
        &mut self,
        name: &str,
        shape: &Shape,
        parts: Vec<Expr>,
        drive: impl FnOnce(&mut Self, &[Slot]) -> Result<(), Error>,
    ) -> Result<Expr, Error> {
        if let Some((.., wires)) = self.helpers.iter().find(|it| it.0 == name && it.1 == parts) {
            return Ok(wires.clone());
        }
        let (comment, target) = (std::mem::take(&mut self.comment), self.target);
        let slots = self.declare(name, shape, &Kind::Helper);
        drive(self, &slots)?;
        (self.comment, self.target) = (comment, target);
        let wires = self.read(&slots)?;
        self.helpers.push((name.into(), parts, wires.clone()));
        Ok(wires)
    }

    /// Does something as if no arm were under way.
    pub fn on_every_path<T>(&mut self, translate: impl FnOnce(&mut Self) -> T) -> T {
        let (arms, comment) = (self.open.split_off(1), std::mem::take(&mut self.comment));
        let outcome = translate(self);
        self.open.extend(arms);
        self.comment = comment;
        outcome
    }

    pub fn assigned(&self, id: SignalId) -> Option<&Assigned> {
        self.open.iter().rev().find_map(|arm| arm.assigned.get(&id))
    }

    /// Says that a register needs no assignment, since it holds wherever it has none.
    pub fn hold(&mut self, register: SignalId) {
        let always = mask(self.width_of(register));
        let held = Assigned {
            version: register,
            always,
            sometimes: 0,
            is_joined: false,
            unfinished: None,
        };
        self.arm().assigned.insert(register, held);
    }

    /// Says that a `join` or a `link` has just assigned these.
    pub fn mark_joined(&mut self, slots: &[Slot]) {
        for slot in slots {
            self.arm().assigned.entry(slot.signal).and_modify(|it| it.is_joined = true);
        }
    }

    /// What these bits hold at this point.
    pub fn read(&mut self, slots: &[Slot]) -> Result<Expr, Error> {
        let mut parts = Vec::new();
        for &slot in slots {
            let signal = self.declared.signal(slot.signal);
            let source = match self.assigned(slot.signal) {
                Some(it) if signal.is_combinational() && it.always != mask(signal.width) => {
                    return Err(self.declared.fault_of(slot.signal, Fault::Latch));
                }
                Some(it) => it.version,
                // Rust runs the logic until it settles, so a read before any write sees the last.
                None => slot.signal,
            };
            parts.push(self.read_final(Slot { signal: source, ..slot }));
        }
        Ok(Expr::concat(parts))
    }

    /// What these bits hold at the end of the logic.
    pub fn read_final(&mut self, slot: Slot) -> Expr {
        let whole = match self.declared.signal(slot.signal) {
            // A field of a child's output that is always 0.
            Signal { kind: Kind::Removed, width, meaning, .. } => {
                constant(0, *width, meaning, None)
            }
            signal => Expr::signal(slot.signal, signal.width),
        };
        self.slice(whole, slot.low, slot.width)
    }

    /// Gives each slot its share of `value`, lowest first.
    pub fn assign(&mut self, slots: &[Slot], value: &Expr) -> Result<(), Error> {
        let (mut low, mut shares) = (0, Vec::new());
        for slot in slots {
            // A register may have fewer bits than its type.
            let width = slot.width.min(self.width_of(slot.signal).saturating_sub(slot.low));
            if width > 0 {
                shares.push((Slot { width, ..*slot }, self.part_of(value, low, width)));
            }
            low += slot.width;
        }
        self.target = None;
        shares.into_iter().try_for_each(|(slot, share)| self.assign_slot(slot, share))
    }

    fn assign_slot(
        &mut self,
        Slot { signal: id, low, width }: Slot,
        bits: Expr,
    ) -> Result<(), Error> {
        let (before, full_width) = (self.assigned(id).cloned(), self.width_of(id));
        let (always, sometimes) = before.as_ref().map_or((0, 0), |it| (it.always, it.sometimes));
        let is_register = !self.declared.signal(id).is_combinational();
        let old = match &before {
            _ if width == full_width => None,
            _ if is_register && sometimes == 0 => Some(Expr::signal(id, full_width)),
            _ if is_register => Some(Expr::signal(self.next_wire(id), full_width)),
            Some(Assigned { unfinished: Some(so_far), .. }) => Some(so_far.clone()),
            Some(it) => Some(Expr::signal(it.version, full_width)),
            None => Some(Expr::constant(0, full_width)),
        };
        let value = match old {
            Some(old) => self.with_bits(old, low, bits),
            None => bits,
        };
        let changed = mask(width) << low;
        let is_unfinished = always | changed != mask(full_width);
        let assigned = Assigned {
            version: if is_register { id } else { self.version_holding(id, &value)? },
            always: always | changed,
            sometimes: sometimes | changed,
            is_joined: before.is_some_and(|it| it.is_joined),
            unfinished: is_unfinished.then(|| value.clone()),
        };
        let guards = self.open.iter().flat_map(|arm| arm.guard.clone());
        let origins: Vec<Origin> = guards.chain(self.origin(&value)).collect();
        self.declared.module.signals[assigned.version].notes.origins.extend(origins);
        // `dff_setup!` opens with `d = q`, and holding is what a register does anyway.
        if !is_register || sometimes != 0 || value != Expr::signal(id, full_width) {
            self.add(Statement::Assign(assigned.version, value));
        }
        self.arm().assigned.insert(id, assigned);
        Ok(())
    }

    /// A new version of `variable`, for `value`.
    fn version_holding(&mut self, variable: SignalId, value: &Expr) -> Result<SignalId, Error> {
        let mut reads = BTreeSet::new();
        value.for_each_read(&mut |id, _| reads.extend([id]));
        if reads.contains(&variable) {
            let name = self.declared.signal(variable).name.clone();
            return Err(self.declared.fault_of(variable, Fault::Loop(vec![name; 2])));
        }
        let source = match (self.assigned(variable), &value.kind) {
            (Some(before), _) => Some(before.version),
            (None, ExprKind::Bits { signal, .. }) if self.is_helper_like(*signal, variable) => {
                Some(*signal)
            }
            _ => None,
        };
        Ok(self.add_version(variable, Vec::from_iter(source.filter(|it| reads.contains(it)))))
    }

    /// Whether `wire` is a helper in scope, which `variable` has just been declared to copy.
    fn is_helper_like(&self, wire: SignalId, variable: SignalId) -> bool {
        let Some(&Version { variable: helper, .. }) = self.versions.get(&wire) else {
            return false;
        };
        let [own, other] = [helper, variable].map(|id| self.declared.signal(id));
        let is_in_scope = self.assigned(helper).is_some_and(|it| it.version == wire);
        let is_alike = own.width == other.width && own.meaning == other.meaning;
        own.kind == Kind::Helper && is_in_scope && is_alike && self.is_of_this_arm(variable)
    }

    /// Whether a wire holds a value to which the designer gave no name.
    pub fn is_helper(&self, wire: SignalId) -> bool {
        let version = self.versions.get(&wire);
        version.is_some_and(|it| self.declared.signal(it.variable).kind == Kind::Helper)
    }

    /// Whether a variable was declared in the arm under way.
    pub fn is_of_this_arm(&self, variable: SignalId) -> bool {
        self.depths.get(&variable) == Some(&(self.open.len() - 1))
    }

    fn add_version(&mut self, variable: SignalId, sources: Vec<SignalId>) -> SignalId {
        let Signal { name, width, meaning, .. } = self.declared.signal(variable).clone();
        let id = self.declared.add_signal(&name, width, meaning, Kind::Helper);
        self.versions.insert(id, Version { variable, depth: self.open.len() - 1, sources });
        id
    }

    /// The wire that gathers what a register takes at the next edge.
    pub fn next_wire(&mut self, register: SignalId) -> SignalId {
        let Signal { name, width, meaning, .. } = self.declared.signal(register).clone();
        *self.next_wires.entry(register).or_insert_with(|| {
            self.declared.add_signal(&format!("{name}_next"), width, meaning, Kind::Helper)
        })
    }

    fn arm(&mut self) -> &mut Arm {
        self.open.last_mut().expect("the whole logic stays open")
    }

    fn add(&mut self, statement: Statement) {
        let comment = std::mem::take(&mut self.comment);
        self.arm().statements.extend(comment.into_iter().chain([statement]));
    }

    /// The line under way, and what `value` reads there.
    pub fn origin(&self, value: &Expr) -> Option<Origin> {
        if self.declared.module.is_toolkit {
            return None;
        }
        let mut reads = Vec::new();
        value.for_each_read(&mut |id, _| reads.push(id));
        let location = self.declared.location.clone()?;
        Some((location, reads))
    }

    /// `guard` is the [`Self::origin`] of the choice's subject.
    pub fn open_arm(&mut self, guard: Option<Origin>) {
        let outer_comment = std::mem::take(&mut self.comment);
        self.open.push(Arm { guard, outer_comment, ..Arm::default() });
    }

    pub fn close_arm(&mut self) -> Arm {
        let mut arm = self.open.pop().unwrap_or_default();
        self.comment = std::mem::take(&mut arm.outer_comment);
        let is_outer = |id: &SignalId| self.depths.get(id).is_none_or(|&it| it < self.open.len());
        arm.assigned.retain(|id, _| is_outer(id));
        arm
    }

    pub fn add_if(&mut self, test: Expr, yes: Arm, no: Arm) {
        let mut arms = self.joined(vec![yes, no]);
        let (no, yes) = (arms.remove(1), arms.remove(0));
        self.add(Statement::If(test, yes, no));
    }

    /// A `case` with an arm for each list of labels, and perhaps one more for the rest. The last arm
    /// may take the rest as well as its labels.
    pub fn add_case(
        &mut self,
        subject: Expr,
        labels: Vec<Vec<Expr>>,
        mut arms: Vec<Arm>,
        last_takes_rest: bool,
    ) {
        // The arms cover every value. But a wire that gets its first value here needs one for
        // every bit pattern too, and then the last arm must be the default.
        let gains_bits = |(&id, _): (&SignalId, &Assigned)| {
            let before = self.assigned(id).map_or(0, |it| it.always);
            let each = arms.iter().map(|arm| arm.assigned.get(&id).map_or(0, |it| it.always));
            each.fold(!before, |all, own| all & own) != 0
        };
        if arms.len() == labels.len()
            && !last_takes_rest
            && !arms[0].assigned.iter().any(gains_bits)
        {
            arms.push(Arm::default());
        }
        let mut arms = self.joined(arms);
        let default = arms.pop().unwrap_or_default();
        let default_label = labels.get(arms.len()).map(|own| own[0].clone());
        let arms = labels.into_iter().zip(arms).collect();
        self.add(Statement::Case(Case { subject, arms, default, default_label }));
    }

    /// The statements of arms of which exactly one runs. Each signal that any of them changes gets
    /// a version for afterwards.
    fn joined(&mut self, mut arms: Vec<Arm>) -> Vec<Vec<Statement>> {
        let mut changes: BTreeMap<SignalId, Vec<(usize, Assigned)>> = BTreeMap::new();
        for (position, arm) in arms.iter_mut().enumerate() {
            for (id, assigned) in std::mem::take(&mut arm.assigned) {
                changes.entry(id).or_default().push((position, assigned));
            }
        }
        for (id, changed) in changes {
            let may_be_unchanged = changed.len() < arms.len();
            let before = if may_be_unchanged { self.assigned(id).cloned() } else { None };
            let ends = || changed.iter().map(|(_, it)| it).chain(&before);
            let may_be_unassigned = may_be_unchanged && before.is_none();
            let mut after = Assigned {
                version: id,
                always: if may_be_unassigned {
                    0
                } else {
                    ends().fold(!0, |all, it| all & it.always)
                },
                sometimes: ends().fold(0, |any, it| any | it.sometimes),
                is_joined: ends().any(|it| it.is_joined),
                unfinished: None,
            };
            if self.declared.signal(id).is_combinational() {
                after.version = self.add_version(id, ends().map(|it| it.version).collect());
                let width = self.width_of(id);
                let copy = |from: &Assigned| Expr::signal(from.version, width);
                if may_be_unchanged {
                    let default = before.as_ref().map_or(Expr::constant(0, width), copy);
                    self.arm().statements.push(Statement::Assign(after.version, default));
                }
                for (position, own) in &changed {
                    arms[*position].statements.push(Statement::Assign(after.version, copy(own)));
                }
            }
            self.arm().assigned.insert(id, after);
        }
        arms.into_iter().map(|arm| arm.statements).collect()
    }

    fn check_all_are_driven(&self) -> Result<(), Error> {
        for (id, signal) in self.declared.module.signals.iter().enumerate() {
            let needs_driver = matches!(
                signal.kind,
                Kind::Output | Kind::Wire | Kind::ToChild | Kind::Register { .. }
            );
            // A `let` or a `past` has its value from the start.
            if !needs_driver || signal.notes.is_optional {
                continue;
            }
            let fault = match self.assigned(id) {
                Some(it) if it.always == mask(signal.width) => continue,
                Some(it) if it.sometimes == mask(signal.width) => Fault::Latch,
                Some(it) => Fault::Unsupported(format!(
                    "has no value for its bit {}; assign every bit",
                    it.sometimes.trailing_ones()
                )),
                None => Fault::Undriven,
            };
            let own = self.versions.iter().filter(|(_, it)| it.variable == id);
            let lines = own.flat_map(|(&version, _)| &self.declared.signal(version).notes.origins);
            let error = self.declared.fault_of(id, fault);
            return Err(match lines.last() {
                Some((location, _)) => error.on_line(Some(location)),
                None => error,
            });
        }
        Ok(())
    }
}
