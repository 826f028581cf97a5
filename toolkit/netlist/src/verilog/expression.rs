//! Writes expressions, and collects the `localparam`s that they name.

use crate::ir::{BinaryOp, Expr, ExprKind, Meaning, Module, UnaryOp, sign_extend};
use crate::lower::Names;

pub struct Printer<'a> {
    pub module: &'a Module,
    names: Names,
    /// Each named constant met so far, and its name here. A name used at two widths needs two.
    parameters: Vec<(Expr, String)>,
}

impl<'a> Printer<'a> {
    pub fn new(module: &'a Module) -> Self {
        let mut names = Names::default();
        let signals = module.signals.iter().map(|signal| &signal.name);
        let memories = module.memories.iter().map(|memory| &memory.name);
        for name in signals.chain(memories).chain(module.instances.iter().map(|child| &child.name))
        {
            names.claim(name);
        }
        Self { module, names, parameters: Vec::new() }
    }

    pub fn claim(&mut self, name: &str) -> String {
        self.names.claim(name)
    }

    /// The declarations of the constants named so far, in order of name and then value.
    pub fn parameters(&self) -> Vec<String> {
        let mut sorted: Vec<_> = self.parameters.iter().collect();
        sorted.sort_by_key(|(value, name)| (name.split('_').next(), value.as_constant(), name));
        let declare = |(value, name): &&(Expr, String)| {
            let kind = type_of(value.width, self.is_signed(value));
            format!("localparam {kind}{name} = {};", literal(value))
        };
        sorted.iter().map(declare).collect()
    }

    pub fn print(&mut self, expr: &Expr) -> String {
        match &expr.kind {
            ExprKind::Constant { name: Some(name), .. } => self.parameter(name, expr),
            ExprKind::Constant { .. } => literal(expr),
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
                    matches!(operand.kind, ExprKind::Unary(..) | ExprKind::Binary(..));
                symbol.to_owned() + &bracketed(is_compound || text.starts_with('-'), text)
            }
            ExprKind::Binary(op, left, right) => self.binary(*op, left, right),
        }
    }

    fn binary(&mut self, op: BinaryOp, left: &Expr, right: &Expr) -> String {
        let is_ordering = !matches!(op, BinaryOp::Equal | BinaryOp::NotEqual);
        // Verilog compares as signed exactly when both sides are signed.
        let cast = match op.compares_signed().filter(|_| is_ordering) {
            Some(true) => Some("$signed"),
            Some(false) if self.is_signed(left) && self.is_signed(right) => Some("$unsigned"),
            _ => None,
        };
        let mut operand = |expr: &Expr, is_left: bool| {
            let text = match expr.kind {
                ExprKind::Constant { value, name: None, .. }
                    if op.is_shift() && !is_left && value <= 64 =>
                {
                    value.to_string()
                }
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

    fn parameter(&mut self, name: &str, value: &Expr) -> String {
        if let Some((_, known)) = self.parameters.iter().find(|(known, _)| known == value) {
            return known.clone();
        }
        let is_taken = self.parameters.iter().any(|(_, taken)| taken == name);
        let wanted = if is_taken { format!("{name}_{}B", value.width) } else { name.into() };
        let name = self.names.claim(&wanted);
        self.parameters.push((value.clone(), name.clone()));
        name
    }
}

/// What stands between `wire` or `reg` and a name, such as `signed [7:0] `.
pub fn type_of(width: u32, is_signed: bool) -> String {
    let sign = if is_signed { "signed " } else { "" };
    if width == 1 { sign.into() } else { format!("{sign}[{}:0] ", width - 1) }
}

fn literal(constant: &Expr) -> String {
    let (value, width) = (constant.as_constant().unwrap_or_default(), constant.width);
    let number = sign_extend(value, width);
    match constant.kind {
        ExprKind::Constant { signed: true, .. } if number < 0 => {
            format!("-{width}'sd{}", number.unsigned_abs())
        }
        ExprKind::Constant { signed: true, .. } => format!("{width}'sd{value}"),
        _ if width == 1 => format!("1'b{value}"),
        _ if value >= 1 << 22 => format!("{width}'h{value:x}"),
        _ => format!("{width}'d{value}"),
    }
}

fn symbol(op: BinaryOp, operand_width: u32) -> &'static str {
    match op {
        BinaryOp::Add => "+",
        BinaryOp::Subtract => "-",
        BinaryOp::Multiply => "*",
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
        _ => false,
    }
}

fn bracketed(is_needed: bool, text: String) -> String {
    if is_needed { format!("({text})") } else { text }
}
