//! Translates the statements that `#[logic]` recorded.
//!
//! A `let` is pure, so it becomes a wire that is always driven, ahead of the outermost `if` or
//! `match` around it.

use super::body::Body;
use super::declare::Content;
use super::shape::Shape;
use crate::form::record::{Arm, Binding, Choice, Node, NodeId, Record, Step};
use crate::ir::{Expr, ExprKind, Kind, Meaning, SignalId, Statement};
use crate::{Error, Fault};
use std::collections::{HashMap, HashSet};

pub struct Recorded<'b, 'a> {
    pub body: &'b mut Body<'a>,
    pub record: &'b Record,
    pub locals: HashMap<NodeId, Local>,
    /// The `let`s that go before the outermost statement under way.
    pub hoisted: Vec<Statement>,
    /// Each value whose past is kept, and that past.
    pub pasts: Vec<(Expr, Expr)>,
    depth: usize,
}

#[derive(Clone)]
pub enum Local {
    Value(Expr),
    Variable(Vec<SignalId>),
}

/// Signals that hold a value of this shape: one for each leaf, or one for all of it.
pub type Target = (Shape, Vec<SignalId>);

pub fn translate(body: &mut Body, record: &Record) -> Result<Vec<Statement>, Error> {
    let is_register =
        |id: &SignalId| matches!(body.declared.signal(*id).kind, Kind::Register { .. });
    let registers: Vec<SignalId> =
        (0..body.declared.module.signals.len()).filter(is_register).collect();
    body.assigned.always.extend(&registers);
    let (locals, hoisted, pasts, depth) = Default::default();
    let statements =
        Recorded { body, record, locals, hoisted, pasts, depth }.steps(&record.steps, None)?;
    body.declared.location = None;
    match registers.into_iter().find(|id| !body.assigned.sometimes.contains(id)) {
        Some(idle) => Err(body.declared.fault_of(idle, Fault::Undriven)),
        None => Ok(statements),
    }
}

impl Recorded<'_, '_> {
    /// Translates `steps`, and then gives a target its value if there is one to give.
    pub fn steps(
        &mut self,
        steps: &[Step],
        ending: Option<(&Target, NodeId)>,
    ) -> Result<Vec<Statement>, Error> {
        let (mut all, mut comments) = (Vec::new(), Vec::new());
        for step in steps {
            let statements = match step {
                Step::At(location) => {
                    self.body.declared.location = Some((*location).into());
                    continue;
                }
                Step::Comment(text) => {
                    // A comment in a loop needs saying only on the first pass.
                    if self.body.comments_said.insert(text.as_ptr().addr()) {
                        comments.push(Statement::Comment((*text).into()));
                    }
                    continue;
                }
                Step::Fault(remedy) => return self.body.unsupported(remedy),
                Step::Let { local, name, binding, value } => {
                    self.bind(*local, name, *binding, *value, &mut comments)?
                }
                Step::Assign { target, value, is_update } => {
                    self.assignment(*target, *value, *is_update)?
                }
                Step::Check(claim, test, message) => self.check(*claim, *test, message)?,
                Step::Choice(choice) => self.choice(choice, None)?,
            };
            if self.depth == 0 {
                all.append(&mut self.hoisted);
            }
            if !statements.is_empty() || !matches!(step, Step::Let { .. }) {
                all.append(&mut comments);
            }
            all.extend(statements);
        }
        all.append(&mut comments);
        if let Some((target, value)) = ending {
            all.extend(self.give(target, value)?);
        }
        Ok(all)
    }

    /// The same for steps inside a value, which can only be `let`s.
    pub fn inner_steps(&mut self, steps: &[Step]) -> Result<(), Error> {
        let targets = std::mem::take(&mut self.body.targets);
        self.depth += 1;
        let statements = self.steps(steps, None)?;
        self.depth -= 1;
        self.hoisted.extend(statements);
        self.body.targets = targets;
        Ok(())
    }

    fn bind(
        &mut self,
        local: NodeId,
        name: &str,
        binding: Binding,
        value: NodeId,
        comments: &mut Vec<Statement>,
    ) -> Result<Vec<Statement>, Error> {
        if binding == Binding::Argument {
            let expr = self.value(value)?;
            let is_plain = matches!(expr.kind, ExprKind::Bits { .. } | ExprKind::Constant { .. });
            if is_plain || matches!(self.shape(value), Shape::Struct(_)) {
                self.locals.insert(local, Local::Value(expr));
                return Ok(Vec::new());
            }
        } else if binding == Binding::LetMut {
            let target = self.declare(name, self.checked_shape(value)?, Kind::Wire);
            self.body.start_at_zero.extend(&target.1);
            self.locals.insert(local, Local::Variable(target.1.clone()));
            return self.give(&target, value);
        }
        let comments = if binding == Binding::Let { std::mem::take(comments) } else { Vec::new() };
        let wires = self.named(name, value, Kind::Wire, comments)?;
        self.locals.insert(local, Local::Value(wires));
        Ok(Vec::new())
    }

    /// New wires that always carry `value`.
    pub fn named(
        &mut self,
        name: &str,
        value: NodeId,
        kind: Kind,
        comments: Vec<Statement>,
    ) -> Result<Expr, Error> {
        let target = self.declare(name, self.checked_shape(value)?, kind);
        let targets = std::mem::take(&mut self.body.targets);
        let guards = std::mem::take(&mut self.body.guards);
        let statements = self.give(&target, value)?;
        (self.body.targets, self.body.guards) = (targets, guards);
        self.hoisted.extend(comments.into_iter().chain(statements));
        Ok(self.joined(&target.1))
    }

    pub fn joined(&self, leaves: &[SignalId]) -> Expr {
        Expr::concat(leaves.iter().map(|&id| Expr::signal(id, self.body.width_of(id))))
    }

    /// Signals that are built only if something reads them.
    pub fn declare(&mut self, name: &str, shape: Shape, kind: Kind) -> Target {
        let wires = self.body.declared.add_leaves(name, &shape, &kind, "");
        wires.iter().for_each(|&id| self.body.declared.module.signals[id].notes.is_optional = true);
        (shape, wires)
    }

    fn assignment(
        &mut self,
        to: NodeId,
        value: NodeId,
        is_update: bool,
    ) -> Result<Vec<Statement>, Error> {
        let Some(target) = self.target(to)? else { return Ok(Vec::new()) };
        for &id in target.1.iter().filter(|id| self.body.assigned.sometimes.contains(id)) {
            let signal = self.body.declared.signal(id);
            let remedy = if is_update {
                "may have been given a next value above, which this would not build on; \
                 write `next.x = x + 1` in full"
            } else if signal.kind == Kind::ToChild && signal.meaning != Meaning::Clock {
                "is joined twice; give it one value, with `if` if need be"
            } else {
                continue;
            };
            return Err(self.body.declared.fault_of(id, Fault::Unsupported(remedy.into())));
        }
        self.give(&target, value)
    }

    /// The signals that an assignment drives. Those of a child that is left out are none.
    fn target(&mut self, to: NodeId) -> Result<Option<Target>, Error> {
        let leaves = match &self.record.nodes[to].0 {
            Node::Absent => return Ok(None),
            Node::Local if let Local::Variable(leaves) = &self.locals[&to] => leaves.clone(),
            Node::Signal(address) => {
                let declared = &self.body.declared;
                let name = declared.name_at(*address)?;
                let name = name.strip_suffix("$q").map_or(name.into(), |name| format!("{name}$d"));
                match &declared.places[&name].content {
                    Content::Signals { leaves, can_write: true, .. } => leaves.clone(),
                    _ => {
                        let remedy =
                            "is driven from elsewhere; assign outputs and children's inputs";
                        return Err(declared.fault_at(&name, Fault::Unsupported(remedy.into())));
                    }
                }
            }
            Node::Field(whole, name) => match self.target(*whole)? {
                None => return Ok(None),
                Some((shape, leaves)) if let Some(own) = shape.leaves_of(name, &leaves) => own,
                Some(_) => return self.body.unsupported("give a generic port its whole value"),
            },
            _ => return self.body.unsupported("assigns to something that is not a signal"),
        };
        Ok(Some((self.shape(to).clone(), leaves)))
    }

    /// Statements that give `target` the value of a node.
    fn give(&mut self, target: &Target, value: NodeId) -> Result<Vec<Statement>, Error> {
        if let Node::Choice(choice) = &self.record.nodes[value].0
            && (target.1.len() > 1 || !self.is_short(choice))
        {
            return self.choice(choice, Some(target));
        }
        if let Node::Row(index, rows) = &self.record.nodes[value].0 {
            self.body.targets.clear();
            let (subject, items) = self.rows(*index, rows)?;
            return Ok(self.body.choose(subject, &items, target));
        }
        self.body.targets = target.1.clone();
        let whole = self.value(value)?;
        Ok(self.body.assign_leaves(&target.0, &target.1, &whole))
    }

    /// Whether a person would write this choice as one `?:`.
    pub fn is_short(&self, choice: &Choice) -> bool {
        let is_plain = |arm: &Arm| {
            !arm.steps
                .iter()
                .any(|step| matches!(step, Step::Comment(_) | Step::Choice(_) | Step::Check(..)))
                && arm.value.is_some_and(|it| !matches!(self.record.nodes[it].0, Node::Choice(_)))
        };
        self.is_if(choice) && choice.arms.iter().all(is_plain)
    }

    fn is_if(&self, choice: &Choice) -> bool {
        let is_true = |label: NodeId| matches!(self.record.nodes[label].0, Node::Constant(1, _));
        *self.shape(choice.subject) == Shape::unsigned(1)
            && matches!(&choice.arms[..], [yes, _] if matches!(yes.labels[..], [it] if is_true(it)))
    }

    fn choice(
        &mut self,
        choice: &Choice,
        target: Option<&Target>,
    ) -> Result<Vec<Statement>, Error> {
        self.body.targets.clear();
        let subject = self.value(choice.subject)?;
        let mut labels: Vec<Vec<Expr>> = Vec::new();
        for arm in choice.arms.iter().filter(|arm| !arm.labels.is_empty()) {
            labels.push(arm.labels.iter().map(|&it| self.value(it)).collect::<Result<_, _>>()?);
        }
        let mut seen = HashSet::new();
        if !labels.iter().flatten().all(|label| seen.insert(label.as_constant())) {
            return self.body.unsupported("this `match` names one value twice; keep one");
        }
        let always_before = self.body.assigned.always.len();
        let mut branching = self.body.branch_on(&subject);
        let mut bodies = Vec::new();
        self.depth += 1;
        for arm in &choice.arms {
            bodies.push(match arm.value.map(|value| &self.record.nodes[value].0) {
                // An `else if` stays one to the end of its chain.
                Some(Node::Choice(rest)) if arm.labels.is_empty() => {
                    [self.steps(&arm.steps, None)?, self.choice(rest, target)?].concat()
                }
                _ => self.steps(&arm.steps, target.zip(arm.value))?,
            });
            self.body.end_arm(&mut branching);
        }
        self.depth -= 1;
        self.body.merge(branching);
        if self.is_if(choice) {
            let (no, yes) = (bodies.remove(1), bodies.remove(0));
            return Ok(vec![Statement::If(subject, yes, no)]);
        }
        Ok(vec![self.body.case(subject, labels, bodies, always_before)])
    }

    pub fn shape(&self, node: NodeId) -> &Shape {
        &self.record.nodes[node].1
    }

    pub fn checked_shape(&self, node: NodeId) -> Result<Shape, Error> {
        match self.shape(node).width() {
            1..=64 => Ok(self.shape(node).clone()),
            width => self.body.unsupported(format!("this is {width} bits wide; keep to 1 to 64")),
        }
    }
}
