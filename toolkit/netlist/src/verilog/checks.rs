//! Writes a module's checks, for formal tools and for simulators.

use super::text::Text;
use crate::check::{Claim, alone_macro};
use crate::ir::Module;

pub fn write(module: &Module, out: &mut Text) {
    let checks =
        || module.signals.iter().filter_map(|it| Some((&it.name, it.notes.check.as_ref()?)));
    out.gap();
    out.line("`ifdef FORMAL");
    out.open("always @* begin");
    for (wire, check) in checks() {
        let statement = |keyword: &str| format!("{}: {keyword} (!{wire});", check.label);
        match check.claim {
            Claim::Cover => out.line(format!("{}: cover ({wire});", check.label)),
            Claim::Assert => out.line(statement("assert")),
            Claim::Assume => {
                out.line(format!("`ifdef {}", alone_macro(module)));
                out.line(statement("assume"));
                out.line("`else");
                out.line(statement("assert"));
                out.line("`endif");
            }
        }
    }
    out.close("end");
    out.line("`else");
    let edges: Vec<String> =
        module.clocks().map(|id| format!("posedge {}", module.signals[id].name)).collect();
    out.open(format!(
        "always @({}) begin",
        if edges.is_empty() { "*".into() } else { edges.join(" or ") }
    ));
    for (wire, check) in checks().filter(|(_, check)| check.claim != Claim::Cover) {
        out.line(format!("if ({wire}) $display(\"%m: broken: {}\");", quoted(check.message)));
    }
    out.close("end");
    out.line("`endif");
}

/// A message as it must stand between a `$display`'s quotes.
fn quoted(message: &str) -> String {
    let letter = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        '%' => "%%".into(),
        '`' => "'".into(),
        ' '..='~' => letter.into(),
        _ => "?".into(),
    };
    message.chars().map(letter).collect()
}
