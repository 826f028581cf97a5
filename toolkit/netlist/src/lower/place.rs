//! Finds what a name in the logic stands for: a signal, a constant, a state or an array item.

use super::body::Body;
use super::declare::{Content, Place};
use super::expression::{Typed, Value};
use super::path::{self, Index, Step};
use super::shape::{Leaf, Shape};
use crate::ir::{Case, Expr, ExprKind, Meaning, SignalId, Statement};
use crate::{Error, Fault};

impl Body<'_> {
    pub fn value_named(&mut self, text: &str) -> Result<Value, Error> {
        let steps = self.parse(text)?;
        self.value_at(&steps)
    }

    /// The signals that an assignment to `text` drives.
    pub fn target_named(&mut self, text: &str) -> Result<(Shape, Vec<SignalId>), Error> {
        let mut names = Vec::new();
        for step in self.parse(text)? {
            names.push(match step {
                Step::Name(name) => name,
                Step::Index(index) => match self.index(&index)? {
                    Value::Number(number, _) => number.to_string(),
                    _ => return self.refuse(text, "is chosen by a signal; loop, and compare"),
                },
            });
        }
        match self.declared.places.get(&names.join("$")) {
            Some(Place { shape, content: Content::Signals { leaves, can_write: true, .. } }) => {
                Ok((shape.clone(), leaves.clone()))
            }
            _ => self.refuse(&names.join("$"), "is not this block's to assign"),
        }
    }

    fn parse(&self, text: &str) -> Result<Vec<Step>, Error> {
        path::parse(text)
            .map_or_else(|| self.refuse(text, "is too complex; use a local signal"), Ok)
    }

    fn refuse<T>(&self, name: &str, why: &str) -> Result<T, Error> {
        Err(self.declared.fault_at(name, Fault::Unsupported(why.into())))
    }

    fn value_at(&mut self, steps: &[Step]) -> Result<Value, Error> {
        let mut names: Vec<String> = Vec::new();
        for (position, step) in steps.iter().enumerate() {
            names.push(match step {
                Step::Name(name) => name.clone(),
                Step::Index(index) => match self.index(index)? {
                    Value::Number(number, _) => number.to_string(),
                    choice => return self.item_chosen_by(choice, &names, &steps[position + 1..]),
                },
            });
            let name = names.join("$");
            if steps.len() == 1
                && let Some((_, number)) = self.loop_variables.iter().rfind(|(i, _)| *i == name)
            {
                return Ok(Value::Number(*number, None));
            }
            if let Some(place) = self.declared.places.get(&name).cloned() {
                let whole = self.read_place(&name, place)?;
                return self.field_of(whole, &steps[position + 1..]).map(Value::Typed);
            }
        }
        let name = names.join("$");
        if let Some(&number) = self.about.constants.get(&name) {
            return Ok(Value::Number(number, names.pop()));
        }
        let unknown = "is not a signal here; for a Rust constant, put #[circuit] on the impl";
        self.state_named(&names).map_or_else(|| self.refuse(&name, unknown), Ok)
    }

    fn read_place(&mut self, name: &str, Place { shape, content }: Place) -> Result<Typed, Error> {
        let expr = match content {
            // The items of a table read better as numbers than as `WIDTHS_3`.
            Content::Constant(value) => {
                shape.constant(value, (!name.contains('$')).then(|| name.to_uppercase()))
            }
            Content::Signals { can_read: false, .. } => {
                let race = "is an input of a sub-block, and reading it races in rust-hdl's \
                            simulator; keep the value in a local signal";
                return self.refuse(name, race);
            }
            Content::Signals { leaves, .. } => {
                let parts: Result<Vec<Expr>, Error> =
                    leaves.iter().map(|&id| self.read(id)).collect();
                Expr::concat(parts?).zero_extended(shape.width())
            }
        };
        Ok(Typed { expr, shape })
    }

    fn field_of(&mut self, whole: Typed, steps: &[Step]) -> Result<Typed, Error> {
        let Some((step, deeper)) = steps.split_first() else { return Ok(whole) };
        let field = whole.shape.fields().find(|(name, ..)| *step == Step::Name((*name).into()));
        let Some((_, low, shape)) = field else {
            return self.unsupported("reads a field that is not part of a LogicStruct");
        };
        let expr = self.slice(whole.expr, low, shape.width());
        self.field_of(Typed { expr, shape: shape.clone() }, deeper)
    }

    /// `Enum::Variant`, of an enum that some signal here has.
    fn state_named(&self, names: &[String]) -> Option<Value> {
        let [.., enum_name, variant] = names else { return None };
        let mut leaves = self.declared.places.values().flat_map(|place| place.shape.leaves());
        leaves.find_map(|leaf| {
            let Meaning::State { name, variants } = &leaf.meaning else { return None };
            let number = variants.iter().position(|v| v == variant && **name == **enum_name)?;
            let shape = Shape::Scalar(leaf.width, leaf.meaning);
            Some(Value::Typed(Typed { expr: shape.constant(number as u64, None), shape }))
        })
    }

    fn index(&mut self, index: &Index) -> Result<Value, Error> {
        let (left, operator, right) = match index {
            Index::Number(number) => return Ok(Value::Number(*number, None)),
            Index::Path(steps) => return self.value_at(steps),
            Index::Arithmetic(left, operator, right) => (left, operator, right),
        };
        let number = match (self.index(left)?, operator, self.index(right)?) {
            (Value::Number(a, _), '+', Value::Number(b, _)) => a.checked_add(b),
            (Value::Number(a, _), '-', Value::Number(b, _)) => a.checked_sub(b),
            (Value::Number(a, _), '*', Value::Number(b, _)) => a.checked_mul(b),
            (Value::Number(a, _), '/', Value::Number(b, _)) => a.checked_div(b),
            (Value::Number(a, _), '%', Value::Number(b, _)) => a.checked_rem(b),
            _ => None,
        };
        match number {
            Some(number) => Ok(Value::Number(number, None)),
            None => self.unsupported("calculates an array index from a signal; use a local signal"),
        }
    }

    /// `array[choice]` and then `rest`, as helper wires that a `case` drives.
    fn item_chosen_by(
        &mut self,
        choice: Value,
        array: &[String],
        rest: &[Step],
    ) -> Result<Value, Error> {
        let choice = self.typed(choice)?.expr;
        let choice = self.slice(choice.clone(), 0, choice.significant_width());
        let subject = self.detached(choice);
        let mut items = Vec::new();
        while (items.len() as u128) < 1 << subject.width {
            let item = [array, &[items.len().to_string()]].concat();
            let (name, prefix) = (item.join("$"), item.join("$") + "$");
            if !self.declared.places.keys().any(|key| *key == name || key.starts_with(&prefix)) {
                break;
            }
            let steps = item.into_iter().map(Step::Name).chain(rest.iter().cloned());
            let value = self.value_at(&steps.collect::<Vec<_>>())?;
            items.push(self.typed(value)?);
        }
        let Some(shape) = items.first().map(|item| item.shape.clone()) else {
            return self.refuse(&array.join("$"), "is not an array with anything in it");
        };
        let name = self.name_for_item(array, &subject, rest);
        let mut rows: Vec<Vec<Expr>> = Vec::new();
        for item in items {
            let field = |leaf: Leaf| {
                let bits = self.slice(item.expr.clone(), leaf.low, leaf.width);
                self.detached(bits)
            };
            rows.push(shape.leaves().into_iter().map(field).collect());
        }
        let expr = self.helper(&name, &shape, |wires| choose(wires, &subject, &rows));
        Ok(Value::Typed(Typed { expr, shape }))
    }

    /// Such as `banks_data_at_bank`.
    fn name_for_item(&self, array: &[String], subject: &Expr, rest: &[Step]) -> String {
        let mut words = array.to_vec();
        words.extend(rest.iter().filter_map(|step| match step {
            Step::Name(name) if name != "q" => Some(name.clone()),
            _ => None,
        }));
        if let ExprKind::Bits { signal, .. } = subject.kind {
            words.extend(["at".into(), self.declared.signal(signal).name.clone()]);
        }
        words.join("_")
    }
}

/// Gives `wires` the fields of the row that `subject` counts to. The last row is the default.
fn choose(wires: &[SignalId], subject: &Expr, rows: &[Vec<Expr>]) -> Vec<Statement> {
    let take = |row: &[Expr]| -> Vec<Statement> {
        wires.iter().zip(row).map(|(&wire, field)| Statement::Assign(wire, field.clone())).collect()
    };
    let last = &rows[rows.len() - 1];
    let arms = (0..).zip(rows).filter(|(_, row)| *row != last);
    let arms: Vec<_> =
        arms.map(|(number, row)| (Expr::constant(number, subject.width), take(row))).collect();
    if arms.is_empty() {
        return take(last);
    }
    let subject = subject.clone();
    vec![Statement::Case(Case { subject, arms, default: take(last), default_label: None })]
}
