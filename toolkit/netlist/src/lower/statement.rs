//! Translates statements. Loops are unrolled, and a struct is assigned field by field.

use super::body::Body;
use super::expression::Value;
use super::path;
use super::shape::Shape;
use crate::ir::{Expr, SignalId, Statement};
use crate::{Error, Fault};
use rust_hdl_core::ast::{
    VerilogBlockOrConditional, VerilogConditional, VerilogExpression as Ast, VerilogLink,
    VerilogMatch, VerilogStatement,
};

impl Body<'_> {
    pub fn block(&mut self, block: &[VerilogStatement]) -> Result<Vec<Statement>, Error> {
        let mut statements = Vec::new();
        for statement in block {
            statements.extend(self.statement(statement)?);
        }
        Ok(statements)
    }

    fn statement(&mut self, statement: &VerilogStatement) -> Result<Vec<Statement>, Error> {
        match statement {
            VerilogStatement::Assignment(Ast::Signal(target), value) => {
                let (shape, leaves) = self.target_named(target)?;
                self.assignment(&shape, leaves, value)
            }
            VerilogStatement::SliceAssignment {
                base: Ast::Signal(base),
                offset,
                replacement,
                ..
            } => self.field_assignment(base, offset, replacement),
            VerilogStatement::If(conditional) => self.conditional(conditional),
            VerilogStatement::Match(choice) => self.choice(choice),
            VerilogStatement::Loop(repeat) => {
                let mut statements = Vec::new();
                for number in repeat.from.as_usize()..repeat.to.as_usize() {
                    self.loop_variables.push((repeat.index.clone(), number as i128));
                    let mut pass = self.block(&repeat.block)?;
                    // A comment needs saying only on the first pass.
                    pass.retain(|s| statements.is_empty() || !matches!(s, Statement::Comment(_)));
                    statements.extend(pass);
                    self.loop_variables.pop();
                }
                Ok(statements)
            }
            VerilogStatement::Comment(marker) => {
                let number = marker.strip_prefix("comment").and_then(|rest| {
                    rest.trim_matches(|letter: char| !letter.is_ascii_digit()).parse::<usize>().ok()
                });
                let text = number.and_then(|number| self.about.comments.get(number));
                let Some((location, comment)) = text.and_then(|text| text.split_once('\n')) else {
                    return Ok(Vec::new());
                };
                self.declared.location = Some(location.into());
                Ok(Vec::from_iter(
                    (!comment.is_empty()).then(|| Statement::Comment(comment.into())),
                ))
            }
            VerilogStatement::Link(links) => {
                let assignments: Vec<_> = links.iter().map(link_as_assignment).collect();
                let statements = self.block(&assignments)?;
                for statement in &statements {
                    if let Statement::Assign(id, _) = statement
                        && !self.assigned.joined.insert(*id)
                    {
                        let fault = Fault::Unsupported("is joined twice; keep one".into());
                        return Err(self.declared.fault_of(*id, fault));
                    }
                }
                Ok(statements)
            }
            VerilogStatement::Macro(block) => self.block(block),
            _ => self.unsupported("assigns to something that is not a signal"),
        }
    }

    fn assignment(
        &mut self,
        shape: &Shape,
        leaves: Vec<SignalId>,
        value: &Ast,
    ) -> Result<Vec<Statement>, Error> {
        self.targets = leaves.clone();
        let value = self.value(value)?;
        let whole = self.fit(value, shape)?;
        Ok(self.assign_leaves(shape, &leaves, &whole))
    }

    /// `self.base.next.field = value`, where the field starts at bit `low`.
    fn field_assignment(
        &mut self,
        base: &str,
        low: &Ast,
        value: &Ast,
    ) -> Result<Vec<Statement>, Error> {
        let (shape, leaves) = self.target_named(base)?;
        let low = self.value(low)?;
        let mut leaves = leaves.into_iter();
        for (_, start, field) in shape.fields() {
            let own: Vec<SignalId> = leaves.by_ref().take(field.leaves().len()).collect();
            if matches!(low, Value::Number(low, _) if low == i128::from(start)) {
                return self.assignment(field, own, value);
            }
        }
        self.unsupported("assigns bits that are not a field of a LogicStruct")
    }

    fn conditional(&mut self, conditional: &VerilogConditional) -> Result<Vec<Statement>, Error> {
        let test = self.value(&conditional.test)?;
        let test = self.fit(test, &Shape::unsigned(1))?;
        let otherwise = match &conditional.otherwise {
            VerilogBlockOrConditional::Block(block) => block.as_slice(),
            VerilogBlockOrConditional::Conditional(next) => std::slice::from_ref(&**next),
            VerilogBlockOrConditional::None => &[],
        };
        if let Some(truth) = test.as_constant() {
            return self.block(if truth == 1 { &conditional.then } else { otherwise });
        }
        let mut arms = self.alternatives(&test, &[&conditional.then, otherwise])?;
        let (no, yes) = (arms.remove(1), arms.remove(0));
        Ok(vec![Statement::If(test, yes, no)])
    }

    fn choice(&mut self, choice: &VerilogMatch) -> Result<Vec<Statement>, Error> {
        let subject = self.typed_value(&choice.test)?;
        let mut labels: Vec<Expr> = Vec::new();
        let mut blocks = Vec::new();
        for case in &choice.cases {
            let pattern = match path::number(&case.condition) {
                _ if case.condition == "default" => {
                    blocks.push(case.block.as_slice());
                    break;
                }
                Some(number) => Value::Number(number, None),
                None => self.value_named(&case.condition)?,
            };
            let label = self.fit(pattern, &subject.shape)?;
            if label.as_constant().is_none() {
                return self.unsupported("matches against a name; use a constant or `_`");
            } else if labels.iter().all(|earlier| earlier.as_constant() != label.as_constant()) {
                labels.push(label);
                blocks.push(case.block.as_slice());
            }
        }
        let always_before = self.assigned.always.len();
        let arms = self.alternatives(&subject.expr, &blocks)?;
        Ok(vec![self.case(
            subject.expr,
            labels.into_iter().map(|it| vec![it]).collect(),
            arms,
            always_before,
        )])
    }

    /// Translates blocks of which exactly one runs.
    fn alternatives(
        &mut self,
        subject: &Expr,
        blocks: &[&[VerilogStatement]],
    ) -> Result<Vec<Vec<Statement>>, Error> {
        let (mut branching, mut arms) = (self.branch_on(subject), Vec::new());
        for block in blocks {
            arms.push(self.block(block)?);
            self.end_arm(&mut branching);
        }
        self.merge(branching);
        Ok(arms)
    }
}

/// One wire of a `join` or a `link`. `InOut` signals were refused when they were declared.
fn link_as_assignment(link: &VerilogLink) -> VerilogStatement {
    let (from, to, wire) = match link {
        VerilogLink::Backward(ends) => (&ends.other_name, &ends.owner_name, &ends.my_name),
        VerilogLink::Forward(ends) | VerilogLink::Bidirectional(ends) => {
            (&ends.owner_name, &ends.other_name, &ends.my_name)
        }
    };
    let end = |interface: &str| Ast::Signal(format!("{interface}{}", wire.replace('.', "$")));
    VerilogStatement::Assignment(end(to), end(from))
}
