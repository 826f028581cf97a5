//! Translates `assert!`, `assume!`, `cover!` and `past`.

use super::recorded::Recorded;
use super::shape::Shape;
use crate::Error;
use crate::check::{Check, Claim, checks_of};
use crate::form::record::NodeId;
use crate::ir::{Expr, Kind, Role, SignalId, Statement, UnaryOp};

impl Recorded<'_, '_> {
    pub fn check(
        &mut self,
        claim: Claim,
        test: NodeId,
        message: &'static str,
    ) -> Result<Vec<Statement>, Error> {
        let test = self.value(test)?;
        let (word, fires) = match claim {
            Claim::Cover => ("reached", test),
            Claim::Assert | Claim::Assume => ("broken", Expr::unary(UnaryOp::Not, test)),
        };
        let name = format!("{word}_{}", checks_of(&self.body.declared.module).count() + 1);
        let (shape, wires) = self.declare(&name, Shape::unsigned(1), Kind::Wire);
        let location = self.body.declared.location.clone().unwrap_or_default();
        let signal = &mut self.body.declared.module.signals[wires[0]];
        signal.doc = message.into();
        signal.notes.check = Some(Check { claim, message, location, label: String::new() });
        self.body.start_at_zero.extend(&wires);
        Ok(self.body.assign_leaves(&shape, &wires, &fires))
    }

    /// Registers that hold what `value` was before the last edge. They start at 0.
    pub fn past(&mut self, value: NodeId) -> Result<Expr, Error> {
        let [clock] = self.body.declared.module.clocks().collect::<Vec<_>>()[..] else {
            return self.body.unsupported("`past` needs a block with one clock; keep a `Register`");
        };
        let targets = std::mem::take(&mut self.body.targets);
        let now = self.value(value)?;
        if !self.pasts.iter().any(|(known, _)| *known == now) {
            let mut reads: Vec<SignalId> = Vec::new();
            now.for_each_read(&mut |id, _| reads.push(id));
            let name = match reads[..] {
                [only] => format!("past_{}", self.body.declared.signal(only).name),
                _ => "past".into(),
            };
            let kind = Kind::Register { clock, initial: 0, role: Role::Plain };
            let (shape, registers) = self.declare(&name, self.shape(value).clone(), kind);
            self.hoisted.extend(self.body.assign_leaves(&shape, &registers, &now));
            self.pasts.push((now.clone(), self.joined(&registers)));
        }
        self.body.targets = targets;
        Ok(self.pasts.iter().find(|(known, _)| *known == now).expect("it was just added").1.clone())
    }
}
