//! Translates the statements that `#[logic]` recorded.

use super::body::Body;
use super::declare::{Content, Slot, slots_within};
use super::probes::Probes;
use super::untyped;
use crate::form::record::{Arm, Binding, Choice, Node, NodeId, Record, Step};
use crate::ir::{Expr, Kind, Meaning, Shape, SignalId, Statement, mask};
use crate::{Error, Fault};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

pub struct Recorded<'b, 'a> {
    pub body: &'b mut Body<'a>,
    pub record: &'b Record,
    /// Each `let`, and each other node that has been translated and must not be again.
    pub values: HashMap<NodeId, Expr>,
    pub variables: HashMap<NodeId, Vec<Slot>>,
    /// The line that first read each output.
    pub outputs_read: HashMap<SignalId, Option<Arc<str>>>,
    /// Each value whose past is kept, and that past.
    pub pasts: Vec<(Expr, Expr)>,
    pub probes: Option<&'b mut Probes>,
}

pub fn translate(
    body: &mut Body,
    record: &Record,
    probes: Option<&mut Probes>,
) -> Result<(), Error> {
    if let Some((location, remedy)) = record.fault.clone().or_else(|| untyped::check(record).err())
    {
        body.declared.location = Some(location.into());
        return body.unsupported(remedy);
    }
    for id in 0..body.declared.module.signals.len() {
        let signal = body.declared.signal(id);
        let field = signal.notes.rust_name.split('.').next().unwrap_or_default();
        if matches!(signal.kind, Kind::Register { .. }) && record.written_fields.contains(&field) {
            body.hold(id);
        }
    }
    let (values, variables, outputs_read, pasts) = Default::default();
    Recorded { body, record, values, variables, outputs_read, pasts, probes }.steps(&record.steps)
}

impl<'b> Recorded<'b, '_> {
    pub fn steps(&mut self, steps: &[Step]) -> Result<(), Error> {
        for step in steps {
            match step {
                Step::At(location) => self.body.declared.location = Some((*location).into()),
                Step::Comment(text) => {
                    if self.body.comments_said.insert(text.as_ptr().addr()) {
                        self.body.comment.push(Statement::Comment((*text).into()));
                    }
                }
                Step::Let { local, name, binding, value } => {
                    self.bind(*local, name, *binding, *value)?
                }
                Step::Assign { target, value, is_update } => {
                    self.assignment(*target, *value, *is_update)?;
                }
                Step::Check(claim, test, message) => self.check(*claim, *test, message)?,
                Step::Choice(choice) => {
                    self.choice(choice, None)?;
                    self.settle_probes();
                }
                Step::Mention(site, node) => self.probe(site, *node),
                Step::Assigned(site, target) => self.probe_target(site, *target),
            }
        }
        Ok(())
    }

    /// Translates a part of a statement, which leaves that statement's comment and target alone.
    pub fn aside<T>(&mut self, translate: impl FnOnce(&mut Self) -> T) -> T {
        let (comment, target) = (std::mem::take(&mut self.body.comment), self.body.target);
        let outcome = translate(self);
        (self.body.comment, self.body.target) = (comment, target);
        outcome
    }

    fn bind(
        &mut self,
        local: NodeId,
        name: &str,
        binding: Binding,
        value: NodeId,
    ) -> Result<(), Error> {
        let shape = self.checked_shape(value)?;
        let value = match binding {
            Binding::LetMut => {
                let slots = self.body.declare(name, shape, &Kind::Wire);
                self.variables.insert(local, slots.clone());
                return self.give(&slots, value);
            }
            Binding::Let => self.named(name, value, &Kind::Wire)?,
            Binding::Argument => self.aside(|this| this.argument(name, value))?,
            Binding::Alias => self.value(value)?,
        };
        self.values.insert(local, value);
        Ok(())
    }

    /// A value that may be read several times, with a wire for each part that is worked out.
    fn argument(&mut self, name: &str, value: NodeId) -> Result<Expr, Error> {
        if self.needs_statements(value) {
            return self.named(name, value, &Kind::Wire);
        }
        let (whole, mut parts) = (self.value(value)?, Vec::new());
        for leaf in self.record.shape(value).leaves() {
            let mut part = self.body.part_of(&whole, leaf.low, leaf.width);
            if !part.is_plain() {
                let shape = Shape::Scalar(leaf.width, leaf.meaning);
                let slots =
                    self.body.declare(&format!("{name}{}", leaf.suffix), &shape, &Kind::Wire);
                self.body.assign(&slots, &part)?;
                part = self.body.read(&slots)?;
            }
            parts.push(part);
        }
        Ok(Expr::concat(parts))
    }

    /// New wires that carry `value`.
    pub fn named(&mut self, name: &str, value: NodeId, kind: &Kind) -> Result<Expr, Error> {
        let slots = self.body.declare(name, self.record.shape(value), kind);
        self.give(&slots, value)?;
        self.body.read(&slots)
    }

    fn assignment(&mut self, to: NodeId, value: NodeId, is_update: bool) -> Result<(), Error> {
        let Some(slots) = self.target(to)? else { return Ok(()) };
        for slot in &slots {
            let signal = self.body.declared.signal(slot.signal);
            let assigned = self.body.assigned(slot.signal).map_or(0, |it| it.sometimes);
            let remedy = if assigned & mask(slot.width) << slot.low == 0 {
                continue;
            } else if is_update {
                "may have been given a next value above, which this would not build on; \
                 write `next.x = x + 1` in full"
            } else if signal.kind == Kind::ToChild && signal.meaning != Meaning::Clock {
                "is joined twice; give it one value, with `if` if need be"
            } else {
                continue;
            };
            return Err(self
                .body
                .declared
                .fault_of(slot.signal, Fault::Unsupported(remedy.into())));
        }
        let outcome = self.give(&slots, value);
        // This comes first, since `y = y + 1` is a loop too, but has the plainer remedy.
        for slot in &slots {
            if let Some(location) = self.outputs_read.get(&slot.signal) {
                let remedy =
                    "is read before it is last assigned; read it lower down, or use a `let`";
                let error =
                    self.body.declared.fault_of(slot.signal, Fault::Unsupported(remedy.into()));
                return Err(error.on_line(location.as_deref()));
            }
        }
        outcome
    }

    /// The bits that an assignment drives. Those of a child that is left out are none.
    pub fn target(&mut self, to: NodeId) -> Result<Option<Vec<Slot>>, Error> {
        let width = self.record.shape(to).width();
        let (whole, low) = match self.record.node(to) {
            Node::Absent => return Ok(None),
            Node::Variable => return Ok(Some(self.variables[&to].clone())),
            Node::Signal(address) => {
                let declared = &self.body.declared;
                let name = declared.name_at(*address)?;
                let name = name.strip_suffix("$q").map_or(name.into(), |name| format!("{name}$d"));
                let Content::Signals { slots, can_write: true, .. } =
                    &declared.places[&name].content
                else {
                    let remedy = "is driven from elsewhere; assign outputs and children's inputs";
                    return Err(declared.fault_at(&name, Fault::Unsupported(remedy.into())));
                };
                return Ok(Some(slots.clone()));
            }
            Node::Part(whole, low) => (*whole, *low),
            Node::Slice(word, low) => {
                let low = self.value(*low)?;
                self.check_inside(self.record.shape(*word).width(), &low, width)?;
                (*word, low.evaluate(0) as u32)
            }
            _ => return self.body.unsupported("assigns to something that is not a signal"),
        };
        Ok(self.target(whole)?.map(|slots| slots_within(&slots, low, width)))
    }

    /// Gives these bits the value of a node.
    fn give(&mut self, slots: &[Slot], value: NodeId) -> Result<(), Error> {
        self.checked_shape(value)?;
        match self.record.node(value) {
            Node::Choice(choice) if slots.len() > 1 || !self.is_short(choice) => {
                self.choice(choice, Some(slots))
            }
            Node::Row(index, rows) => {
                let (subject, items) = self.rows(*index, rows)?;
                self.body.choose(subject, &items, slots)
            }
            _ => {
                self.body.target = slots.first().map(|slot| slot.signal);
                let whole = self.value(value)?;
                self.body.assign(slots, &whole)
            }
        }
    }

    fn needs_statements(&self, value: NodeId) -> bool {
        match self.record.node(value) {
            Node::Choice(choice) => !self.is_short(choice),
            node => matches!(node, Node::Row(..)),
        }
    }

    /// Whether a person would write this choice as one `?:`.
    pub fn is_short(&self, choice: &Choice) -> bool {
        let is_plain = |arm: &Arm| {
            !arm.has_checks
                && !arm.steps.iter().any(|step| matches!(step, Step::Comment(_) | Step::Choice(_)))
                && arm.value.is_some_and(|it| !matches!(self.record.node(it), Node::Choice(_)))
        };
        self.is_if(choice) && choice.arms.iter().all(is_plain)
    }

    fn is_if(&self, choice: &Choice) -> bool {
        let is_true = |label: NodeId| matches!(self.record.node(label), Node::Constant(bits, _) if bits == &[1]);
        *self.record.shape(choice.subject) == Shape::unsigned(1)
            && matches!(&choice.arms[..], [yes, _] if matches!(yes.labels[..], [it] if is_true(it)))
    }

    /// With `slots`, each arm ends by giving them its value.
    fn choice(&mut self, choice: &Choice, slots: Option<&[Slot]>) -> Result<(), Error> {
        self.body.target = None;
        let subject = self.value(choice.subject)?;
        let mut labels: Vec<Vec<Expr>> = Vec::new();
        for arm in choice.arms.iter().filter(|arm| !arm.labels.is_empty()) {
            labels.push(arm.labels.iter().map(|&it| self.value(it)).collect::<Result<_, _>>()?);
        }
        let mut seen = HashSet::new();
        if subject.width > 64 {
            return self.body.unsupported("a `match` on constants takes at most 64 bits; use `if`");
        } else if !labels.iter().flatten().all(|label| seen.insert(label.evaluate(0))) {
            return self.body.unsupported("this `match` names one value twice; keep one");
        }
        let (guard, location) = (self.body.origin(&subject), self.body.declared.location.clone());
        let mut arms = Vec::new();
        for arm in &choice.arms {
            self.body.open_arm(guard.clone());
            self.steps(&arm.steps)?;
            match arm.value.zip(slots) {
                // An `else if` stays one to the end of its chain.
                Some((value, _))
                    if let Node::Choice(rest) = self.record.node(value)
                        && arm.labels.is_empty() =>
                {
                    self.choice(rest, slots)?;
                }
                Some((value, slots)) => self.give(slots, value)?,
                None => {}
            }
            arms.push(self.body.close_arm());
        }
        self.body.declared.location = location;
        if self.is_if(choice) {
            let (no, yes) = (arms.remove(1), arms.remove(0));
            self.body.add_if(subject, yes, no);
        } else {
            self.body.add_case(subject, labels, arms, false);
        }
        Ok(())
    }

    pub fn checked_shape(&self, node: NodeId) -> Result<&'b Shape, Error> {
        let shape = self.record.shape(node);
        match shape.misfit() {
            Some(remedy) => self.body.unsupported(format!("this {remedy}")),
            None => Ok(shape),
        }
    }
}
