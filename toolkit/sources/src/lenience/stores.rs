//! In `ram[a][7:4] <= x + y`, Yosys would not widen the sum to the part, as the standard does. A signed
//! zero of that width makes it, and changes nothing else.

use super::{Change, Source, span, spelled};
use crate::scan::{Token, outside_brackets, past_brackets};

/// In a statement with one of these, `[a][7:4]` is no store.
const NO_STORES: [&str; 6] = ["reg", "wire", "logic", "localparam", "parameter", "assign"];

pub fn widen(source: &Source) -> Vec<Change> {
    let (mut changes, mut start) = (Vec::new(), 0);
    for end in outside_brackets(&source.tokens).filter(|&at| source.word(at) == ";") {
        changes.extend(widened(&source.tokens[start..end]).into_iter().flatten());
        start = end + 1;
    }
    changes
}

fn widened(statement: &[Token]) -> Option<[Change; 2]> {
    let equals = outside_brackets(statement).find(|&at| statement[at].1 == "=")?;
    let ([target @ .., (_, "]")] | [target @ .., (_, "]"), (_, "<")]) = &statement[..equals] else {
        return None;
    };
    let open = target.iter().rposition(|token| token.1 == "[")?;
    let [high, low] = Vec::from_iter(target[open + 1..].split(|token| token.1 == ":"))[..] else {
        return None;
    };
    if target[..open].last()?.1 != "]"
        || ["+", "-"].contains(&high.last()?.1)
        || statement.iter().any(|token| NO_STORES.contains(&token.1))
    {
        return None;
    }
    let value = match &statement[equals + 1..] {
        [(_, "#"), _, (_, "."), _, value @ ..] => value,
        [(_, "#"), delayed @ ..] => &delayed[past_brackets(delayed, 0)..],
        value => value,
    };
    let (high, low, start, end) = (spelled(high), spelled(low), value.first()?.0, span(value).end);
    let width = format!("(({high}) > ({low}) ? ({high}) - ({low}) : ({low}) - ({high})) + 1");
    Some([(start..start, "(".into()), (end..end, format!(") | $signed({{{width}{{1'b0}}}})"))])
}
