//! What a module's structure says of its ports and its PLLs, whatever they are called.

use super::json::{Bit, ByNet, Cell, Module, Refusal};
use super::storage::is_register;
use dino_netlist::{Direction, Port};
use dino_video::{InnerWire, MadeClock, OwnBit, OwnPort, names};
use std::collections::{HashMap, HashSet};

/// Their outputs never fall as an input rises.
const GATES: [&str; 6] = ["$and", "$or", "$logic_and", "$logic_or", "$reduce_and", "$reduce_or"];
const MOST_RESET_STAGES: usize = 10;

/// Each cell that a net goes to or comes from, and the name of its pin there.
type Users<'a> = HashMap<Bit, Vec<(&'a Cell, &'a str)>>;

fn users_in(module: &Module) -> Users<'_> {
    let mut users = Users::new();
    let of_ports = HashSet::<&Bit>::from_iter(module.ports.values().flat_map(|it| &it.bits));
    for cell in module.cells.values() {
        for (pin, nets) in &cell.connections.0 {
            // The rest is data, of which there is a great deal.
            let may_steer = nets.len() == 1 || cell.port("Y").len() <= 1;
            for net in nets.iter().filter(|net| net.number().is_some()) {
                if may_steer || of_ports.contains(net) {
                    users.entry(*net).or_default().push((cell, pin));
                }
            }
        }
    }
    users
}

/// The inputs and outputs. An `inout` that carries a sync is an output.
pub fn ports(module: &Module) -> Vec<OwnPort> {
    let users = users_in(module);
    let (mut ports, wires) = (Vec::new(), wires_on_ports(module, &users));
    for (name, wire) in &module.ports {
        let direction =
            if wire.direction == "input" { Direction::Input } else { Direction::Output };
        let is_joined = |net: &Bit| {
            module.ports.iter().any(|(other, it)| other != name && it.bits.contains(net))
        };
        let bits = Vec::from_iter(wire.bits.iter().map(|net| OwnBit {
            is_used: users.contains_key(net) || net.number().is_some() && is_joined(net),
            reset_votes: reset_votes(&users, *net),
            wires: wires.get(net).cloned().unwrap_or_default(),
        }));
        let is_sync = |it: &InnerWire| names::rank(&names::SYNCS.join(" "), it.name()).is_some();
        if wire.direction != "inout" || bits.iter().flat_map(|bit| &bit.wires).any(is_sync) {
            ports.push(OwnPort {
                port: Port::new(name, direction, wire.bits.len() as u32),
                lowest: wire.offset as u32,
                is_ascending: wire.upto == 1,
                is_used: bits.iter().any(|bit| bit.is_used),
                clocked_cells: Some(clocked_cells(&users, wire.bits[0], 0)),
                bits,
            });
        }
    }
    ports
}

/// The named wires that each net of a port is in.
fn wires_on_ports(module: &Module, users: &Users) -> HashMap<Bit, Vec<InnerWire>> {
    let mut owners = HashMap::new();
    for port in module.ports.values() {
        for &net in port.bits.iter().filter(|net| net.number().is_some()) {
            owners.insert(net, net);
            let readers = users.get(&net).filter(|_| port.direction == "input");
            let inverses = readers.into_iter().flatten().filter_map(|it| inverse(it.0, it.1));
            inverses.for_each(|other| _ = owners.entry(other).or_insert(net));
        }
    }
    let mut named = Vec::from_iter(module.netnames.iter().filter(|(path, _)| !path.contains('$')));
    named.sort_by_key(|(path, _)| path.matches('.').count());
    let mut wires = HashMap::<_, Vec<_>>::new();
    for (path, wire) in named {
        for (weight, net) in wire.bits.iter().enumerate() {
            if let Some(&owner) = owners.get(net) {
                let (path, width) = (path.clone(), wire.bits.len());
                wires.entry(owner).or_default().push(InnerWire { path, width, weight });
            }
        }
    }
    wires
}

fn inverse(cell: &Cell, pin: &str) -> Option<Bit> {
    let is_inverter = ["$not", "$logic_not"].contains(&&*cell.kind) && cell.port("A").len() == 1;
    (is_inverter && pin == "A").then(|| cell.port("Y")[0])
}

fn clocked_cells(users: &Users, net: Bit, inverters: usize) -> usize {
    let count = |&(cell, pin): &(&Cell, &str)| match inverse(cell, pin) {
        Some(other) if inverters < 2 => clocked_cells(users, other, inverters + 1),
        _ => usize::from(["CLK", "WR_CLK", "source"].contains(&pin)),
    };
    users.get(&net).into_iter().flatten().map(count).sum()
}

/// How many more registers get a constant while it is high than while it is low. Only the nearest count:
/// it is followed through synchronizers and gates until it comes to any.
fn reset_votes(users: &Users, net: Bit) -> i64 {
    let is_constant = |nets: &[Bit]| nets.iter().all(|net| matches!(net, Bit::Constant('0' | '1')));
    let users_of = |net: Bit| users.get(&net).into_iter().flatten().copied();
    let is_stored =
        |nets: &[Bit]| users_of(nets[0]).any(|(cell, pin)| is_register(cell) && pin == "D");
    let (mut nets, mut seen, mut votes) = (vec![(net, 1)], HashSet::new(), 0);
    for _ in 0..MOST_RESET_STAGES {
        let mut further = Vec::new();
        while let Some((net, sign)) = nets.pop() {
            for (cell, pin) in users_of(net).filter(|_| !seen.contains(&net)) {
                match (&*cell.kind, pin, cell.port("Y")) {
                    _ if let Some(other) = inverse(cell, pin) => nets.push((other, -sign)),
                    (_, "ARST", _) => {
                        votes += sign * (2 * cell.bits("ARST_POLARITY", 0, 1) as i64 - 1)
                    }
                    ("$mux", "S", output) if is_stored(output) => {
                        let [low, high] =
                            ["A", "B"].map(|it| i64::from(is_constant(cell.port(it))));
                        votes += sign * (high - low);
                    }
                    ("$eq", "A", &[same]) if cell.port("B") == [Bit::Constant('1')] => {
                        nets.push((same, sign))
                    }
                    ("$dff", "D", _) => {
                        let bits = cell.port("D").iter().zip(cell.port("Q"));
                        further.extend(bits.filter(|it| *it.0 == net).map(|it| (*it.1, sign)));
                    }
                    (kind, "A" | "B", &[output]) if GATES.contains(&kind) => {
                        further.push((output, sign))
                    }
                    _ => {}
                }
            }
            seen.insert(net);
        }
        if votes != 0 {
            break;
        }
        nets = further;
    }
    votes
}

/// The path of the PLL's output that the pin `hsync` is timed by, if it is by one.
pub fn video_clock(module: &Module) -> Option<String> {
    let (mut drivers, mut seen) = (ByNet::new(), HashSet::new());
    for entry @ (_, cell) in &module.cells {
        let outputs = ["made", "Q", "Y"].into_iter().flat_map(|pin| cell.port(pin));
        outputs.for_each(|&net| drivers.set(net, entry));
    }
    let mut waiting = module.ports.get("hsync")?.bits.clone();
    while let Some(net) = waiting.pop() {
        let Some((name, cell)) = drivers.get(net).filter(|it| seen.insert(it.0)) else { continue };
        if cell.makes_a_clock() {
            return Some(format!("{name}.made"));
        }
        waiting.extend(["CLK", "EN", "A", "B", "S"].iter().flat_map(|input| cell.port(input)));
    }
    None
}

/// Whether a PLL's output, or its inverse, goes to more than other PLLs.
fn is_in_use(module: &Module, users: &Users, net: Bit, inverters: usize) -> bool {
    let uses = |&(cell, pin): &(&Cell, &str)| match inverse(cell, pin) {
        Some(other) if inverters < 2 => is_in_use(module, users, other, inverters + 1),
        _ => !["made", "source", "Y"].contains(&pin),
    };
    users.get(&net).into_iter().flatten().any(uses)
        || module.ports.values().any(|port| port.bits.contains(&net))
}

/// The outputs of PLLs that are in use, each as a multiple of the input `clock`, and the rate that they expect of that.
pub fn made_clocks(module: &Module, clock: &str) -> Result<(Vec<MadeClock>, Option<u64>), Refusal> {
    let makers = Vec::from_iter(module.cells.iter().filter(|(_, cell)| cell.makes_a_clock()));
    let number = |cell: &Cell, pin| {
        cell.port(pin)
            .iter()
            .rev()
            .fold(0, |sum, bit| sum << 1 | u64::from(*bit == Bit::Constant('1')))
    };
    let (users, mut made, mut input_hz) = (users_in(module), Vec::new(), None);
    for &(name, mut cell) in &makers {
        if !is_in_use(module, &users, cell.port("made")[0], 0) {
            continue;
        }
        let mut ratio = 1.0;
        for stage in 0.. {
            ratio *= number(cell, "multiply") as f64 / number(cell, "divide") as f64;
            if module.ports.get(clock).is_some_and(|port| port.bits == cell.port("source")) {
                break;
            }
            let earlier = makers.iter().find(|(_, other)| {
                other.port("made") == cell.port("source") && stage < makers.len()
            });
            cell = earlier
                .ok_or_else(|| {
                    format!("the PLL `{name}` runs from neither the clock pin nor another PLL")
                })?
                .1;
        }
        if !(1e-4..=200.0).contains(&ratio) {
            return Err(format!("the PLL `{name}` would multiply its clock by {ratio}"));
        }
        input_hz = input_hz.or(Some(number(cell, "source_hz")).filter(|&hertz| hertz > 0));
        made.push(MadeClock { path: format!("{name}.made"), ratio });
    }
    Ok((made, input_hz))
}
