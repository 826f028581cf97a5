use crate::flat::{self, Logged, Netlist};
use crate::ir::{Meaning, Module, Port};
use crate::lower::{self, Purpose, Scope};
use crate::{Error, check, listing, verilog};
use rust_hdl_core::prelude::Block;
use std::collections::BTreeMap;
use std::sync::Arc;

/// A block that has been lowered and has passed every check.
#[derive(Clone, Debug)]
pub struct Design {
    /// Each kind of block once, children before their parents.
    modules: Vec<Module>,
    memories: Vec<MemorySize>,
    logged: Vec<Logged>,
    /// What it was lowered from.
    block: Arc<Scope>,
    /// Its netlist, if that has been given the signals of its listings.
    listed: Option<Arc<Netlist>>,
}

/// The size of one RAM or ROM array.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MemorySize {
    /// Where it is, below the top module.
    pub path: String,
    /// Bits in a word.
    pub width: u32,
    /// Words, always a power of two.
    pub depth: usize,
}

impl Design {
    /// Lowers `block` as the module `name`.
    ///
    /// Other modules are named after their Rust types, behind the first word of `name`: under
    /// `dino_core`, a `Painter` is `dino_painter`.
    ///
    /// # Errors
    ///
    /// Latches, combinational loops, derived clocks, undriven signals, unsynchronized clock
    /// crossings and anything with no exact meaning are refused, with the signal's path and line.
    pub fn lower(block: &dyn Block, name: &str) -> Result<Self, Error> {
        Self::lower_with_related_clocks(block, name, &[])
    }

    /// Like [`Self::lower`], but anything may cross between each pair of `related` clock inputs.
    ///
    /// # Errors
    ///
    /// As for [`Self::lower`].
    pub fn lower_with_related_clocks(
        block: &dyn Block,
        name: &str,
        related: &[(&str, &str)],
    ) -> Result<Self, Error> {
        let block = Arc::new(lower::scan(block));
        let modules = lower::modules_of(&block, name, Purpose::Circuit)?;
        let netlist = flat::flatten(&modules, false)?;
        flat::check_crossings(&netlist, related)?;
        let memories = netlist.memories.iter().map(|memory| MemorySize {
            path: memory.path.clone(),
            width: memory.width,
            depth: memory.depth,
        });
        let (memories, logged) = (memories.collect(), netlist.logged.clone());
        Ok(Self { modules, memories, logged, block, listed: None })
    }

    /// The top module's name.
    pub fn name(&self) -> &str {
        &self.top().name
    }

    /// The top module's ports, in the designer's order.
    pub fn ports(&self) -> Vec<Port> {
        let ports = self.top().signals.iter().filter_map(|signal| {
            Some(Port {
                name: signal.name.clone(),
                direction: signal.direction()?,
                width: signal.width,
                is_clock: signal.meaning == Meaning::Clock,
                doc: signal.doc.clone(),
                tags: signal.notes.tags.clone(),
            })
        });
        ports.collect()
    }

    /// Everything that `#[log(name)]` marks, a block's own before its children's.
    pub fn logged(&self) -> Vec<Logged> {
        self.logged.clone()
    }

    /// Every RAM and ROM array, once for each instance.
    pub fn memories(&self) -> &[MemorySize] {
        &self.memories
    }

    /// The Verilog-2001, by file name: a `.v` for each module, a `.mem` for each ROM, and the list
    /// of the `.v` files in `<name>.f`. They belong in one folder, where the tools are started.
    ///
    /// The same block always gives the same bytes.
    pub fn verilog(&self) -> BTreeMap<String, String> {
        verilog::files(&self.modules)
    }

    /// The design with its hierarchy dissolved, for simulators.
    pub fn flatten(&self, simplify: bool) -> Netlist {
        match &self.listed {
            Some(netlist) if simplify => Netlist::clone(netlist),
            _ => flat::flatten(&self.modules, simplify)
                .expect("it was flattened when it was lowered"),
        }
    }

    /// The same with its checks, and all that they read.
    pub fn flatten_with_checks(&self, simplify: bool) -> Netlist {
        flatten_with_checks(&self.modules, simplify)
    }

    /// The same for one of [`Self::units`], as if it were the top.
    pub fn flatten_unit(&self, unit: &check::Unit) -> Netlist {
        flatten_with_checks(&self.modules[..=unit.index], true)
    }

    /// The doc comment of the signal or the memory at `path`, if there is one there.
    pub fn comment(&self, path: &str) -> Option<&str> {
        let (mut module, mut name) = (self.top(), path);
        while let Some((child, rest)) = name.split_once('.') {
            let instance = module.instances.iter().find(|it| it.name == child)?;
            (module, name) = (&self.modules[instance.module], rest);
        }
        let signals = module.signals.iter().map(|it| (&it.name, &it.doc));
        let mut all = signals.chain(module.memories.iter().map(|it| (&it.name, &it.doc)));
        all.find(|(own, _)| own.as_str() == name).map(|(_, doc)| doc.as_str())
    }

    /// The source of every block, each before its children, and the same design with a signal for
    /// every name in that source. Only its simplified netlist has them.
    ///
    /// # Errors
    ///
    /// If those signals make its logic too deep.
    pub fn with_listings(&self) -> Result<(Self, Vec<listing::Block>), Error> {
        let probed = lower::modules_of(&self.block, self.name(), Purpose::Listing)?;
        let (blocks, netlist) = listing::of_design(&self.modules, &probed)?;
        Ok((Self { listed: Some(netlist.into()), ..self.clone() }, blocks))
    }

    /// Where each block is whose Rust type has this name.
    pub fn paths_of_kind(&self, kind: &str) -> Vec<String> {
        let mut places = listing::places(&self.modules);
        places.retain(|(_, index)| self.modules[*index].kind == kind);
        places.into_iter().map(|(path, _)| path).collect()
    }

    /// Each distinct module, and what there is to prove of it.
    pub fn units(&self) -> Vec<check::Unit> {
        check::units(&self.modules)
    }

    fn top(&self) -> &Module {
        &self.modules[self.modules.len() - 1]
    }
}

fn flatten_with_checks(modules: &[Module], simplify: bool) -> Netlist {
    let modules: Vec<Module> = modules.iter().map(Module::with_checks).collect();
    flat::flatten(&modules, simplify).expect("nothing reads a check, so none is in a loop")
}
