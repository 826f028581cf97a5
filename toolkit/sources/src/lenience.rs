//! Spells out, for the simulators, what vendors' tools let pass and Yosys or Verilator does not.

use crate::scan::tokens;
use dino_video::Verilog;
use std::collections::HashMap;
use std::ops::Range;

const DIRECTIONS: [&str; 3] = ["input", "output", "inout"];

type Change = (Range<usize>, String);

/// Gives a name to each instance that has none, and drops a comma after the last port, and a size of 0. The meaning and
/// the lines stay as they were, and a project for a board gets the user's own text.
pub fn add_copies(verilog: &mut Verilog) {
    for name in verilog.sources.iter().chain(&verilog.included) {
        let (mut text, all) = (verilog.files[name].clone(), tokens(&verilog.files[name]));
        let word = |index: usize| all.get(index).map_or("", |token| token.1);
        let mut changes = Vec::new();
        for (index, &(offset, own)) in all.iter().enumerate().skip(1) {
            let is_module = || {
                verilog.modules.contains_key(own)
                    || verilog.parts.iter().any(|(part, _)| part == own)
            };
            if [";", "end", "begin"].contains(&word(index - 1))
                && ["(", "#"].contains(&word(index + 1))
                && is_module()
            {
                let after =
                    if word(index + 1) == "#" { past_brackets(&all, index + 2) } else { index + 1 };
                if word(after) == "(" {
                    changes.push((all[after].0..all[after].0, format!(" unnamed_{own}_{index}")));
                }
            } else if own == "," && word(index - 1) == ")" && word(index + 1) == ")" {
                changes.push((offset..offset + 1, String::new()));
            } else if own == "function" && !["automatic", "static"].contains(&word(index + 1)) {
                // Otherwise slang joins the arguments of two calls. No synthesizer does.
                changes.push((offset..offset + own.len(), "function automatic".into()));
            } else if word(index - 1) == "module" {
                changes.extend(in_header(&all[index..]));
                changes.extend(directions_first(&all[index..]));
            } else if own == "0" && word(index + 1) == "'" {
                changes.push((offset..offset + 1, String::new()));
            }
        }
        changes.extend(all.split_inclusive(|token| token.1 == ";").flat_map(widened_store));
        changes.sort_by_key(|(span, _)| std::cmp::Reverse(span.start));
        if !changes.is_empty() {
            changes.into_iter().for_each(|(span, new)| text.replace_range(span, &new));
            verilog.models.insert(name.clone(), text);
        }
    }
}

/// In `output reg a = 0, b = 0`, Yosys needs the declaration again before `b`.
fn in_header(module: &[(usize, &str)]) -> Vec<Change> {
    let header = module.split(|token| token.1 == ";").next().unwrap_or_default();
    let (mut changes, mut declaration) = (Vec::new(), Vec::new());
    for (index, three) in header.windows(3).enumerate() {
        let [(offset, first), (_, second), (_, third)] = [three[0], three[1], three[2]];
        if DIRECTIONS.contains(&first) {
            let words = header[index..].iter().map(|token| token.1);
            declaration = words.take_while(|word| !["=", ","].contains(word)).collect();
            declaration.pop();
        } else if first == "," && third == "=" && !declaration.is_empty() {
            changes.push((offset + 1..offset + 1, format!(" {} ", spelled(&declaration))));
        } else if second == "," && third == ")" && first != ")" {
            changes.push((three[1].0..three[1].0 + 1, String::new()));
        }
    }
    changes
}

/// Yosys needs `output q;` before `reg q;`, so the two words change places.
fn directions_first(module: &[(usize, &str)]) -> Vec<Change> {
    let body = module.split(|token| token.1 == "endmodule").next().unwrap_or_default();
    let (mut changes, mut registers) = (Vec::new(), HashMap::new());
    for statement in body.split(|token| token.1 == ";") {
        let rest = || Vec::from_iter(statement[1..].iter().map(|token| token.1));
        match statement.first() {
            Some(&(offset, "reg")) => drop(registers.insert(rest(), offset)),
            Some(&(offset, "output")) if let Some(earlier) = registers.remove(&rest()) => {
                changes.push((earlier..earlier + "reg".len(), "output".into()));
                changes.push((offset..offset + "output".len(), "reg".into()));
            }
            _ => {}
        }
    }
    changes
}

/// In `ram[a][7:4] <= x + y`, Yosys would not widen the sum to the part, as the standard does. A signed
/// zero of that width makes it, and changes nothing else.
fn widened_store(statement: &[(usize, &str)]) -> Vec<Change> {
    let words = Vec::from_iter(statement.iter().map(|token| token.1));
    let mut depth = 0;
    let is_the_assignment = |word: &&str| {
        depth +=
            i32::from(["(", "[", "{"].contains(word)) - i32::from([")", "]", "}"].contains(word));
        depth == 0 && *word == "="
    };
    let Some(equals) = words.iter().position(is_the_assignment) else { return Vec::new() };
    let target = words[..equals].strip_suffix(&["<"]).unwrap_or(&words[..equals]);
    let Some(open) = target.iter().rposition(|word| *word == "[") else { return Vec::new() };
    let range = Vec::from_iter(target[open + 1..].split(|word| [":", "]"].contains(word)));
    let ([high, low, []], [_, first, .., ";"]) = (&range[..], &words[equals..]) else {
        return Vec::new();
    };
    let is_declared =
        words.iter().any(|word| ["reg", "wire", "logic", "localparam", "parameter"].contains(word));
    let is_a_part =
        target[..open].ends_with(&["]"]) && !high.ends_with(&["+"]) && !high.ends_with(&["-"]);
    if !is_a_part || is_declared || *first == "#" || words.contains(&"assign") {
        return Vec::new();
    }
    let (high, low) = (spelled(high), spelled(low));
    let width = format!("(({high}) > ({low}) ? ({high}) - ({low}) : ({low}) - ({high})) + 1");
    let (start, end) = (statement[equals + 1].0, statement[words.len() - 1].0);
    vec![(start..start, "(".into()), (end..end, format!(") | $signed({{{width}{{1'b0}}}})"))]
}

/// Only words need a space between them, and `>>` must have none.
fn spelled(tokens: &[&str]) -> String {
    let is_word = |token: &str| token.ends_with(|it: char| it.is_alphanumeric() || it == '_');
    tokens.iter().flat_map(|&token| [token, if is_word(token) { " " } else { "" }]).collect()
}

/// The token after the bracket that closes the one at `start`.
fn past_brackets(all: &[(usize, &str)], start: usize) -> usize {
    let mut depth = 0;
    for (index, (_, word)) in all.iter().enumerate().skip(start) {
        depth += i32::from(*word == "(") - i32::from(*word == ")");
        if depth <= 0 {
            return index + 1;
        }
    }
    all.len()
}
