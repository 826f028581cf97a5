//! Translates the values that `#[logic]` recorded. Rust has checked their types.

use super::arithmetic::without_foregone_tests;
use super::declare::{Content, Place, Slot, slots_within};
use super::recorded::Recorded;
use super::table::Row;
use crate::form::record::{Choice, Node, NodeId};
use crate::ir::{BinaryOp, Expr, ExprKind, Kind, Shape, Spelling, UnaryOp};
use crate::{Error, Fault};

impl Recorded<'_, '_> {
    pub fn value(&mut self, id: NodeId) -> Result<Expr, Error> {
        if let Some(known) = self.values.get(&id) {
            return Ok(known.clone());
        } else if let Some(slots) = self.slots_at(id) {
            return self.read(&slots);
        }
        let (shape, record) = (self.checked_shape(id)?, self.record);
        let (width, is_signed) = (shape.width(), shape.is_signed());
        Ok(match record.node(id) {
            Node::Constant(words, spelling) => shape.constant(words, spelling.clone()),
            Node::Integer(number, spelling) => shape.constant(&[*number as u64], spelling.clone()),
            Node::Absent => shape.constant(&shape.default_words(), None),
            Node::Signal(address) => self.parameter(*address, shape)?,
            Node::Local => unreachable!("a `let` is translated before it is read"),
            Node::Variable => self.body.read(&self.variables[&id])?,
            Node::Part(whole, low) => {
                // Its other parts are likely to be read as well.
                if !self.values.contains_key(whole) {
                    let value = self.value(*whole)?;
                    self.values.insert(*whole, value);
                }
                self.body.part_of(&self.values[whole], *low, width)
            }
            Node::Unary(op, a) => {
                let mut a = self.value(*a)?;
                if *op == UnaryOp::Any {
                    a = self.body.slice(a.clone(), 0, a.significant_width());
                }
                match a.as_bare_constant() {
                    Some(value) => shape.constant(&[op.apply(value, a.width)], None),
                    None => Expr::unary(*op, a),
                }
            }
            Node::Binary(op, a, by) if op.is_shift() => {
                let (a, by) = (self.value(*a)?, self.distance(*by)?);
                match *op == BinaryOp::ShiftRight && is_signed {
                    true => self.body.shifted_with_sign(a, by),
                    false => Expr::binary(*op, a, by),
                }
            }
            Node::Binary(op, a, b) => self.binary(*op, *a, *b)?,
            Node::Quotient(a, power) => {
                let a = self.value(*a)?;
                self.body.quotient(a, *power, is_signed)
            }
            Node::Remainder(a, power) => {
                let a = self.value(*a)?;
                self.body.remainder(a, *power, is_signed)
            }
            Node::Least(a, b) => {
                let (a, b) = (self.value(*a)?, self.value(*b)?);
                self.body.winner(BinaryOp::Less { signed: is_signed }, a, b)
            }
            Node::Greatest(a, b) => {
                let (a, b) = (self.value(*a)?, self.value(*b)?);
                self.body.winner(BinaryOp::Greater { signed: is_signed }, a, b)
            }
            Node::Magnitude(a) => {
                let a = self.value(*a)?;
                self.body.magnitude(a, is_signed)
            }
            Node::Past(a) => self.aside(|this| this.past(*a))?,
            Node::Cast(a) => match (record.shape(*a).is_signed(), self.value(*a)?) {
                (true, a) => self.body.resize_signed(a, width),
                (false, a) => self.body.slice(a, 0, width),
            },
            Node::Slice(word, low) => {
                let (word, low) = (self.value(*word)?, self.distance(*low)?);
                self.check_inside(word.width, &low, width)?;
                self.body.bits_from(word, low, width)
            }
            Node::WithBit(word, at, bit) => {
                let (word, at, bit) = (self.value(*word)?, self.distance(*at)?, self.value(*bit)?);
                self.check_inside(word.width, &at, 1)?;
                self.body.with_bit(word, at, bit)
            }
            Node::Concat(parts) => self.side_by_side(parts.iter().rev())?,
            Node::Array(items) | Node::Tuple(items) => self.side_by_side(items.iter())?,
            Node::Struct(given, rest) => self.structure(shape, given, *rest)?,
            Node::Row(index, rows) => self.row(*index, rows, shape)?,
            Node::Choice(choice) if self.is_short(choice) => self.short_choice(choice)?,
            Node::Choice(_) => {
                let name = self.body.name_for_part("choice");
                self.aside(|this| this.named(&name, id, &Kind::Helper))?
            }
        })
    }

    fn side_by_side<'n>(
        &mut self,
        lowest_first: impl Iterator<Item = &'n NodeId>,
    ) -> Result<Expr, Error> {
        let parts: Result<Vec<Expr>, Error> = lowest_first.map(|&it| self.value(it)).collect();
        Ok(Expr::concat(parts?))
    }

    fn binary(&mut self, op: BinaryOp, a: NodeId, b: NodeId) -> Result<Expr, Error> {
        let shape = self.record.shape(a);
        let (a, b) = (self.value(a)?, self.value(b)?);
        if shape.width() <= 64 {
            let [a, b] = self.body.without_shared_zeros(op, [a, b], shape.is_signed());
            return Ok(without_foregone_tests(op, a, b));
        }
        // Only `==` and `!=` take anything so wide, and they can go leaf by leaf.
        let join = if op == BinaryOp::Equal { BinaryOp::And } else { BinaryOp::Or };
        let mut tests = Vec::new();
        for leaf in shape.leaves() {
            let [a, b] = [&a, &b].map(|whole| self.body.part_of(whole, leaf.low, leaf.width));
            tests.push(Expr::binary(op, a, b));
        }
        Ok(tests.into_iter().reduce(|a, b| Expr::binary(join, a, b)).expect("it has leaves"))
    }

    fn structure(
        &mut self,
        shape: &Shape,
        given: &[(&str, NodeId)],
        rest: Option<NodeId>,
    ) -> Result<Expr, Error> {
        let (mut parts, mut rest_value) = (Vec::new(), None);
        for (name, low, field) in shape.fields() {
            let own = given.iter().find(|(it, _)| *it == name);
            parts.push(match (own, rest) {
                (Some((_, value)), _) => self.value(*value)?,
                (None, Some(rest)) if let Some(slots) = self.slots_at(rest) => {
                    self.read(&slots_within(&slots, low, field.width()))?
                }
                (None, Some(rest)) => {
                    let whole = rest_value.take().map_or_else(|| self.value(rest), Ok)?;
                    self.body.part_of(rest_value.insert(whole), low, field.width())
                }
                (None, None) => unreachable!("Rust has checked that no field is missing"),
            });
        }
        Ok(Expr::concat(parts))
    }

    /// The bits of a port or a register, or of a part of one.
    pub fn slots_at(&self, id: NodeId) -> Option<Vec<Slot>> {
        match self.record.node(id) {
            Node::Signal(address) => {
                let declared = &self.body.declared;
                match &declared.places[declared.name_at(*address).ok()?].content {
                    Content::Signals { slots, .. } => Some(slots.clone()),
                    Content::Constant(..) => None,
                }
            }
            Node::Part(whole, low) => {
                Some(slots_within(&self.slots_at(*whole)?, *low, self.record.shape(id).width()))
            }
            _ => None,
        }
    }

    /// Their values at the end of the logic. An output may not be assigned after this.
    fn read(&mut self, slots: &[Slot]) -> Result<Expr, Error> {
        let mut parts = Vec::new();
        for slot in slots {
            let declared = &self.body.declared;
            let signal = declared.signal(slot.signal);
            if signal.kind == Kind::ToChild {
                let remedy = "is a child's input, and cannot be read; name its value with `let`";
                return Err(declared.fault_of(slot.signal, Fault::Unsupported(remedy.into())));
            } else if signal.kind == Kind::Output {
                self.outputs_read.entry(slot.signal).or_insert(declared.location.clone());
            }
            parts.push(self.body.read_final(*slot));
        }
        Ok(Expr::concat(parts))
    }

    fn parameter(&mut self, address: usize, shape: &Shape) -> Result<Expr, Error> {
        let name = self.body.declared.name_at(address)?;
        let Place { content: Content::Constant(words, doc), .. } = &self.body.declared.places[name]
        else {
            unreachable!("signals have been read already");
        };
        // The items of a table read better as numbers than as `WIDTHS_3`.
        Ok(shape.constant(words, (!name.contains('$')).then(|| Spelling::named(name, doc, 10))))
    }

    /// A shift's distance or a bit's position, with no more bits than it needs.
    fn distance(&mut self, id: NodeId) -> Result<Expr, Error> {
        let distance = self.value(id)?;
        Ok(self.body.slice(distance.clone(), 0, distance.significant_width()))
    }

    pub fn check_inside(&self, word_width: u32, low: &Expr, width: u32) -> Result<(), Error> {
        match low.as_constant().map(|low| low.saturating_add(u64::from(width) - 1)) {
            Some(top) if top >= u64::from(word_width) => self.body.unsupported(format!(
                "there is no bit {top} in {word_width} bits; count from 0, or widen it with `as`",
            )),
            _ => Ok(()),
        }
    }

    fn short_choice(&mut self, choice: &Choice) -> Result<Expr, Error> {
        let test = self.value(choice.subject)?;
        let (mut values, location) = (Vec::new(), self.body.declared.location.clone());
        for arm in &choice.arms {
            self.aside(|this| this.steps(&arm.steps))?;
            values.extend(arm.value.map(|value| self.value(value)).transpose()?);
        }
        self.body.declared.location = location;
        let (no, yes) = (values.remove(1), values.remove(0));
        Ok(Expr::select(test, yes, no))
    }

    /// A table's index, and the rows that it can reach.
    pub fn rows(
        &mut self,
        index: NodeId,
        rows: &[(&str, NodeId)],
    ) -> Result<(Expr, Vec<Row>), Error> {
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
        self.body.table(name.trim_start_matches('_'), subject, items, shape)
    }

    /// What the rows of a table have in common: `banks_data` for `banks[0].data`.
    fn name_of(&self, row: NodeId, is_labelled: bool) -> String {
        match self.record.node(row) {
            Node::Part(whole, low) => {
                let (owner, mut fields) =
                    (self.name_of(*whole, is_labelled), self.record.shape(*whole).fields());
                match fields.find(|(_, start, _)| start == low) {
                    Some((name, ..)) if name.parse::<usize>().is_err() => format!("{owner}_{name}"),
                    _ => owner,
                }
            }
            Node::Signal(address) if let Ok(name) = self.body.declared.name_at(*address) => {
                let is_word = |it: &&str| *it != "q" && it.parse::<usize>().is_err();
                let words: Vec<&str> = name.split('$').filter(is_word).collect();
                words[usize::from(is_labelled && words.len() > 1)..].join("_")
            }
            _ => "item".into(),
        }
    }
}
