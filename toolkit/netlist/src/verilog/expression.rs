//! Writes expressions.

use super::constants::Constants;
use crate::ir::Names;
use crate::ir::{BinaryOp, Expr, ExprKind, Meaning, Module, UnaryOp};

pub struct Printer<'a> {
    pub module: &'a Module,
    pub names: Names,
    pub constants: Constants,
}

impl<'a> Printer<'a> {
    pub fn new(module: &'a Module) -> Self {
        Self { module, names: Names::of(module), constants: Constants::default() }
    }

    pub fn print(&mut self, expr: &Expr) -> String {
        match &expr.kind {
            ExprKind::Constant { .. } => self.constants.print(expr, &mut self.names),
            ExprKind::BitAt(word, position) => {
                format!("{}[{}]", self.print(word), self.print(position))
            }
            ExprKind::Select(parts) => {
                let [test, yes, no] =
                    parts.each_ref().map(|it| bracketed(is_compound(it), self.print(it)));
                format!("{test} ? {yes} : {no}")
            }
            ExprKind::Bits { signal, low } => {
                let signal = &self.module.signals[*signal];
                match expr.width {
                    width if width == signal.width => signal.name.clone(),
                    1 => format!("{}[{low}]", signal.name),
                    width => format!("{}[{}:{low}]", signal.name, low + width - 1),
                }
            }
            ExprKind::Repeat(bit) if expr.width == 1 => format!("{{{}}}", self.print(bit)),
            ExprKind::Repeat(bit) => format!("{{{}{{{}}}}}", expr.width, self.print(bit)),
            ExprKind::Concat(parts) => {
                let parts: Vec<String> = parts.iter().rev().map(|part| self.print(part)).collect();
                format!("{{{}}}", parts.join(", "))
            }
            ExprKind::Unary(op, operand) => {
                let symbol = match op {
                    UnaryOp::Not if expr.width == 1 => "!",
                    UnaryOp::Not => "~",
                    UnaryOp::Negate => "-",
                    UnaryOp::All => "&",
                    UnaryOp::Any => "|",
                    UnaryOp::Parity => "^",
                };
                let text = self.print(operand);
                let is_compound =
                    is_compound(operand) || matches!(operand.kind, ExprKind::Unary(..));
                symbol.to_owned() + &bracketed(is_compound || text.starts_with('-'), text)
            }
            ExprKind::Binary(op, left, right) => self.binary(*op, left, right),
        }
    }

    fn binary(&mut self, op: BinaryOp, left: &Expr, right: &Expr) -> String {
        let is_ordering = !matches!(op, BinaryOp::Equal | BinaryOp::NotEqual);
        // Verilog compares as signed exactly when both sides are signed.
        let cast = match op.compares_signed() {
            _ if !is_ordering => None,
            Some(true) => Some("$signed"),
            Some(false) if self.is_signed(left) && self.is_signed(right) => Some("$unsigned"),
            _ => None,
        };
        let mut operand = |expr: &Expr, is_left: bool| {
            let text = match expr.as_bare_constant() {
                Some(value @ ..=64) if op.is_shift() && !is_left => value.to_string(),
                _ => self.print(expr),
            };
            match cast {
                Some(cast) if self.is_signed(expr) != (cast == "$signed") => {
                    format!("{cast}({text})")
                }
                _ => bracketed(needs_brackets(op, expr, is_left), text),
            }
        };
        format!("{} {} {}", operand(left, true), symbol(op, left.width), operand(right, false))
    }

    /// Whether Verilog takes the printed form of `expr` for signed.
    pub fn is_signed(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Constant { signed, .. } => *signed,
            ExprKind::Bits { signal, .. } => {
                let signal = &self.module.signals[*signal];
                signal.meaning == Meaning::Signed && signal.width == expr.width
            }
            ExprKind::Select(parts) => self.is_signed(&parts[1]) && self.is_signed(&parts[2]),
            ExprKind::Unary(UnaryOp::Negate, a) => self.is_signed(a),
            ExprKind::Unary(UnaryOp::Not, a) => expr.width > 1 && self.is_signed(a),
            ExprKind::Binary(op, a, _) if op.is_shift() => self.is_signed(a),
            ExprKind::Binary(BinaryOp::And | BinaryOp::Or, ..) if expr.width == 1 => false,
            ExprKind::Binary(op, a, b) => {
                op.compares_signed().is_none() && self.is_signed(a) && self.is_signed(b)
            }
            _ => false,
        }
    }
}

fn is_compound(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Binary(..) | ExprKind::Select(_))
}

fn symbol(op: BinaryOp, operand_width: u32) -> &'static str {
    match op {
        BinaryOp::Add => "+",
        BinaryOp::Subtract => "-",
        BinaryOp::Multiply => "*",
        BinaryOp::Divide => "/",
        BinaryOp::And if operand_width == 1 => "&&",
        BinaryOp::Or if operand_width == 1 => "||",
        BinaryOp::And => "&",
        BinaryOp::Or => "|",
        BinaryOp::Xor => "^",
        BinaryOp::ShiftLeft => "<<",
        BinaryOp::ShiftRight => ">>",
        BinaryOp::Equal => "==",
        BinaryOp::NotEqual => "!=",
        BinaryOp::Less { .. } => "<",
        BinaryOp::LessOrEqual { .. } => "<=",
        BinaryOp::Greater { .. } => ">",
        BinaryOp::GreaterOrEqual { .. } => ">=",
    }
}

/// Everything is bracketed but chains such as `a + b - c`, so no reader needs a precedence table.
fn needs_brackets(outer: BinaryOp, operand: &Expr, is_left: bool) -> bool {
    use BinaryOp::{Add, And, Or, Subtract, Xor};
    match operand.kind {
        ExprKind::Binary(inner, ..) => !matches!(
            (outer, inner, is_left),
            (Add | Subtract, Add | Subtract, true) | (And, And, _) | (Or, Or, _) | (Xor, Xor, _)
        ),
        ExprKind::Unary(op, _) => op != UnaryOp::Not,
        _ => is_compound(operand),
    }
}

fn bracketed(is_needed: bool, text: String) -> String {
    if is_needed { format!("({text})") } else { text }
}
