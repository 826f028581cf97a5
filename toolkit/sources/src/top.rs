//! Finds the module that makes video, when nothing names it.

use crate::listing::Listing;
use crate::scan::Declared;
use dino_files::InputError;
use dino_video::names::{COLOURS, PACKED_COLOURS, SYNCS, rank};
use std::collections::BTreeSet;

const MOST_NAMES_SHOWN: usize = 12;

pub fn find(listing: &Listing) -> Result<String, InputError> {
    if let Some(top) = listing.project.as_ref().and_then(|project| project.top.clone()) {
        return Ok(top);
    }
    let mut candidates = candidates(listing);
    let is_listed =
        |name: &&str| listing.files.iter().any(|it| !it.rank.2 && it.scan.module(name).is_some());
    if candidates.iter().any(is_listed) {
        candidates.retain(is_listed);
    }
    match &candidates[..] {
        [only] => Ok(only.to_string()),
        [] => Err(missing(listing, None)),
        several => {
            let why = format!(
                "several modules here make video; use --top with one of {}",
                listed(several)
            );
            Err(InputError::new(why).in_file(&listing.folders[0]))
        }
    }
}

/// The error for a folder that lacks this top module, or any.
pub fn missing(listing: &Listing, top: Option<&str>) -> InputError {
    if let Some(vhdl) = listing.vhdl_with(top) {
        return in_vhdl(top.unwrap_or("TOP")).in_file(vhdl);
    }
    let mut names = candidates(listing);
    if names.is_empty() {
        names = modules(listing).iter().map(|module| &*module.name).collect();
    }
    let remedy = if names.is_empty() {
        "give a folder of Verilog".into()
    } else {
        format!("use --top with one of {}", listed(&names))
    };
    let is_schematic =
        |top: &str| listing.files.iter().any(|file| file.path.ends_with(format!("{top}.bdf")));
    let why = match top {
        Some(top) if is_schematic(top) => format!(
            "{top} is a schematic; have Quartus make Verilog of it (File, Create/Update), or"
        ),
        Some(top) => {
            format!("there is no {}.v here, and no other file has that module;", top.escape_debug())
        }
        None => "no module here has ports with the usual names for video;".into(),
    };
    InputError::new(format!("{why} {remedy}")).in_file(&listing.folders[0])
}

pub fn in_vhdl(entity: &str) -> InputError {
    InputError::new(format!(
        "this is VHDL, which dino does not read; convert it with \
         `ghdl --synth -fsynopsys -fexplicit --out=verilog *.vhd -e {entity} > {entity}.v`"
    ))
}

fn listed(names: &[&str]) -> String {
    names[..names.len().min(MOST_NAMES_SHOWN)].join(", ")
}

/// All but the testbenches, which have no ports, and what dino wrote.
fn modules(listing: &Listing) -> Vec<&Declared> {
    let all = listing.files.iter().filter(|file| !file.rank.0).flat_map(|file| &file.scan.modules);
    all.filter(|module| module.header.len() > 3 && !module.is_package).collect()
}

/// The modules that nothing else has an instance of, and that look most like a video design.
fn candidates(listing: &Listing) -> Vec<&str> {
    let modules = modules(listing);
    let has = |module: &Declared, table: &str| {
        module.header.iter().any(|word| rank(table, word).is_some())
    };
    let mut with_syncs = BTreeSet::new();
    loop {
        let makes_syncs = |module: &&&Declared| {
            SYNCS.iter().all(|table| has(module, table))
                || module.uses.iter().any(|used| with_syncs.contains(&**used))
        };
        let found =
            BTreeSet::from_iter(modules.iter().filter(makes_syncs).map(|module| &*module.name));
        if found.len() == with_syncs.len() {
            break;
        }
        with_syncs = found;
    }
    let score = |module: &Declared| {
        let is_used = modules
            .iter()
            .any(|other| other.name != module.name && other.uses.contains(&module.name));
        let has_colours =
            has(module, PACKED_COLOURS) || COLOURS.iter().all(|table| has(module, table));
        match (is_used, with_syncs.contains(&*module.name)) {
            _ if module.name.starts_with("tt_um_") => 3,
            (false, true) => 1 + u8::from(has_colours),
            _ => 0,
        }
    };
    let best = modules.iter().map(|module| score(module)).max().unwrap_or(0).max(1);
    let names = modules.iter().filter(|module| score(module) == best).map(|module| &*module.name);
    BTreeSet::from_iter(names).into_iter().collect()
}
