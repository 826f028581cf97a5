//! A user's Verilog as one unit: its top module, with every assertion in it.

use dino_files::InputError;
use dino_netlist::check::{Claim, Goal, Input, Unit};
use dino_netlist::flat::{FALLING, Meaning, NamedSignal, Netlist};
use dino_video::Verilog;

/// Gives each check a wire, and each clock an input that is high at the steps which end with its edge.
pub fn unit_of(verilog: &Verilog, netlist: &mut Netlist) -> Result<Unit, InputError> {
    if netlist.clocks.iter().any(|clock| clock.starts_with(FALLING)) {
        let why = "works on a falling edge, or reads a clock's level, and a proof takes only rising edges";
        return Err(InputError::new(format!(
            "{} {why}; name as --top a module that does not",
            verilog.name
        )));
    }
    let mut inputs = Vec::new();
    for word in netlist.words.iter().filter(|word| word.clock.is_none()) {
        inputs.push(Input {
            name: word.path.clone(),
            width: word.width,
            meaning: Meaning::Unsigned,
        });
    }
    inputs.extend(netlist.clocks.iter().map(|name| Input {
        name: name.clone(),
        width: 1,
        meaning: Meaning::Clock,
    }));

    let mut goals: Vec<Goal> = Vec::new();
    for (index, placed) in netlist.checks.clone().into_iter().enumerate() {
        let mut node = placed.is_broken;
        if let [clock] = placed.clocks[..] {
            let rises = super::replay::rise_of(netlist, clock);
            node = netlist.graph.and(rises, node);
        }
        let path = format!("check {index}");
        netlist.signals.push(NamedSignal {
            path: path.clone(),
            rust_path: path.clone(),
            node,
            meaning: Meaning::Unsigned,
        });
        match goals.iter_mut().find(|goal| goal.check == placed.check) {
            Some(goal) => goal.wires.push(path),
            None => goals.push(Goal { check: placed.check, wires: vec![path] }),
        }
    }
    if goals.iter().all(|goal| goal.check.claim == Claim::Assume) {
        return Err(InputError::new(format!(
            "there is nothing to prove; give {} an `assert`",
            verilog.name
        )));
    }
    goals.sort_by_key(|goal| {
        goal.check
            .location
            .rsplit_once(':')
            .map(|(file, line)| (file.to_owned(), line.parse::<u32>().ok()))
    });
    let (parameters, alone, children, stored) = Default::default();
    Ok(Unit {
        index: 0,
        module: verilog.name.clone(),
        parameters,
        alone,
        inputs,
        children,
        goals,
        stored,
    })
}
