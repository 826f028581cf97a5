//! From blocks to modules, with Rust's meaning.
//!
//! [`scan`] copies the block tree. Then, children first, [`declare`] makes a module's signals, its
//! logic is translated into a [`body`], [`tidy`] finishes it, and [`naming`] settles its names.
//! [`recorded`] and [`recorded_value`] translate what `#[logic]` recorded, and [`hdl_gen`] what
//! `#[hdl_gen]` did.

mod arithmetic;
mod body;
mod declare;
mod ghosts;
mod hdl_gen;
mod merge;
mod naming;
mod overwritten;
mod probes;
mod recorded;
mod recorded_check;
mod recorded_value;
mod scan;
mod slice;
mod table;
mod tidy;
mod untyped;

use crate::ir::{Module, Names};
use crate::primitives::tag::Tag;
use crate::{Error, Fault};
use heck::ToSnakeCase;
use probes::Probes;
use rust_hdl_core::prelude::Verilog;
pub use scan::{Scope, scan};

/// What a block is lowered for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Circuit,
    /// Each name in its source gets a [probe](probes).
    Listing,
}

/// Each distinct module once, children before parents, so the top comes last.
pub fn modules_of(block: &Scope, top_name: &str, purpose: Purpose) -> Result<Vec<Module>, Error> {
    if !Names::default().is_free(top_name) {
        return Err(Fault::Unsupported("is not a legal Verilog name".into()).at(top_name));
    }
    let mut modules = Vec::new();
    let top = lower(block, top_name, true, purpose, &mut modules)?.module;

    let prefix = top_name.split('_').next().unwrap_or(top_name);
    let mut names = Names::default();
    names.claim(top_name);
    for module in &mut modules {
        let own_name = module.name.strip_prefix(&format!("{prefix}_")).unwrap_or(&module.name);
        module.name = names.claim(&format!("{prefix}_{own_name}"));
    }
    modules.push(Module { name: top_name.into(), ..top });

    // Some systems take names of files that differ only in case for one.
    let mut files = Names::default();
    for module in &mut modules {
        for memory in &mut module.memories {
            let stem = format!("{}_{}", module.name, memory.name).to_lowercase();
            memory.file = files.claim(&stem) + ".mem";
        }
    }
    Ok(modules)
}

fn lower(
    scope: &Scope,
    path: &str,
    is_top: bool,
    purpose: Purpose,
    modules: &mut Vec<Module>,
) -> Result<declare::Declared, Error> {
    let logic = match &scope.hdl {
        Verilog::Combinatorial(logic) => logic.as_slice(),
        Verilog::Empty => &[],
        _ if scope.record.is_some() => &[],
        _ => {
            let remedy = "is hand-written Verilog or a bare primitive; use #[logic] in a #[block] \
                          made of Register, Ram, Rom and Synchronizer";
            return Err(Fault::Unsupported(remedy.into()).at(path));
        }
    };
    let mut declared = declare::Declared::own_signals(scope, path)?;
    for child in &scope.children {
        if let Some(tag) = Tag::read(&child.hdl) {
            declared.add_primitive(child, tag)?;
            continue;
        }
        let inner =
            lower(child, &format!("{path}.{}", child.plain_name()), false, purpose, modules);
        let inner = inner.map_err(|error| {
            if error.location.is_some() && !child.about.is_toolkit {
                return error;
            }
            // The designer's nearest line is the one that declares the child.
            error.on_line(child.facts_in_parent.get("at").map(String::as_str))
        })?;
        let known = modules.iter().position(|module| *module == inner.module);
        declared.add_instance(child, &inner, known.unwrap_or(modules.len()))?;
        if known.is_none() {
            modules.push(inner.module);
        }
    }
    let mut body = body::Body::new(&mut declared, &scope.about);
    let mut probes = (purpose == Purpose::Listing).then(Probes::default);
    match &scope.record {
        Some(record) => recorded::translate(&mut body, record, probes.as_mut())?,
        None => body.block(logic)?,
    }
    if let Some(probes) = probes {
        probes.finish(&mut body);
    }
    body.finish()?;
    tidy::finish(&mut declared, is_top)?;
    naming::name_all(&mut declared.module, is_top.then_some(path));
    let field = scope.name.split('$').next().unwrap_or_default();
    declared.module.name = scope.about.type_name.as_deref().unwrap_or(field).to_snake_case();
    declared.module.kind = declared.module.name.clone();
    if purpose == Purpose::Circuit {
        ghosts::separate(&mut declared)?;
    }
    Ok(declared)
}
