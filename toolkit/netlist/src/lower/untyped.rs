//! Refuses arithmetic whose result would depend on a width that nobody wrote.
//!
//! In `let gap = if near { 150 } else { 50 }; x < gap * 2`, nothing gives `gap` a type, so Rust
//! gives it that of `x`. With eight bits, 300 would become 44. Such a value is *untyped*: it stands
//! for a plain integer. This works out the range of each, and refuses one that may not fit.

use crate::form::record::{Binding, Choice, Node, NodeId, Record, Step};
use crate::ir::{BinaryOp, UnaryOp};
use std::collections::{BTreeMap, HashMap};

#[derive(Clone, Copy)]
enum Untyped {
    /// It lies between these, and its width holds both.
    Between(i128, i128),
    /// It has lost high bits, as `1 << n` may. That does no harm until something looks for them.
    LowBits,
}

/// The untyped scalars in a value, by their lowest bits.
type Scalars = BTreeMap<u32, Untyped>;

/// A file and line, and what to do there.
pub type Refusal = (&'static str, String);

pub fn check(record: &Record) -> Result<(), Refusal> {
    let mut check =
        Check { record, location: "", values: HashMap::new(), variables: HashMap::new() };
    check.steps(&record.steps)
}

struct Check<'r> {
    record: &'r Record,
    location: &'static str,
    values: HashMap<NodeId, Scalars>,
    /// What each `let mut` with no written type holds at this point.
    variables: HashMap<NodeId, Scalars>,
}

impl Check<'_> {
    fn steps(&mut self, steps: &[Step]) -> Result<(), Refusal> {
        for step in steps {
            match *step {
                Step::At(location) => self.location = location,
                Step::Comment(_) | Step::Mention(..) | Step::Assigned(..) => {}
                Step::Let { local, binding, value, .. } => {
                    let value = self.value(value)?;
                    match binding {
                        _ if self.record.stated.contains(&local) => None,
                        Binding::LetMut => self.variables.insert(local, value),
                        _ => self.values.insert(local, value),
                    };
                }
                Step::Assign { target, value, .. } => {
                    let value = self.value(value)?;
                    self.assign(target, 0, self.record.shape(target).width(), value);
                }
                Step::Choice(ref choice) => drop(self.choice(choice)?),
                Step::Check(_, test, _) => drop(self.value(test)?),
            }
        }
        Ok(())
    }

    /// Gives `value` to `width` bits of `target`, from bit `low` up.
    fn assign(&mut self, target: NodeId, low: u32, width: u32, value: Scalars) {
        match *self.record.node(target) {
            Node::Part(whole, start) => self.assign(whole, start + low, width, value),
            // Whoever writes some bits of a word has its width in mind.
            Node::Slice(word, _) => self.assign(word, 0, 1, Scalars::new()),
            _ => {
                let Some(held) = self.variables.get_mut(&target) else { return };
                // A scalar that has once been given a type keeps it.
                let changed = Vec::from_iter(held.extract_if(low..low + width, |_, _| true));
                for (at, _) in changed {
                    held.extend(value.get(&(at - low)).map(|new| (at, *new)));
                }
            }
        }
    }

    fn choice(&mut self, choice: &Choice) -> Result<Scalars, Refusal> {
        self.whole(choice.subject)?;
        let (before, location) = (self.variables.clone(), self.location);
        let (mut values, mut after) = (Vec::new(), Vec::new());
        for arm in &choice.arms {
            self.steps(&arm.steps)?;
            values.extend(arm.value.map(|value| self.value(value)).transpose()?);
            after.push(std::mem::replace(&mut self.variables, before.clone()));
        }
        for (id, held) in &mut self.variables {
            *held = any_of(after.iter().map(|arm| arm[id].clone()));
        }
        self.location = location;
        Ok(any_of(values))
    }

    fn value(&mut self, id: NodeId) -> Result<Scalars, Refusal> {
        if let Some(known) = self.values.get(&id).or(self.variables.get(&id)) {
            return Ok(known.clone());
        }
        let mut value = self.work_out(id)?;
        if self.record.stated.contains(&id) {
            value.clear();
        }
        self.values.insert(id, value.clone());
        Ok(value)
    }

    fn work_out(&mut self, id: NodeId) -> Result<Scalars, Refusal> {
        let record = self.record;
        let mut all = Scalars::new();
        match record.node(id) {
            Node::Part(whole, low) => {
                let inside = *low..low + record.shape(id).width();
                all.extend(self.value(*whole)?.range(inside).map(|(at, it)| (at - low, *it)));
            }
            Node::Array(items) => {
                // They share their type, so one that has it gives it to all.
                let each: Vec<Scalars> =
                    items.iter().map(|&item| self.value(item)).collect::<Result<_, _>>()?;
                let shared = any_of(each.clone());
                for (item, (_, low, _)) in each.iter().zip(record.shape(id).fields()) {
                    all.extend(shared.keys().map(|at| (low + at, item[at])));
                }
            }
            Node::Tuple(items) => {
                for (&item, (_, low, _)) in items.iter().zip(record.shape(id).fields()) {
                    all.extend(self.value(item)?.into_iter().map(|(at, it)| (low + at, it)));
                }
            }
            Node::Struct(fields, rest) => {
                for &part in fields.iter().map(|(_, value)| value).chain(rest) {
                    self.value(part)?;
                }
            }
            Node::Row(index, rows) => {
                self.whole(*index)?;
                let rows: Result<Vec<_>, _> =
                    rows.iter().map(|(_, row)| self.value(*row)).collect();
                all = any_of(rows?);
            }
            Node::Choice(choice) => all = self.choice(choice)?,
            Node::Past(value) => all = self.value(*value)?,
            _ => all.extend(self.scalar(id)?.map(|it| (0, it))),
        }
        Ok(all)
    }

    fn scalar(&mut self, id: NodeId) -> Result<Option<Untyped>, Refusal> {
        let (least, most) = match *self.record.node(id) {
            Node::Integer(number, _) => (number, number),
            Node::Unary(op @ (UnaryOp::Not | UnaryOp::Negate), a) => match self.low_bits(a)? {
                Some(Untyped::Between(least, most)) if op == UnaryOp::Negate => (-most, -least),
                Some(Untyped::Between(least, most)) if self.record.shape(id).is_signed() => {
                    (!most, !least)
                }
                other => return Ok(other.and(Some(Untyped::LowBits))),
            },
            Node::Binary(op, a, b) if op.compares_signed().is_none() => {
                return self.binary(id, op, a, b);
            }
            Node::Quotient(a, power) => match self.whole(a)? {
                Some((least, most)) => (least / (1 << power), most / (1 << power)),
                None => return Ok(None),
            },
            Node::Remainder(a, power) => match self.whole(a)? {
                Some((least, most)) => {
                    (least.clamp(1 - (1 << power), 0), most.clamp(0, (1 << power) - 1))
                }
                None => return Ok(None),
            },
            Node::Magnitude(a) => match self.whole(a)? {
                Some((least, most)) => (0, most.max(-least)),
                None => return Ok(None),
            },
            Node::Least(a, b) => match self.whole(a)?.zip(self.whole(b)?) {
                Some((a, b)) => (a.0.min(b.0), a.1.min(b.1)),
                None => return Ok(None),
            },
            Node::Greatest(a, b) => match self.whole(a)?.zip(self.whole(b)?) {
                Some((a, b)) => (a.0.max(b.0), a.1.max(b.1)),
                None => return Ok(None),
            },
            Node::Unary(_, a) | Node::Cast(a) => return self.typed_from(&[a]),
            Node::Binary(_, a, b) | Node::Slice(a, b) => return self.typed_from(&[a, b]),
            Node::WithBit(word, at, bit) => return self.typed_from(&[word, at, bit]),
            Node::Concat(ref parts) => return self.typed_from(parts),
            _ => return Ok(None),
        };
        self.fitting(id, least, most)
    }

    fn binary(
        &mut self,
        id: NodeId,
        op: BinaryOp,
        a: NodeId,
        b: NodeId,
    ) -> Result<Option<Untyped>, Refusal> {
        let range = self.record.shape(id).range();
        let left = match op {
            BinaryOp::ShiftRight => {
                self.whole(a)?.map(|(least, most)| Untyped::Between(least, most))
            }
            _ => self.low_bits(a)?,
        };
        let right = if op.is_shift() {
            let (least, most) = self.whole(b)?.unwrap_or(self.record.shape(b).range().into_inner());
            Some(Untyped::Between(least.min(64), most.min(64)))
        } else {
            self.low_bits(b)?
        };
        let (Some(Untyped::Between(a0, a1)), Some(Untyped::Between(b0, b1))) = (left, right) else {
            return Ok(left.and(right).and(Some(Untyped::LowBits)));
        };
        let over_corners = |apply: fn(i128, i128) -> i128| {
            let all = [apply(a0, b0), apply(a0, b1), apply(a1, b0), apply(a1, b1)];
            (all.into_iter().fold(all[0], i128::min), all.into_iter().fold(all[0], i128::max))
        };
        let (least, most) = match op {
            BinaryOp::Add => (a0 + b0, a1 + b1),
            BinaryOp::Subtract => (a0 - b1, a1 - b0),
            BinaryOp::Multiply => over_corners(i128::saturating_mul),
            BinaryOp::ShiftLeft => over_corners(|a, by| a.saturating_mul(1 << by)),
            BinaryOp::ShiftRight => over_corners(|a, by| a >> by),
            _ if a0 < 0 || b0 < 0 => range.clone().into_inner(),
            BinaryOp::And => (0, a1.min(b1)),
            _ => (0, ((a1 | b1) as u128 + 1).next_power_of_two() as i128 - 1),
        };
        // A signal may well shift ones out of a mask.
        if op == BinaryOp::ShiftLeft
            && b0 != b1
            && !(range.contains(&least) && range.contains(&most))
        {
            return Ok(Some(Untyped::LowBits));
        }
        self.fitting(id, least, most)
    }

    fn fitting(&self, id: NodeId, least: i128, most: i128) -> Result<Option<Untyped>, Refusal> {
        let shape = self.record.shape(id);
        match [most, least].into_iter().find(|end| !shape.range().contains(end)) {
            Some(end) => Err(self.refusal(id, &format!("may come to {end}"))),
            None => Ok(Some(Untyped::Between(least, most))),
        }
    }

    /// A result with a type of its own, from operands whose every bit matters.
    fn typed_from(&mut self, operands: &[NodeId]) -> Result<Option<Untyped>, Refusal> {
        for &operand in operands {
            self.whole(operand)?;
        }
        Ok(None)
    }

    /// An operand whose high bits play no part in the result's low bits.
    fn low_bits(&mut self, id: NodeId) -> Result<Option<Untyped>, Refusal> {
        Ok(self.value(id)?.get(&0).copied())
    }

    /// The range of an operand whose every bit matters, if it is untyped.
    fn whole(&mut self, id: NodeId) -> Result<Option<(i128, i128)>, Refusal> {
        let mut range = None;
        for scalar in self.value(id)?.into_values() {
            match scalar {
                Untyped::Between(least, most) => range = Some((least, most)),
                Untyped::LowBits => return Err(self.refusal(id, "may have lost high bits")),
            }
        }
        Ok(range)
    }

    fn refusal(&self, id: NodeId, trouble: &str) -> Refusal {
        let remedy = format!(
            "a number here has no type of its own, and {trouble} as a `{}`; \
             give it one, as in `let n: Bits<10> = …` or `1 as Bits<10>`",
            self.record.shape(id).name()
        );
        (self.location, remedy)
    }
}

/// What is known of a value that may be any of these. It has a type if any of them has.
fn any_of(each: impl IntoIterator<Item = Scalars>) -> Scalars {
    let either = |one: Scalars, other: Scalars| {
        let both = one.into_iter().filter_map(|(at, own)| Some((at, own, *other.get(&at)?)));
        let joined = both.map(|(at, own, other)| match (own, other) {
            (Untyped::Between(a0, a1), Untyped::Between(b0, b1)) => {
                (at, Untyped::Between(a0.min(b0), a1.max(b1)))
            }
            _ => (at, Untyped::LowBits),
        });
        joined.collect()
    };
    each.into_iter().reduce(either).unwrap_or_default()
}
