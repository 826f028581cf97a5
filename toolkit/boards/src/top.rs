//! The module `dino_top`, which joins the core to one board's pins.
//!
//! It holds wiring and vendor parts only. All logic is in rust-hdl blocks.

use crate::Board;
use crate::board::port::Port;
use crate::board::role::Role;
use crate::flow::{TOP, Target};
use crate::verilog::{indented, instance, range, repeated, resting_value, slice};
use dino_blocks::BoardBlock;
use dino_netlist::{Design, Direction, Port as CorePort};
use indoc::formatdoc;

/// The core's inputs, and the pins that drive each.
const INPUTS: [(&str, Role); 10] = [
    ("jump", Role::Jump),
    ("duck", Role::Duck),
    ("test_pattern", Role::TestPattern),
    ("body_control", Role::BodyControl),
    ("autopilot", Role::Autopilot),
    ("xray", Role::Xray),
    ("outfit", Role::Outfit),
    ("seed", Role::Seed),
    ("sensor_rx", Role::SensorRx),
    ("wrist_rx_0", Role::WristRx),
];
const COLOUR_BITS: usize = 8;
const SCORE_DIGITS: usize = 6;

/// The rust-hdl blocks that a board's top level has beside the core.
pub(crate) struct Blocks {
    reset: Design,
    digits: Option<Design>,
    dvi: Option<Design>,
}

impl Blocks {
    pub fn of(board: &Board) -> Self {
        let digits = match board.port(Role::DigitSelect) {
            Some(select) => BoardBlock::ScannedDigits { count: select.width() },
            None => BoardBlock::DirectDigits,
        };
        Self {
            reset: BoardBlock::StartupReset.design(),
            digits: board.port(Role::Segments).map(|_| digits.design()),
            dvi: board.port(Role::Tmds).map(|_| BoardBlock::Dvi.design()),
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &Design> {
        [&self.reset].into_iter().chain(&self.digits).chain(&self.dvi)
    }
}

pub(crate) fn write(target: &Target, core_ports: &[CorePort], blocks: &Blocks) -> String {
    let mut top = Top { target, blocks, used: Vec::new(), spare_bits: Vec::new() };
    let outputs = [top.dvi(), top.timed_video_clock(), top.digits(), top.assignments()];
    let mut sections = vec![top.clocks(), top.reset(), top.core(core_ports)];
    sections.extend(outputs);
    sections.push(top.unused(core_ports));
    sections.retain(|section| !section.is_empty());
    formatdoc! {"
        // The dino game on the {title}, in {mode}.
        // A name that ends in _n is active low.
        `default_nettype none

        module {TOP} (
        {ports});
        {body}endmodule

        `default_nettype wire
        ",
        title = target.board.title(),
        mode = target.clocks.mode().name,
        ports = indented(&port_list(&target.ports)),
        body = indented(&sections.join("\n")),
    }
}

fn port_list(ports: &[&Port]) -> String {
    let declare = |(index, port): (usize, &&Port)| {
        let direction = if port.role.is_input() { "input " } else { "output" };
        let name = port.name() + if index + 1 < ports.len() { "," } else { "" };
        let label = port.wiring.label.as_ref().map_or(String::new(), |label| format!(" ({label})"));
        let (range, purpose) = (range(port.width()), port.role.purpose());
        format!("{direction} wire {range:>7}{name:<15} // {purpose}{label}\n")
    };
    ports.iter().enumerate().map(declare).collect()
}

struct Top<'a> {
    target: &'a Target<'a>,
    blocks: &'a Blocks,
    /// The core's outputs that something reads.
    used: Vec<String>,
    /// Parts of wires that nothing reads.
    spare_bits: Vec<String>,
}

impl<'a> Top<'a> {
    fn port(&self, role: Role) -> Option<&'a Port> {
        self.target.ports.iter().copied().find(|port| port.role == role)
    }

    /// The wire on one of the core's outputs.
    fn read(&mut self, output: &str) -> String {
        self.used.push(output.to_owned());
        format!("core_{output}")
    }

    fn clocks(&self) -> String {
        let mut outputs = vec!["pixel_clock", "game_clock"];
        outputs.extend(self.port(Role::Tmds).map(|_| "serial_clock"));
        outputs.extend(self.target.board.timed_video_clock().map(|_| "late_clock"));
        outputs.push("locked");
        let mut connections = vec![("board_clock", "clock".to_owned())];
        connections.extend(outputs.iter().map(|&name| (name, name.to_owned())));
        let clocks = instance("board_clocks", "clocks", &connections);
        format!("wire {};\n{clocks}", outputs.join(", "))
    }

    fn reset(&self) -> String {
        let connections = [
            ("clock", "game_clock".to_owned()),
            ("locked", "locked".to_owned()),
            ("button", self.port(Role::Reset).map_or("1'b0".to_owned(), active_high)),
            ("reset", "core_reset".to_owned()),
        ];
        let reset = instance(self.blocks.reset.name(), "startup", &connections);
        format!("// Nothing starts until the clocks are steady.\nwire core_reset;\n{reset}")
    }

    fn core(&self, ports: &[CorePort]) -> String {
        let outputs = ports.iter().filter(|port| port.direction == Direction::Output);
        let wires =
            outputs.map(|port| format!("wire {}core_{};\n", range(port.width as usize), port.name));
        let value = |port: &CorePort| match port.name.as_str() {
            name @ ("pixel_clock" | "game_clock") => name.to_owned(),
            name if name == "reset" || port.direction == Direction::Output => {
                format!("core_{name}")
            }
            _ => self.core_input(port),
        };
        let connections: Vec<_> = ports.iter().map(|port| (&*port.name, value(port))).collect();
        wires.collect::<String>() + &instance("dino_core", "core", &connections)
    }

    /// The pins for one of the core's inputs, with any bits that have none at rest.
    fn core_input(&self, input: &CorePort) -> String {
        if let (Some(zone), Some(port)) =
            (input.name.strip_prefix("mat_data_"), self.port(Role::MatData))
        {
            return format!("{}[{zone}]", active_high(port));
        }
        let role = INPUTS.iter().find(|(name, _)| *name == input.name).map(|&(_, role)| role);
        match role.and_then(|role| self.port(role)) {
            Some(port) if port.width() == input.width as usize => active_high(port),
            Some(port) => {
                format!("{{{}'d0, {}}}", input.width as usize - port.width(), active_high(port))
            }
            None => resting_value(input),
        }
    }

    fn dvi(&mut self) -> String {
        let Some(block) = &self.blocks.dvi else { return String::new() };
        let mut connections = vec![
            ("pixel_clock", "pixel_clock".to_owned()),
            ("serial_clock", "serial_clock".to_owned()),
            ("reset", "core_reset".to_owned()),
        ];
        let video = ["hsync", "vsync", "de", "red", "green", "blue"];
        connections.extend(video.map(|name| (name, self.read(name))));
        let lanes = ["blue_bits", "green_bits", "red_bits", "clock_bits"];
        connections.extend(lanes.map(|name| (name, name.to_owned())));
        let pad = |(lane, bits): (usize, &&str)| {
            format!(
                "ODDRX1F {name}_pad (\n    \
                 .SCLK(serial_clock), .RST(1'b0), .D0({bits}[0]), .D1({bits}[1]), .Q(tmds[{lane}])\n\
                 );\n",
                name = bits.trim_end_matches("_bits")
            )
        };
        formatdoc! {"
            wire [1:0] {wires};
            {output}
            // Each pad sends one bit while the serial clock is high, and the next while it is low.
            {pads}",
            wires = lanes.join(", "),
            output = instance(block.name(), "dvi", &connections),
            pads = lanes.iter().enumerate().map(pad).collect::<String>(),
        }
    }

    fn timed_video_clock(&self) -> String {
        let Some((port, _)) = self.target.board.timed_video_clock() else { return String::new() };
        formatdoc! {"
            // The clock leaves through a pad's register, as the pixels do, and a quarter of a period
            // after them. So they are steady at both its edges.
            altddio_out #(.width(1)) video_clock_pad (
                .outclock(late_clock), .datain_h(1'b1), .datain_l(1'b0), .dataout({})
            );
            ",
            port.name()
        }
    }

    fn digits(&mut self) -> String {
        let (Some(block), Some(segments)) = (&self.blocks.digits, self.port(Role::Segments)) else {
            return String::new();
        };
        let mut connections = vec![("digits".to_owned(), self.read("score_digits"))];
        let mut outputs = vec![(segments, "score_segments", 7 * SCORE_DIGITS)];
        if let Some(select) = self.port(Role::DigitSelect) {
            connections.insert(0, ("clock".to_owned(), "game_clock".to_owned()));
            let shared = ["segments", "select"].map(|name| (name.into(), format!("score_{name}")));
            connections.extend(shared);
            outputs = vec![(segments, "score_segments", 7), (select, "score_select", SCORE_DIGITS)];
        } else {
            let digit =
                |place| (format!("segments_{place}"), slice("score_segments", 7 * place, 7));
            connections.extend((0..SCORE_DIGITS).map(digit));
        }
        let (mut wires, mut assignments) = (String::new(), String::new());
        for (port, wire, bits) in outputs {
            wires += &format!("wire {}{wire};\n", range(bits));
            assignments += &drive(port, &self.part_of(wire, bits, 0, port.width()));
        }
        wires + &instance(block.name(), "score", &connections) + &assignments
    }

    /// `bits` bits of a wire from bit `lowest` up, noting that the others are spare.
    fn part_of(&mut self, wire: &str, wire_bits: usize, lowest: usize, bits: usize) -> String {
        let spare = [(0, lowest), (lowest + bits, wire_bits - lowest - bits)];
        let spare = spare.into_iter().filter(|&(_, bits)| bits > 0);
        self.spare_bits.extend(spare.map(|(lowest, bits)| slice(wire, lowest, bits)));
        if bits == wire_bits { wire.to_owned() } else { slice(wire, lowest, bits) }
    }

    fn assignments(&mut self) -> String {
        let ports = self.target.ports.iter();
        ports.filter_map(|port| Some(drive(port, &self.output_value(port)?))).collect()
    }

    /// What a port shows, active high, if it is simply wired to something.
    fn output_value(&mut self, port: &Port) -> Option<String> {
        let (key, width) = (port.role.key(), port.width());
        Some(match port.role {
            Role::Hsync | Role::Vsync | Role::De | Role::Buzzer | Role::MoveTx => self.read(key),
            // A narrow DAC takes the top bits, in which the palette's colours all differ.
            Role::Red | Role::Green | Role::Blue => {
                let wire = self.read(key);
                self.part_of(&wire, COLOUR_BITS, COLOUR_BITS - width, width)
            }
            Role::MatClock => {
                let zones = (0..width).rev().map(|zone| self.read(&format!("mat_clock_{zone}")));
                format!("{{{}}}", zones.collect::<Vec<_>>().join(", "))
            }
            Role::Audio => repeated(&self.read("buzzer"), width),
            Role::VideoClock if port.wiring.chip.is_none() => "pixel_clock".to_owned(),
            Role::LedLocked => "locked".to_owned(),
            Role::LedSensor => self.read("sensor_alive"),
            Role::LedOverrun => self.read("painter_overrun"),
            Role::SensorTx | Role::SensorSet | Role::HoldHigh => repeated("1'b1", width),
            Role::HoldLow => repeated("1'b0", width),
            _ => return None,
        })
    }

    fn unused(&self, core_ports: &[CorePort]) -> String {
        let unread = core_ports.iter().filter(|port| port.direction == Direction::Output);
        let unread = unread.filter(|port| !self.used.contains(&port.name));
        let unread = unread.map(|port| format!("core_{}", port.name));
        let bits: Vec<_> = unread.chain(self.spare_bits.iter().cloned()).collect();
        if bits.is_empty() {
            return String::new();
        }
        formatdoc! {"
            // This board has no pins for these. The name tells linters that this is meant.
            wire unused = &{{
            {}}};
            ",
            indented(&bits.join(",\n"))
        }
    }
}

fn active_high(input: &Port) -> String {
    format!("{}{}", if input.wiring.active_low { "~" } else { "" }, input.name())
}

/// Assigns an active-high value to an output, in the way that the board wants it.
fn drive(output: &Port, value: &str) -> String {
    let name = output.name();
    let level = format!("{}{value}", if output.wiring.active_low { "~" } else { "" });
    if !output.wiring.open_drain {
        return format!("assign {name} = {level};\n");
    }
    let mut text = format!("wire {}{name}_level = {level};\n", range(output.width()));
    for pin in output.pins() {
        let bit = pin.name.replacen(&name, &format!("{name}_level"), 1);
        text += &format!("assign {} = {bit} ? 1'bz : 1'b0;  // open drain\n", pin.name);
    }
    text
}
