//! Goes through a module's cells, and gives each to what knows its meaning.

use super::cells;
use super::clocks::Root;
use super::json::{Bit, ByNet, Cell, Module, Refusal};
use super::logic::{Logic, WORD_BITS};
use super::names::Names;
use super::order::in_order;
use super::storage::{self, Element, Work};
use dino_netlist::check::{Check, Claim};
use dino_netlist::flat::{MemoryId, Netlist, Node, NodeId, PlacedCheck, Word, WordId};
use dino_video::Verilog;
use std::collections::{BTreeMap, HashMap};

pub struct Importer<'a> {
    pub module: &'a Module,
    verilog: &'a Verilog,
    pub names: Names<'a>,
    pub logic: Logic,
    /// Its graph is in `logic`, and its words' clocks are not yet known.
    pub netlist: Netlist,
    pub roots: Vec<Root>,
    pub elements: Vec<Element>,
    /// Words that stand for what has no exact meaning. That matters only if an output depends on one.
    pub unknowns: BTreeMap<WordId, Refusal>,
    pub printed_values: usize,
    /// A bit that is high until the first edge.
    is_first_edge: Option<NodeId>,
}

/// What drives some nets with no edge.
enum Part<'a> {
    Logic,
    Latch(&'a str, Vec<WordId>),
    /// One of a memory's read ports.
    Read(usize, Vec<MemoryId>),
}

impl<'a> Importer<'a> {
    /// Those of `clocks` that the module has as inputs are its clocks, with the outputs of its PLLs.
    pub fn of(module: &'a Module, verilog: &'a Verilog, clocks: &[&str]) -> Result<Self, Refusal> {
        let (mut netlist, roots, elements, unknowns) = <(Netlist, _, _, _)>::default();
        netlist.name.clone_from(&verilog.name);
        let (names, logic) = (Names::of(module), Logic::new());
        let mut importer = Self {
            module,
            verilog,
            names,
            logic,
            netlist,
            roots,
            elements,
            unknowns,
            printed_values: 0,
            is_first_edge: None,
        };
        for (name, wire) in &module.ports {
            if wire.direction == "inout" || wire.bits.len() > WORD_BITS {
                return Err(format!("its port `{name}` is an `inout`, or over 64 bits wide"));
            } else if wire.direction == "input" && clocks.contains(&name.as_str()) {
                importer.add_root(name, &wire.bits);
            } else if wire.direction == "input" {
                let (_, word) =
                    importer.add_word(Word::new(name.clone(), wire.bits.len() as u32, None));
                importer.logic.drive(&wire.bits, word);
            }
        }
        for (name, cell) in module.cells.iter().filter(|(_, cell)| cell.makes_a_clock()) {
            importer.add_root(&format!("{name}.made"), cell.port("made"));
        }
        if importer.roots.is_empty() {
            return Err("it has no clock".into());
        }
        importer.add_cells()?;
        Ok(importer)
    }

    fn add_root(&mut self, name: &str, net: &[Bit]) {
        let (_, level) = self.add_word(Word::new(format!("{name} level"), 1, Some(0)));
        self.logic.drive(net, level);
        self.roots.push(Root { name: name.into(), level });
    }

    pub fn add_word(&mut self, word: Word) -> (WordId, NodeId) {
        let id = self.netlist.words.len();
        let node = self.logic.graph.add(Node::Word(id), word.width);
        self.netlist.words.push(word);
        (id, node)
    }

    fn add_unknown(&mut self, nets: &[Bit], why: &Refusal) {
        for nets in nets.chunks(WORD_BITS) {
            let (id, node) = self.add_word(Word::new("unknown".into(), nets.len() as u32, Some(0)));
            self.unknowns.insert(id, why.clone());
            self.logic.drive(nets, node);
        }
    }

    /// The words that hold a cell's `Q`.
    fn add_state(&mut self, cell: &Cell) -> Vec<WordId> {
        let mut words = Vec::new();
        for nets in cell.port("Q").chunks(storage::word_bits(cell)) {
            let mut word = Word::new(self.names.of_net(nets[0]).into(), nets.len() as u32, Some(0));
            word.initial = self.names.first_value(nets);
            let (id, node) = self.add_word(word);
            self.logic.drive(nets, node);
            words.push(id);
        }
        words
    }

    fn add_cells(&mut self) -> Result<(), Refusal> {
        let (mut parts, mut registers, mut memories, mut others) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let (mut pins, mut outputs, mut edges) =
            (Vec::new(), Vec::new(), HashMap::<_, Vec<&Cell>>::new());
        for (name, cell) in &self.module.cells {
            let inputs =
                |names: &[&str]| Vec::from_iter(names.iter().flat_map(|it| cell.port(it)).copied());
            // One `always` may come as a register for each of its edges.
            let twin = if cell.kind == "$dff" {
                edges.entry([cell.port("Q"), cell.port("D")]).or_default()
            } else {
                &mut Vec::new()
            };
            twin.push(cell);
            if twin.len() > 1 {
                continue;
            }
            outputs.extend(
                [cell.port("Y"), cell.port("Q"), cell.port("RD_DATA")].map(|nets| (cell, nets)),
            );
            match &*cell.kind {
                _ if storage::is_register(cell) => {
                    registers.push((name, cell, self.add_state(cell)))
                }
                "$dlatch" | "$adlatch" => {
                    parts.push((cell, Part::Latch(name, self.add_state(cell))));
                    pins.push((inputs(&["EN", "D", "ARST"]), cell.port("Q")));
                }
                "$mem_v2" => {
                    let (own, count) = (self.declare_memories(cell)?, cell.number("RD_PORTS"));
                    for port in 0..count {
                        parts.push((cell, Part::Read(port, own.clone())));
                        pins.push((
                            cell.share("RD_ADDR", port, count).into(),
                            cell.share("RD_DATA", port, count),
                        ));
                    }
                    memories.push((cell, own));
                }
                "$print" | "$check" => others.push((name, cell)),
                "$initstate" => {
                    let (_, is_first_edge) = self.first_edge();
                    self.logic.drive(cell.port("Y"), is_first_edge);
                }
                _ if cell.kind == "$scopeinfo" || cell.makes_a_clock() => {}
                _ if cell.port("Y").is_empty() => {
                    return Err(cell.refusal(&format!("a cell `{}`", cell.kind)));
                }
                _ => {
                    parts.push((cell, Part::Logic));
                    pins.push((inputs(&["A", "B", "S"]), cell.port("Y")));
                }
            }
        }
        let contested = self.contested_nets(&outputs);
        for (index, is_in_loop) in in_order(&pins) {
            let ((cell, part), nets) = (&parts[index], pins[index].1);
            match part {
                _ if is_in_loop => self.add_unknown(nets, &cell.refusal("a loop of logic")),
                Part::Logic => match cells::output(&mut self.logic, cell) {
                    Ok(nodes) => self.logic.drive_all(nets, &nodes),
                    Err(what) => self.add_unknown(nets, &cell.refusal(&what)),
                },
                Part::Latch(name, words) => self.add_latch(cell, &block_of(name, cell), words),
                Part::Read(port, own) => self.add_read_port(cell, *port, own),
            }
            for (net, unknown) in nets.iter().filter_map(|net| contested.get_key_value(net)) {
                self.logic.drive(&[*net], *unknown);
            }
        }
        for (name, cell, words) in registers {
            let twins = edges.remove(&[cell.port("Q"), cell.port("D")]).unwrap_or(vec![cell]);
            self.add_register(&twins, &block_of(name, cell), &words);
        }
        memories.iter().for_each(|(cell, own)| self.add_write_ports(cell, own));
        others.sort_by_key(|(_, cell)| {
            (cell.number("TRG_WIDTH") > 0, std::cmp::Reverse(cell.number("PRIORITY")))
        });
        for (name, cell) in others {
            match &*cell.kind {
                "$print" => self.add_print(cell)?,
                _ => self.add_check(cell, name),
            }
        }
        Ok(())
    }

    /// Makes unknowns of the nets that two cells drive. A loop's `integer` often is one, and is never read.
    fn contested_nets(&mut self, outputs: &[(&Cell, &[Bit])]) -> BTreeMap<Bit, NodeId> {
        let (mut driven, mut contested) = (ByNet::new(), BTreeMap::new());
        for (cell, nets) in outputs {
            for &net in *nets {
                if driven.get(net).is_none() {
                    driven.set(net, ());
                    continue;
                }
                let what = format!("two drivers for `{}`", self.names.of_net(net));
                self.add_unknown(&[net], &cell.refusal(&what));
                contested.insert(net, self.logic.read(&[net]));
            }
        }
        contested
    }

    /// The first clock, and a bit that is high until its first edge.
    pub fn first_edge(&mut self) -> (NodeId, NodeId) {
        let clock = self.roots[0].level;
        if self.is_first_edge.is_none() {
            let mut word = Word::new("first edge".into(), 1, Some(0));
            word.initial = 1;
            let (id, node) = self.add_word(word);
            let (work, (block, location)) =
                (Work::Set(id, self.logic.graph.number(0, 1)), Default::default());
            self.elements.push(Element {
                triggers: vec![clock],
                work,
                is_reset: false,
                block,
                location,
            });
            self.is_first_edge = Some(node);
        }
        (clock, self.is_first_edge.expect("it was just made"))
    }

    /// Its message is its line of the source.
    pub fn place_check(
        &mut self,
        cell: &Cell,
        name: &str,
        claim: Claim,
        is_broken: NodeId,
    ) -> usize {
        let location = cell.location().unwrap_or_default();
        let line = location.rsplit_once(':').and_then(|(file, line)| {
            self.verilog.files.get(file)?.lines().nth(line.parse::<usize>().ok()? - 1)
        });
        let message = String::leak(line.unwrap_or("an assertion").trim().into());
        let label = location.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
        let instance =
            [&*self.verilog.name, &instance_of(name)].join(".").trim_end_matches('.').into();
        let check = Check {
            claim,
            message,
            location: self.verilog.in_users_words(&location).into(),
            label,
        };
        let (clocks, reads) = Default::default();
        self.netlist.checks.push(PlacedCheck {
            check,
            instance,
            is_toolkit: false,
            is_broken,
            clocks,
            reads,
        });
        self.netlist.checks.len() - 1
    }
}

/// Of a cell's name, such as `$flatten\a.\b.$procdff$7`.
fn instance_of(cell_name: &str) -> String {
    let name = cell_name.replace("$flatten", "").replace('\\', "");
    let path = name.split_once(".$").or(name.rsplit_once('.').filter(|_| !name.starts_with('$')));
    path.map_or("", |(path, _)| path).into()
}

fn block_of(name: &str, cell: &Cell) -> String {
    format!("{} {}", instance_of(name), cell.attributes.src)
}
