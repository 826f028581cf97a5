//! Spells out, for the simulators, two things that vendors' tools let pass and the standard does not.

use crate::scan::tokens;
use dino_video::Verilog;

/// Gives a name to each instance that has none, and drops a comma after an instance's last port. The
/// meaning and the lines stay as they were, and a project for a board gets the user's own text.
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
            }
        }
        changes.sort_by_key(|(span, _)| std::cmp::Reverse(span.start));
        if !changes.is_empty() {
            changes.into_iter().for_each(|(span, new)| text.replace_range(span, &new));
            verilog.models.insert(name.clone(), text);
        }
    }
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
