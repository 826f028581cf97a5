//! Writes constants as the designer did: by name, with their comments, and in their base.

use super::text::Text;
use crate::ir::Names;
use crate::ir::{
    BinaryOp, Expr, ExprKind, Module, Spelling, Statement, UnaryOp, mask, sign_extend,
};
use std::ops::Range;

/// The named constants of one module.
///
/// A name is declared once, at the widest of its uses, and narrower uses take its low bits.
#[derive(Default)]
pub struct Constants(Vec<Declared>);

struct Declared {
    wanted_name: String,
    name: String,
    doc: String,
    widest: Expr,
}

impl Constants {
    /// A use of a constant. It is right only once every use has been seen.
    pub fn print(&mut self, constant: &Expr, names: &mut Names) -> String {
        let ExprKind::Constant { value, signed, spelling: Some(Spelling::Name { name, doc, .. }) } =
            &constant.kind
        else {
            return literal(constant);
        };
        let agrees = |known: &Declared| {
            let shared_bits = mask(known.widest.width.min(constant.width));
            known.wanted_name == *name && (known.widest.evaluate(0) ^ value) & shared_bits == 0
        };
        let position = self.0.iter().position(agrees).unwrap_or_else(|| {
            let (wanted_name, doc, widest) = (name.clone(), doc.clone(), constant.clone());
            self.0.push(Declared { name: names.claim(name), wanted_name, doc, widest });
            self.0.len() - 1
        });
        let Declared { name, widest, .. } = &mut self.0[position];
        if constant.width > widest.width {
            *widest = constant.clone();
        }
        let (bits, are_signed) = match constant.width {
            width if width == widest.width => (name.clone(), is_signed(widest)),
            1 => (format!("{name}[0]"), false),
            width => (format!("{name}[{}:0]", width - 1), false),
        };
        match (*signed, are_signed) {
            (true, false) => format!("$signed({bits})"),
            (false, true) => format!("$unsigned({bits})"),
            _ => bits,
        }
    }

    /// Each name, and its value.
    pub fn values(&self) -> Vec<(String, Expr)> {
        self.0.iter().map(|it| (it.name.clone(), it.widest.clone())).collect()
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Declares these of them, in order of their names' first words and then of value.
    pub fn declare(&self, which: Range<usize>, out: &mut Text) {
        let mut sorted: Vec<&Declared> = self.0[which].iter().collect();
        sorted.sort_by_key(|it| (it.name.split('_').next(), it.widest.as_constant(), &it.name));
        for Declared { name, doc, widest, .. } in sorted {
            out.comment(doc);
            let kind = type_of(widest.width, is_signed(widest));
            out.line(format!("localparam {kind}{name} = {};", literal(widest)));
        }
    }
}

pub fn is_signed(constant: &Expr) -> bool {
    matches!(constant.kind, ExprKind::Constant { signed: true, .. })
}

/// What stands between `wire` or `reg` and a name, such as `signed [7:0] `.
pub fn type_of(width: u32, is_signed: bool) -> String {
    let sign = if is_signed { "signed " } else { "" };
    if width == 1 { sign.into() } else { format!("{sign}[{}:0] ", width - 1) }
}

fn literal(constant: &Expr) -> String {
    let ExprKind::Constant { value, signed, spelling } = &constant.kind else { return "".into() };
    let (width, number) = (constant.width as usize, sign_extend(*value, constant.width));
    let radix = match spelling {
        Some(Spelling::Digits(radix) | Spelling::Name { radix, .. }) => *radix,
        _ => 10,
    };
    match radix {
        _ if *signed && number < 0 => format!("-{width}'sd{}", number.unsigned_abs()),
        _ if *signed => format!("{width}'sd{value}"),
        _ if radix == 2 || width == 1 => format!("{width}'b{value:0width$b}"),
        _ if radix == 16 || *value >= 1 << 22 => {
            format!("{width}'h{value:0digits$x}", digits = width.div_ceil(4))
        }
        _ => format!("{width}'d{value}"),
    }
}

/// Turns each constant that was written as a formula, such as `TICKS - 1`, back into one.
pub fn spell_out_formulas(module: &mut Module) {
    let mut spell_out = |leaf: &mut Expr| {
        if let ExprKind::Constant { value, signed, spelling: Some(it @ Spelling::Formula(..)) } =
            &leaf.kind
            && let Some(formula) = term(0, it, leaf.width, *signed)
            && formula.evaluate(0) == *value
        {
            *leaf = formula;
        }
    };
    for statement in &mut module.body {
        statement.for_each(&mut |it| match it {
            Statement::Assign(_, value) | Statement::If(value, ..) => {
                value.for_each_leaf(&mut spell_out)
            }
            Statement::Case(_) | Statement::Comment(_) => {}
        });
    }
}

/// A part of a formula, if each of its numbers fits in `width` bits.
fn term(number: i128, spelling: &Spelling, width: u32, signed: bool) -> Option<Expr> {
    let Spelling::Formula(symbol, terms) = spelling else {
        let value = number as u64 & mask(width);
        let kept = if signed { sign_extend(value, width).into() } else { i128::from(value) };
        let kind = ExprKind::Constant { value, signed, spelling: Some(spelling.clone()) };
        return (kept == number).then_some(Expr { width, kind });
    };
    let mut terms = terms.iter().map(|(number, spelling)| term(*number, spelling, width, signed));
    let first = terms.next()??;
    let op = match *symbol {
        "+" => BinaryOp::Add,
        "-" => BinaryOp::Subtract,
        _ => BinaryOp::Multiply,
    };
    Some(match terms.next() {
        Some(second) => Expr::binary(op, first, second?),
        None if *symbol == "~" => Expr::unary(UnaryOp::Not, first),
        None => Expr::unary(UnaryOp::Negate, first),
    })
}
