//! Takes bits out of any value, though Verilog-2001 can take them only out of a named signal.

use super::body::Body;
use super::shape::Shape;
use crate::ir::{BinaryOp, Expr, ExprKind, SignalId, Statement, UnaryOp, mask, sign_extend};

impl Body<'_> {
    /// `width` bits of `value` from bit `low` up. Bits past its end are 0.
    pub fn slice(&mut self, value: Expr, low: u32, width: u32) -> Expr {
        use BinaryOp::{Add, And, Multiply, Or, ShiftLeft, ShiftRight, Subtract, Xor};
        if low >= value.width {
            return Expr::constant(0, width);
        } else if low + width > value.width {
            let available = value.width - low;
            return self.slice(value, low, available).zero_extended(width);
        } else if width == value.width {
            return value;
        }
        let kind = match value.kind {
            ExprKind::Constant { value, name, .. } => {
                let part = (value >> low) & mask(width);
                let name = name.filter(|_| low == 0 && part == value);
                ExprKind::Constant { value: part, signed: false, name }
            }
            ExprKind::Bits { signal, low: base } => ExprKind::Bits { signal, low: base + low },
            ExprKind::Repeat(bit) => ExprKind::Repeat(bit),
            ExprKind::Concat(parts) => return self.slice_of_parts(parts, low, width),
            ExprKind::Unary(op, a) if op == UnaryOp::Not || low == 0 => {
                return Expr::unary(op, self.slice(*a, low, width));
            }
            // No low bit of a sum or a product depends on a higher bit of its operands.
            ExprKind::Binary(op, a, b)
                if matches!((op, low), (And | Or | Xor, _) | (Add | Subtract | Multiply, 0)) =>
            {
                return Expr::binary(op, self.slice(*a, low, width), self.slice(*b, low, width));
            }
            ExprKind::Binary(ShiftLeft, a, b) if low == 0 => {
                return Expr::binary(ShiftLeft, self.slice(*a, 0, width), *b);
            }
            ExprKind::Binary(ShiftRight, a, b) if b.as_constant().is_some() => {
                let distance = b.as_constant().map_or(0, |distance| distance.min(64) as u32);
                return self.slice(*a, low + distance, width);
            }
            kind => {
                let named = self.named(Expr { width: value.width, kind });
                return self.slice(named, low, width);
            }
        };
        Expr { width, kind }
    }

    /// `value` at `width` bits, read as two's complement.
    pub fn resize_signed(&mut self, value: Expr, width: u32) -> Expr {
        if width <= value.width {
            return self.slice(value, 0, width);
        }
        let value = match value.kind {
            ExprKind::Constant { value: bits, name, .. } => {
                let value = sign_extend(bits, value.width) as u64 & mask(width);
                return Expr { width, kind: ExprKind::Constant { value, signed: true, name } };
            }
            ExprKind::Unary(..) | ExprKind::Binary(..) => self.named(value),
            _ => value,
        };
        let sign = self.slice(value.clone(), value.width - 1, 1);
        let signs = Expr { width: width - value.width, kind: ExprKind::Repeat(sign.into()) };
        Expr::concat([value, signs])
    }

    fn slice_of_parts(&mut self, parts: Vec<Expr>, low: u32, width: u32) -> Expr {
        let mut kept = Vec::new();
        let mut start = 0;
        for part in parts {
            let end = start + part.width;
            let (from, to) = (start.max(low), end.min(low + width));
            if from < to {
                kept.push(self.slice(part, from - start, to - from));
            }
            start = end;
        }
        Expr::concat(kept)
    }

    fn named(&mut self, value: Expr) -> Expr {
        let value = self.detached(value);
        let name = self.name_for(&value);
        let drive = |wires: &[SignalId]| vec![Statement::Assign(wires[0], value.clone())];
        self.helper(&name, &Shape::unsigned(value.width), drive)
    }

    /// Such as `flags_from_index` for `flags >> index`, or `sum_full` for a part of `sum`'s value.
    fn name_for(&self, value: &Expr) -> String {
        let name = |id: SignalId| &self.declared.signal(id).name;
        if let ExprKind::Binary(BinaryOp::ShiftRight, word, distance) = &value.kind
            && let ExprKind::Bits { signal: word, .. } = word.kind
            && let ExprKind::Bits { signal: distance, .. } = distance.kind
        {
            return format!("{}_from_{}", name(word), name(distance));
        }
        self.targets.first().map_or("tested".into(), |&target| format!("{}_full", name(target)))
    }
}
