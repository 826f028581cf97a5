//! Writes Verilog-2001 that reads as if it were written by hand.
//!
//! Every operand has the width of its operator, and only concatenation widens, so Verilog's rules
//! for stretching operands never come into play. There are no loops, functions or vendor parts.

pub mod checks;
mod condition;
mod constants;
mod defaults;
mod expression;
mod family;
mod layout;
mod module;
mod pieces;
mod sleepers;
mod statement;
mod text;
mod written;

pub use written::as_written;

use crate::ir::Module;
use module::Usage;
use std::collections::BTreeMap;

struct Files {
    modules: Vec<Module>,
    pieces: Vec<Vec<pieces::Piece>>,
    usages: Vec<Usage>,
    /// The name and text of each `.v` file, children before parents.
    texts: Vec<(String, String)>,
}

/// How to make an instance of each module.
pub fn usages(modules: &[Module]) -> Vec<Usage> {
    Files::of(modules).usages
}

pub fn files(modules: &[Module]) -> BTreeMap<String, String> {
    let (written, top) = (Files::of(modules), modules.len() - 1);
    let list: String = written.texts.iter().map(|(name, _)| format!("{name}\n")).collect();
    let mut files: BTreeMap<String, String> = written.texts.into_iter().collect();
    files.insert(format!("{}.f", modules[top].name), list);
    for module in modules {
        for memory in &module.memories {
            let Some(contents) = &memory.contents else { continue };
            // In binary, a word has exactly its width. Quartus warns of each one that has more.
            let digits = memory.width as usize;
            let lines = contents.iter().map(|word| format!("{word:0digits$b}\n"));
            files.insert(memory.file.clone(), lines.collect());
        }
    }
    files
}

impl Files {
    fn of(originals: &[Module]) -> Self {
        let mut modules = originals.to_vec();
        modules.iter_mut().for_each(sleepers::rewrite);
        modules.iter_mut().for_each(defaults::hoist);
        let pieces = pieces::arrange(&mut modules);
        modules.iter_mut().for_each(constants::spell_out_formulas);
        let usages = vec![Usage::default(); modules.len()];
        let mut files = Self { modules, pieces, usages, texts: Vec::new() };
        files.add(originals.len() - 1, originals);
        files
    }

    /// Writes this module and the others of its kind, after their children.
    fn add(&mut self, index: usize, modules: &[Module]) {
        if !self.usages[index].name.is_empty() {
            return;
        }
        let is_kin = |other: &usize| {
            let may_merge = |it: usize| it + 1 < modules.len() && modules[it].memories.is_empty();
            *other == index
                || may_merge(index)
                    && may_merge(*other)
                    && modules[*other].kind == modules[index].kind
        };
        let mut kin: Vec<usize> = (0..modules.len()).filter(is_kin).collect();
        kin.iter().for_each(|&it| self.usages[it].name = modules[it].name.clone());
        kin.iter()
            .flat_map(|&it| &modules[it].instances)
            .for_each(|child| self.add(child.module, modules));

        let name = &modules[kin[0]].name;
        let write = |it: usize, name: &str| {
            module::write(&self.modules[it], name, &self.pieces[it], modules, &self.usages).0
        };
        let is_nested =
            kin.iter().flat_map(|&it| &modules[it].instances).any(|it| kin.contains(&it.module));
        let texts: Vec<String> = kin.iter().map(|&it| write(it, name)).collect();
        let family = if is_nested { None } else { family::merge(&texts) };
        let Some(family) = family else {
            let own = kin
                .drain(..)
                .map(|it| (format!("{}.v", modules[it].name), write(it, &modules[it].name)));
            return self.texts.extend(own.collect::<Vec<_>>());
        };
        self.texts.push((format!("{name}.v"), family.text));
        for (member, &it) in kin.iter().enumerate() {
            let parameters =
                family.parameters.iter().map(|(name, each)| (name.clone(), each[member].clone()));
            self.usages[it] = Usage { name: name.clone(), parameters: parameters.collect() };
        }
    }
}
