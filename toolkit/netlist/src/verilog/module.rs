//! Writes one module: ports, constants, declarations, logic, memories and instances.

use super::checks;
use super::constants::type_of;
use super::expression::Printer;
use super::layout::{Driver, Layout};
use super::pieces::{Piece, needs_always};
use super::text::Text;
use crate::Direction;
use crate::ir::{
    Expr, ExprKind, Instance, Kind, Meaning, Memory, Module, Role, Signal, SignalId,
    assignments_to, constant, for_each_read, mask,
};
use std::mem::replace;

/// Keeps both vendors' tools from merging or spreading out a synchronizer's stages.
const SYNCHRONIZER_ATTRIBUTES: [&str; 2] = [
    "(* ASYNC_REG = \"TRUE\", preserve,",
    "   altera_attribute = \"-name SYNCHRONIZER_IDENTIFICATION FORCED_IF_ASYNCHRONOUS\" *)",
];

/// A smaller memory is left for the tools to place as they see fit.
const BLOCK_RAM_MIN_BITS: usize = 2048;

/// Its text, and the value of each constant that it names.
pub fn write(
    module: &Module,
    name: &str,
    pieces: &[Piece],
    all: &[Module],
    usages: &[Usage],
) -> (String, Vec<(String, Expr)>) {
    let ghosts = module.checks_alone();
    let mut printer = Printer::new(module);
    let unused_name = printer.names.claim("unused");
    let mut writer = Writer { module, layout: Layout::of(module, pieces), printer };
    // The first time round finds which constants need declaring, and how wide.
    let [(real_constants, ..), (_, body, ghost_logic)] = [(); 2].map(|()| {
        let mut body = Text::default();
        writer.declarations(&mut body);
        writer.combinational_logic(&mut body);
        writer.clocked_logic(&mut body);
        for memory in &module.memories {
            writer.memory(&mut body, memory);
        }
        for instance in &module.instances {
            writer.instance(&mut body, instance, &all[instance.module], &usages[instance.module]);
        }
        writer.unused_bits(&mut body, &unused_name);
        (writer.printer.constants.count(), body, writer.ghost_logic(&ghosts))
    });

    let mut out = Text::default();
    out.comment(format!("{}\n\nGenerated from rust-hdl by dino.", module.doc).trim_start());
    out.gap();
    out.line("`default_nettype none");
    out.comment("There are no delays here, so any timescale will do, or none.");
    out.line("// verilator lint_off TIMESCALEMOD");
    let is_top = all.last().is_some_and(|top| top.name == module.name);
    if is_top {
        out.comment("A port may have a name that C++ keeps for itself.");
        out.line("// verilator lint_off SYMRSVDWORD");
    }
    out.gap();
    writer.header(&mut out, name);
    let mut constants = Text::default();
    writer.printer.constants.declare(0..real_constants, &mut constants);
    constants.gap();
    out.append(constants);
    out.append(body);
    if module.checks().next().is_some() {
        out.gap();
        out.comment("Define CHECKS for a simulator or a formal tool. Synthesis sees none of this.");
        out.line("`ifdef CHECKS");
        let constants = &writer.printer.constants;
        constants.declare(real_constants..constants.count(), &mut out);
        out.append(ghost_logic);
        checks::write(module, name, all, &mut writer.printer.names, &mut out);
        out.line("`endif");
    }
    out.close("endmodule");
    out.gap();
    if is_top {
        out.line("// verilator lint_on SYMRSVDWORD");
    }
    out.line("// verilator lint_on TIMESCALEMOD");
    out.line("`default_nettype wire");
    (out.finish(), writer.printer.constants.values())
}

struct Writer<'a> {
    module: &'a Module,
    layout: Layout,
    printer: Printer<'a>,
}

impl<'a> Writer<'a> {
    fn signals(&self) -> impl Iterator<Item = (SignalId, &'a Signal)> + use<'a> {
        self.module.signals.iter().enumerate().filter(|(_, signal)| !signal.notes.is_ghost)
    }

    /// The signals that only checks read, and their logic.
    fn ghost_logic(&mut self, ghosts: &'a Module) -> Text {
        let ids = (0..ghosts.signals.len()).filter(|&id| needs_always(ghosts, id));
        let layout = Layout::of(ghosts, &Vec::from_iter(ids.map(|id| Piece::from([id]))));
        let real = (replace(&mut self.module, ghosts), replace(&mut self.layout, layout));
        let mut text = Text::default();
        self.declarations(&mut text);
        self.combinational_logic(&mut text);
        self.clocked_logic(&mut text);
        (self.module, self.layout) = real;
        text
    }

    fn declaration(&self, id: SignalId) -> String {
        let Signal { name, width, meaning, kind, .. } = &self.module.signals[id];
        let is_reg = matches!(kind, Kind::Register { .. } | Kind::FromMemory)
            || self.layout.is_in_always(id);
        let keyword = if is_reg { "reg " } else { "wire" };
        format!("{keyword} {}{name}", type_of(*width, *meaning == Meaning::Signed))
    }

    fn header(&self, out: &mut Text, name: &str) {
        out.open(format!("module {name} ("));
        let mut ports =
            self.signals().filter(|(_, signal)| signal.direction().is_some()).peekable();
        while let Some((id, port)) = ports.next() {
            let direction =
                if port.direction() == Some(Direction::Input) { "input " } else { "output" };
            let comma = if ports.peek().is_some() { "," } else { "" };
            out.comment(&port.doc);
            out.line(format!("{direction} {}{comma}", self.declaration(id)));
        }
        out.reopen(");");
    }

    fn declarations(&mut self, out: &mut Text) {
        for (id, signal) in self.signals().filter(|(_, signal)| !signal.notes.is_output) {
            let Kind::Register { role, .. } = signal.kind else { continue };
            out.comment(&signal.doc);
            match role {
                Role::FirstStage | Role::SecondStage => {
                    SYNCHRONIZER_ATTRIBUTES.iter().for_each(|line| out.line(line))
                }
                Role::Handshake => out.line("(* preserve, DONT_TOUCH = \"TRUE\" *)"),
                Role::Plain => {}
            }
            out.line(self.declaration(id) + ";");
        }
        for kinds in
            [&[Kind::Wire, Kind::Helper][..], &[Kind::ToChild, Kind::FromChild, Kind::FromMemory]]
        {
            out.gap();
            for (id, signal) in self.signals().filter(|(_, signal)| kinds.contains(&signal.kind)) {
                if !self.layout.in_place.contains_key(&id) {
                    out.comment(&signal.doc);
                    out.line(self.declaration(id) + ";");
                }
            }
        }
    }

    fn combinational_logic(&mut self, out: &mut Text) {
        out.gap();
        for driver in &self.layout.drivers {
            match driver {
                Driver::Assign { target, value, comment } => {
                    out.comment(comment);
                    let (name, value) =
                        (&self.module.signals[*target].name, self.printer.print(value));
                    out.line(format!("assign {name} = {value};"));
                }
                Driver::Always(targets) => {
                    out.gap();
                    out.open("always @* begin");
                    let statements = assignments_to(&self.module.body, &|id| targets.contains(&id));
                    self.printer.statements(out, &statements);
                    out.close("end");
                    out.gap();
                }
            }
        }
    }

    fn clocked_logic(&mut self, out: &mut Text) {
        let clock_of = |id: SignalId| match self.module.signals[id].kind {
            Kind::Register { clock, .. } => Some(clock),
            _ => None,
        };
        if self.signals().all(|(id, _)| clock_of(id).is_none()) {
            return;
        }
        for (clock, Signal { name, .. }) in self.module.signals.iter().enumerate() {
            let statements = assignments_to(&self.module.body, &|id| clock_of(id) == Some(clock));
            if !statements.is_empty() {
                out.gap();
                out.open(format!("always @(posedge {name}) begin"));
                self.printer.statements(out, &statements);
                out.close("end");
            }
        }
        out.gap();
        out.comment("Power-up values.");
        out.open("initial begin");
        for (_, Signal { name, width, meaning, kind, .. }) in self.signals() {
            if let Kind::Register { initial, .. } = kind {
                let value = self.printer.print(&constant(*initial, *width, meaning, None));
                out.line(format!("{name} = {value};"));
            }
        }
        out.close("end");
    }

    fn memory(&mut self, out: &mut Text, memory: &Memory) {
        let name = &memory.name;
        out.gap();
        out.comment(&memory.doc);
        if memory.depth * memory.width as usize >= BLOCK_RAM_MIN_BITS {
            out.line(match &memory.write {
                None => "(* rom_style = \"block\" *)",
                Some(write) if write.clock == memory.read.clock => "(* ram_style = \"block\" *)",
                Some(_) => "(* ram_style = \"block\", ramstyle = \"no_rw_check\" *)",
            });
        }
        out.line(format!("reg {}{name} [0:{}];", type_of(memory.width, false), memory.depth - 1));
        if memory.contents.is_some() {
            out.line(format!("initial $readmemb(\"{}\", {name});", memory.file));
        }
        for (port, is_write) in
            memory.write.iter().map(|port| (port, true)).chain([(&memory.read, false)])
        {
            let [clock, address] = [port.clock, port.address].map(|id| self.wire(id));
            let mut fields: Vec<String> = port.data.iter().rev().map(|&id| self.wire(id)).collect();
            let data = if fields.len() == 1 {
                fields.remove(0)
            } else {
                format!("{{{}}}", fields.join(", "))
            };
            // Braces keep a signed address from being read as negative.
            let is_signed =
                self.layout.in_place.get(&port.address).is_some_and(|a| self.printer.is_signed(a));
            let is_sum = matches!(
                self.layout.in_place.get(&port.address),
                Some(Expr {
                    kind: ExprKind::Binary(..) | ExprKind::Unary(..) | ExprKind::Select(_),
                    ..
                })
            );
            let word = if is_signed || is_sum {
                format!("{name}[{{{address}}}]")
            } else {
                format!("{name}[{address}]")
            };
            let (to, from) = if is_write { (word, data) } else { (data, word) };
            out.open(format!("always @(posedge {clock}) begin"));
            if self.layout.in_place.get(&port.enable) == Some(&Expr::constant(1, 1)) {
                out.line(format!("{to} <= {from};"));
            } else {
                out.open(format!("if ({}) begin", self.wire(port.enable)));
                out.line(format!("{to} <= {from};"));
                out.close("end");
            }
            out.close("end");
        }
    }

    fn instance(&mut self, out: &mut Text, instance: &Instance, inner: &Module, usage: &Usage) {
        out.gap();
        out.comment(&instance.doc);
        let values: Vec<String> =
            usage.parameters.iter().map(|(name, value)| format!(".{name}({value})")).collect();
        let values =
            if values.is_empty() { String::new() } else { format!("#({}) ", values.join(", ")) };
        out.open(format!("{} {values}{} (", usage.name, instance.name));
        for (position, &(port, wire)) in instance.connections.iter().enumerate() {
            let comma = if position + 1 < instance.connections.len() { "," } else { "" };
            out.comment(self.layout.comments_in_place.get(&wire).map_or("", String::as_str));
            out.line(format!(".{}({}){comma}", inner.signals[port].name, self.wire(wire)));
        }
        out.close(");");
    }

    /// A signal's name, or its value if it is written in place.
    fn wire(&mut self, id: SignalId) -> String {
        match self.layout.in_place.get(&id) {
            Some(value) => self.printer.print(value),
            None => self.module.signals[id].name.clone(),
        }
    }

    /// Lists what nothing reads, in the form that linters know, so that a reader need not wonder.
    fn unused_bits(&mut self, out: &mut Text, name: &str) {
        let mut unread: Vec<u64> =
            self.module.signals.iter().map(|signal| mask(signal.width)).collect();
        let mut clocks: Vec<SignalId> = Vec::new();
        for (reader, signal) in self.signals() {
            let own = self.module.logic_of(reader);
            for_each_read(&own, &mut |id, bits| {
                // A wire that is built up in steps is no reader of its own.
                if id != reader || !signal.is_combinational() {
                    unread[id] &= !bits;
                }
            });
            if let Kind::Register { clock, .. } = signal.kind
                && !own.is_empty()
            {
                clocks.push(clock);
            }
        }
        clocks.extend(
            self.module
                .memories
                .iter()
                .flat_map(|m| m.write.iter().chain([&m.read]))
                .map(|port| port.clock),
        );
        clocks.extend(
            self.module
                .instances
                .iter()
                .flat_map(|child| &child.connections)
                .map(|&(_, wire)| wire)
                .filter(|&wire| self.module.signals[wire].meaning == Meaning::Clock),
        );
        let mut parts = Vec::new();
        for (id, signal) in self.signals() {
            if matches!(signal.kind, Kind::Output | Kind::ToChild | Kind::Removed)
                || signal.notes.is_output
                || clocks.contains(&id)
            {
                continue;
            }
            while unread[id] != 0 {
                let low = unread[id].trailing_zeros();
                let width = (unread[id] >> low).trailing_ones();
                parts.push(
                    self.printer.print(&Expr { width, kind: ExprKind::Bits { signal: id, low } }),
                );
                unread[id] &= !(mask(width) << low);
            }
        }
        if !parts.is_empty() {
            out.gap();
            out.comment("Nothing here needs these bits.");
            out.line(format!("wire {name} = &{{1'b0, {}}};", parts.join(", ")));
        }
    }
}

/// How to make an instance of a module: its name in the Verilog, and its parameters' values.
#[derive(Clone, Default)]
pub struct Usage {
    pub name: String,
    pub parameters: Vec<(String, String)>,
}
