//! Takes the constant that most arms of a `case` give a wire, and assigns it once, ahead of them.

use crate::ir::{Case, Expr, Module, Signal, SignalId, Statement};

/// In a smaller table, every row reads better whole.
const LEAST_ARMS: usize = 6;

pub fn hoist(module: &mut Module) {
    for mut statement in std::mem::take(&mut module.body) {
        if let Statement::Case(case) = &mut statement {
            let comments =
                module.body.iter().rev().take_while(|it| matches!(it, Statement::Comment(_)));
            let above = module.body.len() - comments.count();
            module.body.splice(above..above, take_defaults(case, &module.signals));
        }
        module.body.push(statement);
    }
}

fn take_defaults(case: &mut Case, signals: &[Signal]) -> Vec<Statement> {
    let mut arms: Vec<_> =
        case.arms.iter_mut().map(|(_, arm)| arm).chain([&mut case.default]).collect();
    let Some(rows) = arms.iter().map(|arm| as_row(arm, signals)).collect::<Option<Vec<_>>>() else {
        return Vec::new();
    };
    let has_same_wires =
        |row: &Vec<(SignalId, Expr)>| row.iter().map(|it| it.0).eq(rows[0].iter().map(|it| it.0));
    if rows.len() < LEAST_ARMS || !rows.iter().all(has_same_wires) {
        return Vec::new();
    }
    let is_usual = |cell: &&(SignalId, Expr)| {
        cell.1.as_constant().is_some()
            && 2 * rows.iter().filter(|row| row.contains(cell)).count() > rows.len()
    };
    let usual =
        (0..rows[0].len()).filter_map(|column| rows.iter().map(|row| &row[column]).find(is_usual));
    let defaults: Vec<Statement> =
        usual.map(|(wire, value)| Statement::Assign(*wire, value.clone())).collect();
    arms.iter_mut().for_each(|arm| arm.retain(|it| !defaults.contains(it)));
    defaults
}

/// An arm that does nothing but give some wires one value each, which none of them reads.
fn as_row(arm: &[Statement], signals: &[Signal]) -> Option<Vec<(SignalId, Expr)>> {
    let mut row: Vec<(SignalId, Expr)> = Vec::new();
    for statement in arm {
        let Statement::Assign(wire, value) = statement else { return None };
        let mut is_plain = signals[*wire].is_combinational() && row.iter().all(|it| it.0 != *wire);
        value.for_each_read(&mut |read, _| is_plain &= read != *wire);
        row.push(is_plain.then(|| (*wire, value.clone()))?);
    }
    Some(row)
}
