//! Chooses the units to prove, and finds the assumptions that none of them answers for.

use super::job::{self, Harness, Job, Subject};
use dino_netlist::Design;
use dino_netlist::check::{Claim, Unit};
use dino_netlist::flat::Names;
use std::path::{Path, PathBuf};

/// What is to be proved of one design.
pub struct Plan<'a> {
    design: &'a Design,
    pub folder: PathBuf,
    /// The name and text of each file of its Verilog.
    pub files: Vec<(String, String)>,
    units: Vec<Unit>,
    /// For each unit, the name of its job.
    names: Vec<String>,
    /// The units that could be proved, and those of them that are wanted.
    candidates: Vec<usize>,
    chosen: Vec<usize>,
}

/// Whether `--only` leaves in something that has this name or message.
pub fn is_wanted(only: Option<&str>, text: &str) -> bool {
    only.is_none_or(|only| text.to_lowercase().contains(&only.to_lowercase()))
}

impl<'a> Plan<'a> {
    /// Of a harness only the top is proved, and it also answers to the names of its children.
    pub fn new(design: &'a Design, is_harness: bool, out: &Path, only: Option<&str>) -> Self {
        let (units, mut taken) = (design.units(), Names::default());
        let names: Vec<String> =
            units.iter().map(|it| taken.claim(&job::wanted_name(it))).collect();
        let first = if is_harness { units.len() - 1 } else { 0 };
        let candidates: Vec<usize> =
            (first..units.len()).filter(|&index| !units[index].goals.is_empty()).collect();
        let is_chosen = |&index: &usize| {
            let unit = &units[index];
            let mut texts = vec![&*names[index]];
            texts.extend(unit.goals.iter().map(|goal| goal.check.message));
            if is_harness {
                texts.extend(unit.children.iter().map(|&child| &*names[child]));
            }
            texts.iter().any(|text| is_wanted(only, text))
        };
        let chosen = candidates.iter().copied().filter(is_chosen).collect();
        let (folder, files) = (out.join(design.name()), Vec::from_iter(design.verilog()));
        Self { design, folder, files, units, names, candidates, chosen }
    }

    fn has_claims(&self, index: usize) -> bool {
        self.units[index].goals.iter().any(|goal| goal.check.claim != Claim::Assume)
    }

    /// The name of every job that there could be.
    pub fn all_names(&self) -> impl Iterator<Item = &str> {
        self.candidates.iter().filter(|&&index| self.has_claims(index)).map(|&it| &*self.names[it])
    }

    pub fn jobs(&self) -> impl Iterator<Item = Job<'_>> {
        self.chosen.iter().filter(|&&index| self.has_claims(index)).map(|&index| Job {
            subject: Subject::Rust(self.design),
            unit: &self.units[index],
            name: self.names[index].clone(),
            folder: self.folder.clone(),
            files: &self.files,
            harness: Harness::new(&self.units[index], &self.units),
        })
    }

    /// A line for each assumption that this run does not try to prove.
    pub fn open_assumptions(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for &index in &self.chosen {
            let is_top = index == self.units.len() - 1;
            if !is_top && self.has_claims(index) {
                lines.extend(self.open_codes(index));
            }
            let mut parents = self.units.iter().filter(|unit| unit.children.contains(&index));
            let why = if is_top {
                "nothing proves this, since the block has no parent".into()
            } else if let Some(parent) = parents.find(|unit| !self.chosen.contains(&unit.index)) {
                format!("--only left out its proof, in {}", self.names[parent.index])
            } else {
                continue;
            };
            let (unit, name) = (&self.units[index], &self.names[index]);
            for goal in unit.goals_that(Claim::Assume) {
                let check = &unit.goals[goal].check;
                lines
                    .push(format!("assumed {name}: {} ({}); {why}", check.message, check.location));
            }
        }
        lines
    }

    /// A unit is proved only for its enums' real codes. Logic can make no others, but a memory can.
    fn open_codes(&self, index: usize) -> Vec<String> {
        let mut lines = Vec::new();
        for input in &self.units[index].inputs {
            let codes = input.meaning.codes().len() as u128;
            if codes == 0 || codes == 1 << input.width {
                continue;
            }
            for owner in &self.units {
                if let Some((memory, _)) = owner.stored.iter().find(|it| it.1 == input.meaning) {
                    lines.push(format!(
                        "assumed {}: `{}` is one of its enum's variants; nothing proves this, and \
                         `{memory}` in {} may give any code at power-up",
                        self.names[index], input.name, self.names[owner.index]
                    ));
                }
            }
        }
        lines
    }
}
