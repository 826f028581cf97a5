//! Flip-flops, latches, memories, `$display` and assertions, as elements that triggers set off.

use super::display;
use super::import::Importer;
use super::json::{Bit, Cell, Refusal};
use super::logic::WORD_BITS;
use dino_netlist::check::Claim;
use dino_netlist::flat::{Action, BinaryOp, Memory, MemoryId, Node, NodeId, Piece, WordId};
use dino_netlist::flat::{Graph, Substitution, UnaryOp};

const MOST_MEMORY_WORDS: usize = 1 << 24;
/// The engine's log has room for this many at one edge, and for the times that go with them.
const MOST_PRINTED_VALUES: usize = 1000;

pub struct Element {
    /// It acts when any of these bits rises.
    pub triggers: Vec<NodeId>,
    pub work: Work,
    /// It is an asynchronous reset, and not the clock, of its register.
    pub is_reset: bool,
    /// The `always` block that it came from.
    pub block: String,
    /// For a refusal.
    pub location: String,
}

pub enum Work {
    Set(WordId, NodeId),
    /// Keeps what a latch showed just before it closed.
    Hold(WordId, NodeId),
    /// Stores the bits of `data` that `ones` has, if it is enabled.
    Store {
        memory: MemoryId,
        enable: NodeId,
        address: NodeId,
        data: NodeId,
        ones: NodeId,
    },
    /// If the bit is high.
    Print(NodeId, Action),
    /// One of the netlist's checks, and its bit.
    Check(usize, NodeId),
}

pub fn is_register(cell: &Cell) -> bool {
    ["$dff", "$adff", "$aldff", "$dffsr"].contains(&&*cell.kind)
}

/// How many bits of a cell's `Q` each of its words holds. Each bit may have its own set and reset.
pub fn word_bits(cell: &Cell) -> usize {
    if cell.kind == "$dffsr" { 1 } else { WORD_BITS }
}

impl Importer<'_> {
    fn add_element(&mut self, cell: &Cell, block: &str, triggers: Vec<NodeId>, work: Work) {
        let location = cell.location().unwrap_or_default();
        self.elements.push(Element {
            triggers,
            work,
            is_reset: false,
            block: block.into(),
            location,
        });
    }

    /// A bit that is high while the pin `name` is active.
    fn is_active(&mut self, cell: &Cell, name: &str) -> NodeId {
        self.logic.is_at(cell.port(name), cell.bits(&format!("{name}_POLARITY"), 0, 1))
    }

    /// `twins` differ only in their clocks.
    pub fn add_register(&mut self, twins: &[&Cell], block: &str, words: &[WordId]) {
        let (cell, bits) = (twins[0], word_bits(twins[0]));
        let clocks = Vec::from_iter(twins.iter().map(|twin| self.is_active(twin, "CLK")));
        for (index, &word) in words.iter().enumerate() {
            let own = |name: &str| cell.port(name).chunks(bits).nth(index).unwrap_or_default();
            let width = own("D").len() as u32;
            // Each is a bit that forces a value. The last comes first.
            let resets = match &*cell.kind {
                "$adff" => {
                    let value = cell.bits("ARST_VALUE", index * bits, width as usize);
                    vec![(self.is_active(cell, "ARST"), self.logic.graph.number(value, width))]
                }
                "$aldff" => vec![(self.is_active(cell, "ALOAD"), self.logic.read(own("AD")))],
                "$dffsr" => Vec::from([("SET", 1), ("CLR", 0)].map(|(pin, value)| {
                    let level = cell.bits(&format!("{pin}_POLARITY"), 0, 1);
                    (self.logic.is_at(own(pin), level), self.logic.graph.number(value, 1))
                })),
                _ => Vec::new(),
            };
            let mut next = self.logic.read(own("D"));
            for &(is_on, value) in &resets {
                next = self.logic.graph.mux(is_on, value, next);
            }
            // The first trigger gives it its home, so one that is really a reset goes last.
            let mut triggers = clocks.clone();
            if triggers.len() > 1 {
                triggers
                    .sort_by_cached_key(|&it| forces_a_constant(&mut self.logic.graph, it, next));
            }
            self.add_element(cell, block, triggers, Work::Set(word, next));
            for (is_on, value) in resets {
                self.add_element(cell, block, vec![is_on], Work::Set(word, value));
                self.elements.last_mut().expect("it was just added").is_reset = true;
            }
        }
    }

    /// An open latch is only logic. Its words matter once it has closed.
    pub fn add_latch(&mut self, cell: &Cell, block: &str, words: &[WordId]) {
        let is_open = self.is_active(cell, "EN");
        let is_closed = self.logic.graph.not(is_open);
        let pins = cell.port("D").chunks(WORD_BITS).zip(cell.port("Q").chunks(WORD_BITS));
        for (index, ((input, output), &word)) in pins.zip(words).enumerate() {
            let held = self.logic.graph.add(Node::Word(word), output.len() as u32);
            let (mut input, mut is_closed, mut is_open) =
                (self.logic.read(input), is_closed, is_open);
            if !cell.port("ARST").is_empty() {
                let value = cell.bits("ARST_VALUE", index * WORD_BITS, output.len());
                let (is_on, graph) = (self.is_active(cell, "ARST"), &mut self.logic.graph);
                let value = graph.number(value, output.len() as u32);
                (input, is_open) = (graph.mux(is_on, value, input), graph.or(is_on, is_open));
                is_closed = graph.not(is_open);
            }
            let shown = self.logic.graph.mux(is_open, input, held);
            self.logic.drive(output, shown);
            self.add_element(cell, block, vec![is_closed], Work::Hold(word, input));
        }
    }

    /// Makes one of the netlist's memories for each 64 bits of a cell's words.
    pub fn declare_memories(&mut self, cell: &Cell) -> Result<Vec<MemoryId>, Refusal> {
        let (width, depth) = (cell.number("WIDTH"), cell.number("SIZE"));
        if depth > MOST_MEMORY_WORDS {
            return Err(cell.refusal("a memory of over 16 million words"));
        } else if cell.text("WR_CLK_ENABLE").contains('0') && cell.number("WR_PORTS") > 0 {
            return Err(cell.refusal("a memory that is written without a clock"));
        }
        let (name, first) =
            (cell.text("MEMID").trim_start_matches('\\'), self.netlist.memories.len());
        for low in (0..width).step_by(WORD_BITS) {
            let bits = WORD_BITS.min(width - low);
            self.netlist.memories.push(Memory {
                path: if bits == width {
                    name.into()
                } else {
                    format!("{name}[{}:{low}]", low + bits - 1)
                },
                width: bits as u32,
                depth,
                contents: Some(
                    (0..depth).map(|at| cell.bits("INIT", at * width + low, bits)).collect(),
                ),
                is_rom: cell.number("WR_PORTS") == 0,
                read_data: None,
            });
        }
        Ok((first..self.netlist.memories.len()).collect())
    }

    /// An address counted from the memory's first word, in all the bits that it was given.
    fn place(&mut self, cell: &Cell, address: &[Bit]) -> NodeId {
        let width = address.len().clamp(address_bits(cell) as usize, WORD_BITS);
        let given = self.logic.read_all(address, width, false)[0];
        let first = i64::from(cell.number("OFFSET") as i32) as u64;
        self.logic.graph.with_number(BinaryOp::Subtract, given, first)
    }

    /// As on a board, the bits of an address that the memory has no use for are left out.
    pub fn add_read_port(&mut self, cell: &Cell, port: usize, memories: &[MemoryId]) {
        let count = cell.number("RD_PORTS");
        let place = self.place(cell, cell.share("RD_ADDR", port, count));
        let address = self.logic.graph.slice(place, 0, address_bits(cell));
        for (nets, &memory) in cell.share("RD_DATA", port, count).chunks(WORD_BITS).zip(memories) {
            let Memory { is_rom, contents, width, .. } = &self.netlist.memories[memory];
            let node = match (self.logic.graph.constant(address), contents) {
                (Some(at), Some(words)) if *is_rom => {
                    Node::Constant(*words.get(at as usize).unwrap_or(&0))
                }
                _ => Node::Load(memory, address),
            };
            let node = self.logic.graph.add(node, *width);
            self.logic.drive(nets, node);
        }
    }

    pub fn add_write_ports(&mut self, cell: &Cell, memories: &[MemoryId]) {
        let (count, depth) = (cell.number("WR_PORTS"), cell.number("SIZE") as u64);
        for port in 0..count {
            let own = |name| cell.share(name, port, count);
            let clock = self.logic.is_at(own("WR_CLK"), cell.bits("WR_CLK_POLARITY", port, 1));
            let place = self.place(cell, own("WR_ADDR"));
            let graph = &mut self.logic.graph;
            let last = (depth - 1).min(dino_netlist::flat::mask(graph.width(place)));
            let mut is_inside =
                graph.with_number(BinaryOp::LessOrEqual { signed: false }, place, last);
            if last == dino_netlist::flat::mask(graph.width(place)) {
                is_inside = graph.number(1, 1);
            }
            let address = graph.slice(place, 0, address_bits(cell));
            let parts = own("WR_EN").chunks(WORD_BITS).zip(own("WR_DATA").chunks(WORD_BITS));
            for ((enables, data), &memory) in parts.zip(memories) {
                let (ones, data) = (self.logic.read(enables), self.logic.read(data));
                let (wanted, ones) = super::actions::enable_of(&mut self.logic.graph, ones);
                let enable = self.logic.graph.and(wanted, is_inside);
                let work = Work::Store { memory, enable, address, data, ones };
                self.add_element(cell, &format!("stores {}", memories[0]), vec![clock], work);
            }
        }
    }

    fn triggers_of(&mut self, cell: &Cell) -> Vec<NodeId> {
        let pins = cell.port("TRG").chunks(1).enumerate();
        pins.map(|(index, pin)| self.logic.is_at(pin, cell.bits("TRG_POLARITY", index, 1)))
            .collect()
    }

    pub fn add_print(&mut self, cell: &Cell) -> Result<(), Refusal> {
        let format = display::format(cell.text("FORMAT"));
        let format = format.ok_or_else(|| cell.refusal("a `$display` in a rare format"))?;
        let (mut values, mut arguments) = (Vec::new(), cell.port("ARGS"));
        for piece in &format.0 {
            if let Piece::Field(field) = piece {
                let own = arguments.split_off(..field.bits).unwrap_or_default();
                values.extend(own.chunks(WORD_BITS).map(|bits| self.logic.read(bits)));
            }
        }
        self.printed_values += 1 + values.len();
        let (mut triggers, mut enable) = (self.triggers_of(cell), self.logic.read(cell.port("EN")));
        if cell.number("TRG_ENABLE") == 0 {
            return Err(cell.refusal("a `$display` with no clock"));
        } else if self.printed_values > MOST_PRINTED_VALUES {
            return Err(cell.refusal("too many values in `$display`s"));
        } else if triggers.is_empty() {
            let (clock, is_first_edge) = self.first_edge();
            (triggers, enable) = (vec![clock], self.logic.graph.and(enable, is_first_edge));
        }
        let print = Action::Print(self.netlist.formats.len(), values);
        self.netlist.formats.push(format);
        self.add_element(cell, "prints", triggers, Work::Print(enable, print));
        Ok(())
    }

    pub fn add_check(&mut self, cell: &Cell, name: &str) {
        let (enable, holds) = (self.logic.read(cell.port("EN")), self.logic.read(cell.port("A")));
        let (claim, is_met) = match cell.text("FLAVOR") {
            "assert" => (Claim::Assert, self.logic.graph.not(holds)),
            "assume" => (Claim::Assume, self.logic.graph.not(holds)),
            "cover" => (Claim::Cover, holds),
            _ => return,
        };
        let (mut is_met, triggers) = (self.logic.graph.and(enable, is_met), self.triggers_of(cell));
        if triggers.is_empty() && cell.number("TRG_ENABLE") == 1 {
            let (_, is_first_edge) = self.first_edge();
            is_met = self.logic.graph.and(is_met, is_first_edge);
        }
        let index = self.place_check(cell, name, claim, is_met);
        if !triggers.is_empty() {
            self.add_element(cell, "checks", triggers, Work::Check(index, is_met));
        }
    }
}

fn forces_a_constant(graph: &mut Graph, trigger: NodeId, value: NodeId) -> bool {
    let forced = Substitution([high(graph, trigger)].into()).of(graph, value);
    graph.constant(forced).is_some()
}

/// The node that a trigger is made of, and its value while the trigger is high.
pub fn high(graph: &mut Graph, trigger: NodeId) -> (NodeId, NodeId) {
    match graph.node(trigger) {
        Node::Unary(UnaryOp::Not, inverse) => (inverse, graph.number(0, 1)),
        _ => (trigger, graph.number(1, 1)),
    }
}

fn address_bits(cell: &Cell) -> u32 {
    cell.number("SIZE").next_power_of_two().max(2).ilog2()
}
