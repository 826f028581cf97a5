//! Writes the inside of an `always` block.

use super::expression::Printer;
use super::text::Text;
use crate::ir::{BinaryOp, Case, Expr, ExprKind, Kind, Statement, UnaryOp};

impl Printer<'_> {
    pub fn statements(&mut self, out: &mut Text, statements: &[Statement]) {
        for statement in statements {
            match statement {
                Statement::Comment(text) => out.comment(text),
                Statement::Assign(..) => out.line(self.one_liner(statement).unwrap_or_default()),
                Statement::If(test, yes, no) => self.conditional(out, test, yes, no),
                Statement::Case(case) => self.case(out, case),
            }
        }
    }

    /// An assignment, which needs no `begin` and `end` around it.
    fn one_liner(&mut self, statement: &Statement) -> Option<String> {
        let Statement::Assign(target, value) = statement else { return None };
        let target = &self.module.signals[*target];
        let arrow = if matches!(target.kind, Kind::Register { .. }) { "<=" } else { "=" };
        Some(format!("{} {arrow} {};", target.name, self.print(value)))
    }

    fn conditional(&mut self, out: &mut Text, test: &Expr, yes: &[Statement], no: &[Statement]) {
        let (test, yes, mut no) = self.tidied(test, yes, no);
        if let ([only], []) = (yes, no)
            && let Some(assignment) = self.one_liner(only).filter(|a| a.len() + test.len() < 70)
        {
            return out.line(format!("if ({test}) {assignment}"));
        }
        out.open(format!("if ({test}) begin"));
        self.statements(out, yes);
        while let [Statement::If(test, yes, rest)] = no {
            let (test, yes, rest) = self.tidied(test, yes, rest);
            out.reopen(&format!("end else if ({test}) begin"));
            self.statements(out, yes);
            no = rest;
        }
        if !no.is_empty() {
            out.reopen("end else begin");
            self.statements(out, no);
        }
        out.close("end");
    }

    /// Turns `if (a) {} else b` into `if (!a) b`, and `if (a) if (b) c` into `if (a && b) c`.
    fn tidied<'s>(
        &mut self,
        test: &Expr,
        yes: &'s [Statement],
        no: &'s [Statement],
    ) -> (String, &'s [Statement], &'s [Statement]) {
        let (mut test, mut yes, no) = with_first_branch(test, yes, no);
        while let ([Statement::If(inner, a, b)], []) = (yes, no)
            && let (inner, taken, []) = with_first_branch(inner, a, b)
        {
            (test, yes) = (Expr::binary(BinaryOp::And, test, inner), taken);
        }
        (self.print(&test), yes, no)
    }

    fn case(&mut self, out: &mut Text, case: &Case) {
        out.open(format!("case ({})", self.print(&case.subject)));
        for (label, arm) in &case.arms {
            let label = self.print(label);
            self.arm(out, &label, arm);
        }
        if let Some(Expr { kind: ExprKind::Constant { name: Some(name), .. }, .. }) =
            &case.default_label
        {
            out.comment(name);
        }
        self.arm(out, "default", &case.default);
        out.close("endcase");
    }

    fn arm(&mut self, out: &mut Text, label: &str, arm: &[Statement]) {
        let short = match arm {
            [] => Some(";".into()),
            [only] => self.one_liner(only),
            _ => None,
        };
        if let Some(short) = short {
            return out.line(format!("{label}: {short}"));
        }
        out.open(format!("{label}: begin"));
        self.statements(out, arm);
        out.close("end");
    }
}

/// The same choice, turned round if its first branch is empty.
fn with_first_branch<'s>(
    test: &Expr,
    yes: &'s [Statement],
    no: &'s [Statement],
) -> (Expr, &'s [Statement], &'s [Statement]) {
    match &test.kind {
        _ if !yes.is_empty() => (test.clone(), yes, no),
        ExprKind::Unary(UnaryOp::Not, opposite) => ((**opposite).clone(), no, yes),
        _ => (Expr::unary(UnaryOp::Not, test.clone()), no, yes),
    }
}
