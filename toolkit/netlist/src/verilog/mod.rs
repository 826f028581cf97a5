//! Writes Verilog-2001 that reads as if it were written by hand.
//!
//! Every operand has the width of its operator, and only concatenation widens, so Verilog's rules
//! for stretching operands never come into play. There are no loops, functions or vendor parts.

mod condition;
mod expression;
mod layout;
mod module;
mod statement;
mod text;

use crate::ir::{Memory, Module};
use std::collections::BTreeMap;

pub fn files(modules: &[Module]) -> BTreeMap<String, String> {
    let mut files = BTreeMap::new();
    let mut list = String::new();
    for module in modules {
        let file_name = format!("{}.v", module.name);
        list += &format!("{file_name}\n");
        files.insert(file_name, module::write(module, modules));
        for memory in &module.memories {
            let Some(contents) = &memory.contents else { continue };
            let digits = memory.width.div_ceil(4) as usize;
            let lines = contents.iter().map(|word| format!("{word:0digits$x}\n"));
            files.insert(contents_file(module, memory), lines.collect());
        }
    }
    files.extend(modules.last().map(|top| (format!("{}.f", top.name), list)));
    files
}

fn contents_file(module: &Module, memory: &Memory) -> String {
    format!("{}_{}.mem", module.name, memory.name)
}
