//! Translates the values that `#[logic]` recorded. Rust has checked their types.

use super::declare::{Content, Place};
use super::expression::without_foregone_tests;
use super::place::Row;
use super::recorded::{Local, Recorded};
use super::shape::Shape;
use crate::form::record::{Choice, Node, NodeId};
use crate::ir::{BinaryOp, Expr, ExprKind, Kind, SignalId, Spelling, UnaryOp};
use crate::{Error, Fault};

impl Recorded<'_, '_> {
    pub fn value(&mut self, id: NodeId) -> Result<Expr, Error> {
        let (shape, record) = (self.checked_shape(id)?, self.record);
        let width = shape.width();
        if let Some(leaves) = self.signals_at(id) {
            return self.read(&leaves, width);
        }
        Ok(match &record.nodes[id].0 {
            Node::Constant(value, spelling) => shape.constant(*value, spelling.clone()),
            Node::Absent => shape.constant(0, None),
            Node::Signal(address) => self.parameter(*address, &shape)?,
            Node::Local => match &self.locals[&id] {
                Local::Value(value) => value.clone(),
                Local::Variable(leaves) => self.read(&leaves.clone(), width)?,
            },
            Node::Field(whole, name) => self.field(*whole, name)?,
            Node::Unary(op, a) => {
                let mut a = self.value(*a)?;
                if *op == UnaryOp::Any {
                    a = self.body.slice(a.clone(), 0, a.significant_width());
                }
                match a.as_bare_constant() {
                    Some(value) => shape.constant(op.apply(value, a.width), None),
                    None => Expr::unary(*op, a),
                }
            }
            Node::Binary(op, a, by) if op.is_shift() => {
                let (a, by) = (self.value(*a)?, self.distance(*by)?);
                match *op == BinaryOp::ShiftRight && shape.is_signed() {
                    true => self.shifted_with_sign(a, by),
                    false => Expr::binary(*op, a, by),
                }
            }
            Node::Binary(op, a, b) => {
                let is_signed = self.shape(*a).is_signed();
                let (a, b) = (self.value(*a)?, self.value(*b)?);
                let [a, b] = self.body.without_shared_zeros(*op, [a, b], is_signed);
                without_foregone_tests(*op, a, b)
            }
            Node::Past(a) => self.past(*a)?,
            Node::Cast(a) => match (self.shape(*a).is_signed(), self.value(*a)?) {
                (true, a) => self.body.resize_signed(a, width),
                (false, a) => self.body.slice(a, 0, width),
            },
            Node::Slice(word, low) => {
                let (word, low) = (self.value(*word)?, self.distance(*low)?);
                self.check_inside(&word, &low, width)?;
                self.body.bits_from(word, low, width)
            }
            Node::WithBit(word, at, bit) => {
                let (word, at, bit) = (self.value(*word)?, self.distance(*at)?, self.value(*bit)?);
                self.check_inside(&word, &at, 1)?;
                self.body.with_bit(word, at, bit)
            }
            Node::Concat(parts) => {
                let parts: Result<Vec<_>, _> =
                    parts.iter().rev().map(|&it| self.value(it)).collect();
                Expr::concat(parts?)
            }
            Node::Struct(given, rest) => {
                let field = |(name, ..): (&str, u32, &Shape)| match (
                    given.iter().find(|(field, _)| *field == name),
                    rest,
                ) {
                    (Some((_, value)), _) => self.value(*value),
                    (None, Some(rest)) => self.field(*rest, name),
                    (None, None) => unreachable!("Rust has checked that no field is missing"),
                };
                Expr::concat(shape.fields().map(field).collect::<Result<Vec<_>, _>>()?)
            }
            Node::Row(index, rows) => self.row(*index, rows, &shape)?,
            Node::Choice(choice) if self.is_short(choice) => self.short_choice(choice)?,
            Node::Choice(_) => {
                let name = self.body.name_for_part("choice");
                self.named(&name, id, Kind::Helper, Vec::new())?
            }
        })
    }

    /// The signals of a port, a register or a `let mut`, or of a field of one.
    fn signals_at(&self, id: NodeId) -> Option<Vec<SignalId>> {
        match &self.record.nodes[id].0 {
            Node::Signal(address) => {
                let declared = &self.body.declared;
                match &declared.places[declared.name_at(*address).ok()?].content {
                    Content::Signals { leaves, .. } => Some(leaves.clone()),
                    Content::Constant(..) => None,
                }
            }
            Node::Local if let Local::Variable(leaves) = &self.locals[&id] => Some(leaves.clone()),
            Node::Field(whole, name) => {
                self.shape(*whole).leaves_of(name, &self.signals_at(*whole)?)
            }
            _ => None,
        }
    }

    fn read(&mut self, leaves: &[SignalId], width: u32) -> Result<Expr, Error> {
        let mut parts = Vec::new();
        for &id in leaves {
            let remedy = match self.body.declared.signal(id).kind {
                Kind::ToChild => {
                    "is a child's input, and cannot be read; name its value with `let`"
                }
                Kind::Output if self.body.is_assigned_later(id) => {
                    "is read before it is last assigned; read it lower down, or use a `let`"
                }
                _ => {
                    parts.push(self.body.read(id)?);
                    continue;
                }
            };
            return Err(self.body.declared.fault_of(id, Fault::Unsupported(remedy.into())));
        }
        Ok(Expr::concat(parts).zero_extended(width))
    }

    fn parameter(&mut self, address: usize, shape: &Shape) -> Result<Expr, Error> {
        let name = self.body.declared.name_at(address)?;
        let Place { content: Content::Constant(value, doc), .. } = &self.body.declared.places[name]
        else {
            unreachable!("signals have been read already");
        };
        // The items of a table read better as numbers than as `WIDTHS_3`.
        Ok(shape.constant(*value, (!name.contains('$')).then(|| Spelling::named(name, doc, 10))))
    }

    fn field(&mut self, whole: NodeId, name: &str) -> Result<Expr, Error> {
        let shape = self.shape(whole).clone();
        let (_, low, field) = shape.fields().find(|(it, ..)| *it == name).expect("Rust found it");
        if let Some(leaves) = self.signals_at(whole).and_then(|all| shape.leaves_of(name, &all)) {
            return self.read(&leaves, field.width());
        }
        let whole = self.value(whole)?;
        Ok(self.body.slice(whole, low, field.width()))
    }

    /// A shift's distance or a bit's position, with no more bits than it needs.
    fn distance(&mut self, id: NodeId) -> Result<Expr, Error> {
        let distance = self.value(id)?;
        Ok(self.body.slice(distance.clone(), 0, distance.significant_width()))
    }

    fn check_inside(&self, word: &Expr, low: &Expr, width: u32) -> Result<(), Error> {
        match low.as_constant().map(|low| low + u64::from(width) - 1) {
            Some(top) if top >= u64::from(word.width) => self.body.unsupported(format!(
                "there is no bit {top} in {} bits; count from 0, or widen it with `as`",
                word.width
            )),
            _ => Ok(()),
        }
    }

    fn shifted_with_sign(&mut self, a: Expr, by: Expr) -> Expr {
        let width = a.width;
        if let Some(by) = by.as_constant().map(|by| by.min(u64::from(width) - 1) as u32) {
            let kept = self.body.slice(a, by, width - by);
            return self.body.resize_signed(kept, width);
        }
        // A negative number shifts as its complement does.
        let sign = self.body.slice(a.clone(), width - 1, 1);
        let flipped = |it| Expr::binary(BinaryOp::Xor, it, Expr::repeat(sign.clone(), width));
        flipped(Expr::binary(BinaryOp::ShiftRight, flipped(a), by))
    }

    fn short_choice(&mut self, choice: &Choice) -> Result<Expr, Error> {
        let test = self.value(choice.subject)?;
        let mut values = Vec::new();
        for arm in &choice.arms {
            self.inner_steps(&arm.steps)?;
            values.extend(arm.value.map(|value| self.value(value)).transpose()?);
        }
        let (no, yes) = (values.remove(1), values.remove(0));
        Ok(Expr::select(test, yes, no))
    }

    /// A table's index, and the rows that it can reach.
    pub fn rows(
        &mut self,
        index: NodeId,
        rows: &[(&str, NodeId)],
    ) -> Result<(Expr, Vec<Row<Expr>>), Error> {
        let subject = self.distance(index)?;
        let mut items = Vec::new();
        for &(label, row) in rows.iter().take(1 << subject.width.min(24)) {
            items.push((
                (!label.is_empty()).then(|| Spelling::named(label, "", 10)),
                self.value(row)?,
            ));
        }
        if let Some(number) = subject.as_constant() {
            items = vec![items.swap_remove((number as usize).min(items.len() - 1))];
        }
        Ok((subject, items))
    }

    fn row(
        &mut self,
        index: NodeId,
        rows: &[(&str, NodeId)],
        shape: &Shape,
    ) -> Result<Expr, Error> {
        let (subject, items) = self.rows(index, rows)?;
        let mut name = self.name_of(rows[0].1, !rows[0].0.is_empty());
        if let ExprKind::Bits { signal, .. } = subject.kind {
            name = format!("{name}_at_{}", self.body.declared.signal(signal).name);
        }
        Ok(self.body.table(name.trim_start_matches('_'), subject, items, shape))
    }

    /// What the rows of a table have in common: `banks_data` for `banks[0].data`.
    fn name_of(&self, row: NodeId, is_labelled: bool) -> String {
        match &self.record.nodes[row].0 {
            Node::Field(whole, name) => format!("{}_{name}", self.name_of(*whole, is_labelled)),
            Node::Signal(address) if let Ok(name) = self.body.declared.name_at(*address) => {
                let is_word = |it: &&str| *it != "q" && it.parse::<usize>().is_err();
                let words: Vec<&str> = name.split('$').filter(is_word).collect();
                words[usize::from(is_labelled && words.len() > 1)..].join("_")
            }
            _ => "item".into(),
        }
    }
}
