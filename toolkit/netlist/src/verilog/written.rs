//! A design as its Verilog has it, where every wire and every constant has a name.

use super::constants::is_signed;
use super::{Files, module};
use crate::ir::{Expr, Kind, Meaning, Module, Notes, Signal, Statement};
use std::collections::BTreeMap;

pub struct Written {
    /// Each has a `Wire` for every wire and every constant that its text names.
    pub modules: Vec<Module>,
    /// The name of each in the Verilog. Several may share one.
    pub names: Vec<String>,
    /// By file name.
    pub texts: BTreeMap<String, String>,
}

pub fn as_written(originals: &[Module]) -> Written {
    let Files { mut modules, pieces, usages, texts } = Files::of(originals);
    for (index, module) in modules.iter_mut().enumerate() {
        let (_, mut constants) = module::write(module, "", &pieces[index], originals, &usages);
        // The rest of its parameters are widths.
        for (name, value) in &usages[index].parameters {
            if let Ok(width) = value.parse()
                && constants.iter().all(|(known, _)| known != name)
            {
                constants.push((name.clone(), Expr::constant(width, 16)));
            }
        }
        for (name, value) in constants {
            add_constant(module, name, value);
        }
        for signal in &mut module.signals {
            if matches!(signal.kind, Kind::Helper | Kind::ToChild | Kind::FromChild) {
                signal.kind = Kind::Wire;
            }
        }
    }
    let names = usages.into_iter().map(|usage| usage.name).collect();
    Written { modules, names, texts: texts.into_iter().collect() }
}

fn add_constant(module: &mut Module, name: String, value: Expr) {
    let meaning = if is_signed(&value) { Meaning::Signed } else { Meaning::Unsigned };
    let (width, notes) = (value.width, Notes { rust_name: name.clone(), ..Notes::default() });
    module.body.push(Statement::Assign(module.signals.len(), value));
    module.signals.push(Signal {
        name,
        width,
        meaning,
        kind: Kind::Wire,
        doc: String::new(),
        notes,
    });
}
