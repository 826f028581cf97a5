//! In `ram[a][7:4] <= x + y`, Yosys would not widen the sum to the part, as the standard does. A signed
//! zero of that width makes it, and changes nothing else.

use super::{Change, Source, assignments, span, spelled};
use crate::scan::{Token, past_brackets};

pub fn widen(source: &Source) -> Vec<Change> {
    assignments(&source.tokens).filter_map(widened).flatten().collect()
}

fn widened([target, value]: [&[Token]; 2]) -> Option<[Change; 2]> {
    let [target @ .., (_, "]")] = target else { return None };
    let open = target.iter().rposition(|token| token.1 == "[")?;
    let [high, low] = Vec::from_iter(target[open + 1..].split(|token| token.1 == ":"))[..] else {
        return None;
    };
    if target[..open].last()?.1 != "]" || ["+", "-"].contains(&high.last()?.1) {
        return None;
    }
    let value = match value {
        [(_, "#"), _, (_, "."), _, value @ ..] => value,
        [(_, "#"), delayed @ ..] => &delayed[past_brackets(delayed, 0)..],
        value => value,
    };
    let (high, low, start, end) = (spelled(high), spelled(low), value.first()?.0, span(value).end);
    let width = format!("(({high}) > ({low}) ? ({high}) - ({low}) : ({low}) - ({high})) + 1");
    Some([(start..start, "(".into()), (end..end, format!(") | $signed({{{width}{{1'b0}}}})"))])
}
