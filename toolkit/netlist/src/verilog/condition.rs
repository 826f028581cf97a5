//! Puts conditions as a person would write them.
//!
//! Taking one signal's statements out of an `if` chain leaves empty branches and lone `if`s.

use crate::ir::{BinaryOp, Expr, ExprKind, Statement, UnaryOp};

/// Turns `if (a) {} else b` into `if (!a) b`, and `if (a) if (b) c` into `if (a && b) c`.
pub fn tidied<'s>(
    test: &Expr,
    yes: &'s [Statement],
    no: &'s [Statement],
) -> (Expr, &'s [Statement], &'s [Statement]) {
    let (first, mut yes, no) = with_first_branch(test, yes, no);
    let mut tests = vec![first];
    while let ([Statement::If(inner, a, b)], []) = (yes, no)
        && let (inner, taken, []) = with_first_branch(inner, a, b)
    {
        tests.retain(|outer| !implies(&inner, outer));
        tests.push(inner);
        yes = taken;
    }
    let all = tests.into_iter().reduce(|a, b| Expr::binary(BinaryOp::And, a, b));
    (all.expect("the innermost test is kept"), yes, no)
}

/// The same choice, turned round if its first branch is empty.
fn with_first_branch<'s>(
    test: &Expr,
    yes: &'s [Statement],
    no: &'s [Statement],
) -> (Expr, &'s [Statement], &'s [Statement]) {
    if yes.is_empty() { (opposite(test), no, yes) } else { (test.clone(), yes, no) }
}

fn opposite(test: &Expr) -> Expr {
    match test.kind.clone() {
        ExprKind::Unary(UnaryOp::Not, operand) => *operand,
        ExprKind::Binary(BinaryOp::Equal, a, b) => Expr::binary(BinaryOp::NotEqual, *a, *b),
        ExprKind::Binary(BinaryOp::NotEqual, a, b) => Expr::binary(BinaryOp::Equal, *a, *b),
        ExprKind::Binary(BinaryOp::Less { signed }, a, b) => {
            Expr::binary(BinaryOp::GreaterOrEqual { signed }, *a, *b)
        }
        ExprKind::Binary(BinaryOp::GreaterOrEqual { signed }, a, b) => {
            Expr::binary(BinaryOp::Less { signed }, *a, *b)
        }
        ExprKind::Binary(BinaryOp::And, a, b) => {
            Expr::binary(BinaryOp::Or, opposite(&a), opposite(&b))
        }
        ExprKind::Binary(BinaryOp::Or, a, b) => {
            Expr::binary(BinaryOp::And, opposite(&a), opposite(&b))
        }
        _ => Expr::unary(UnaryOp::Not, test.clone()),
    }
}

/// Whether `known` is like `x == 1` and `implied` like `x != 2`.
fn implies(known: &Expr, implied: &Expr) -> bool {
    let (ExprKind::Binary(BinaryOp::Equal, x, a), ExprKind::Binary(BinaryOp::NotEqual, y, b)) =
        (&known.kind, &implied.kind)
    else {
        return false;
    };
    x == y && a.as_constant().zip(b.as_constant()).is_some_and(|(a, b)| a != b)
}
