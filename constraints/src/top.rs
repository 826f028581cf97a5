//! The module `dino_top`, which joins the core to one board's pins.
//!
//! It holds wiring and vendor parts only. All logic is in rust-hdl blocks.

use crate::board::port::TopPort;
use crate::board::role::Role;
use crate::flow::{TOP, Target};
use crate::placement::{Chord, Placement};
use crate::vendor::{dvi_pads, intel};
use crate::verilog::{indented, instance, range, repeated, resting_value, slice};
use crate::{Board, Clocks};
use dino_blocks::BoardBlock;
use dino_netlist::{Design, Direction};
use dino_video::{Kind, Pin, Pins};
use indoc::formatdoc;

const COLOUR_BITS: usize = 8;
const SCORE_DIGITS: usize = 6;

/// The rust-hdl blocks that a board's top level has beside the core.
pub(crate) struct Blocks {
    reset: Design,
    digits: Option<Design>,
    dvi: Option<Design>,
    chord: Option<Design>,
    /// Makes `de`, if the board needs one and the design has none.
    blanking: Option<Design>,
}

impl Blocks {
    pub fn of(
        board: &Board,
        pins: &Pins,
        placement: &Placement,
        clocks: &Clocks,
        has_own_pll: bool,
    ) -> Self {
        let slow_hz = pins.named("game_clock").map_or(clocks.pixel_hz(), |_| clocks.game_hz());
        let chord =
            |chord: &Chord| BoardBlock::Chord { switches: chord.switches.len(), clock_hz: slow_hz };
        let digits = match board.port(Role::DigitSelect) {
            Some(select) => BoardBlock::ScannedDigits { count: select.width() },
            None => BoardBlock::DirectDigits,
        };
        let needs_de =
            board.port(Role::Tmds).or(board.port(Role::De)).is_some() && pins.named("de").is_none();
        Self {
            reset: BoardBlock::StartupReset.design(),
            digits: board
                .port(Role::Segments)
                .and(pins.of_kind(Kind::Digits))
                .map(|_| digits.design()),
            dvi: board
                .port(Role::Tmds)
                .and(board.family().dvi.as_ref())
                .map(|dvi| dvi.block.design()),
            chord: placement.chord.as_ref().map(|it| chord(it).design()),
            blanking: (needs_de && !has_own_pll)
                .then(|| BoardBlock::DataEnable(clocks.mode()).design()),
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &Design> {
        let optional = [&self.digits, &self.dvi, &self.chord, &self.blanking];
        [&self.reset].into_iter().chain(optional.into_iter().flatten())
    }
}

pub(crate) fn write(
    target: &Target,
    module: &str,
    pins: &Pins,
    placement: &Placement,
    blocks: &Blocks,
) -> String {
    let mut top = Top { target, pins, placement, blocks, used: Vec::new(), spare_bits: Vec::new() };
    let outputs =
        [top.blanking(), top.dvi(), top.timed_video_clock(), top.digits(), top.assignments()];
    let mut sections = vec![top.clocks(), top.reset(), top.chord(), top.core(module)];
    sections.extend(outputs);
    sections.push(top.unused());
    sections.retain(|section| !section.is_empty());
    formatdoc! {"
        // {name} on the {title}, in {mode}.
        // A name that ends in _n is active low.
        `default_nettype none

        module {TOP} (
        {ports});
        {body}endmodule

        `default_nettype wire
        ",
        name = pins.design(),
        title = target.board.title(),
        mode = target.clocks.mode().name,
        ports = indented(&port_list(&target.ports)),
        body = indented(&sections.join("\n")),
    }
}

fn port_list(ports: &[&TopPort]) -> String {
    let declare = |(index, port): (usize, &&TopPort)| {
        let direction = if port.role.is_input() { "input " } else { "output" };
        let name = port.name() + if index + 1 < ports.len() { "," } else { "" };
        let label = port.wiring.label.as_ref().map_or(String::new(), |label| format!(" ({label})"));
        let (range, purpose) = (range(port.width()), &port.purpose);
        format!("{direction} wire {range:>7}{name:<15} // {purpose}{label}\n")
    };
    ports.iter().enumerate().map(declare).collect()
}

struct Top<'a> {
    target: &'a Target<'a>,
    pins: &'a Pins,
    placement: &'a Placement,
    blocks: &'a Blocks,
    /// The core's outputs that something reads.
    used: Vec<String>,
    /// Parts of wires that nothing reads.
    spare_bits: Vec<String>,
}

impl<'a> Top<'a> {
    fn port(&self, role: Role) -> Option<&'a TopPort> {
        self.target.ports.iter().copied().find(|port| port.role == role)
    }

    /// The wire on one of the core's outputs.
    fn read(&mut self, output: &str) -> String {
        self.used.push(output.to_owned());
        format!("core_{output}")
    }

    /// An output at another width. A number keeps its lowest bits.
    fn read_number(&mut self, pin: &Pin, bits: usize) -> String {
        let wire = self.read(&pin.name);
        self.part_of(&wire, pin.width as usize, 0, bits)
    }

    /// A colour keeps its highest bits, or repeats them to fill a wider DAC.
    fn read_colour(&mut self, name: &str, bits: usize) -> String {
        let (wire, width) =
            (self.read(name), self.pins.named(name).map_or(1, |it| it.width as usize));
        if bits <= width {
            return self.part_of(&wire, width, width - bits, bits);
        }
        let mut parts = vec![wire.clone(); bits / width];
        parts.extend(
            Some(bits % width)
                .filter(|&rest| rest > 0)
                .map(|rest| slice(&wire, width - rest, rest)),
        );
        format!("{{{}}}", parts.join(", "))
    }

    /// The clock for the top level's own blocks.
    fn slow_clock(&self) -> String {
        if self.target.has_game_clock { "game_clock" } else { "pixel_clock" }.into()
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
            ("clock", self.slow_clock()),
            ("locked", "locked".to_owned()),
            ("button", self.port(Role::Reset).map_or("1'b0".to_owned(), active_high)),
            ("reset", "core_reset".to_owned()),
        ];
        let reset = instance(self.blocks.reset.name(), "startup", &connections);
        format!("// Nothing starts until the clocks are steady.\nwire core_reset;\n{reset}")
    }

    fn chord(&self) -> String {
        let (Some(block), Some(chord)) = (&self.blocks.chord, &self.placement.chord) else {
            return String::new();
        };
        let [first, second] = chord.buttons.each_ref().map(|(port, bit)| match port.width() {
            1 => active_high(port),
            _ => slice(&active_high(port), *bit, 1),
        });
        let switches = "chord_switches";
        let connections = [
            ("clock", self.slow_clock()),
            ("first", first),
            ("second", second),
            ("switches", switches.into()),
        ];
        formatdoc! {"
            // This board is short of switches, so two buttons stand in for them.
            wire [{}:0] {switches};
            {}",
            chord.switches.len() - 1,
            instance(block.name(), "chord_buttons", &connections),
        }
    }

    fn core(&self, module: &str) -> String {
        let outputs = self.pins.all().iter().filter(|pin| !pin.is_input);
        let wires =
            outputs.map(|pin| format!("wire {}core_{};\n", range(pin.width as usize), pin.name));
        let value = |pin: &Pin| match pin.kind {
            Kind::Clock => pin.name.clone(),
            kind if kind == Kind::Reset || !pin.is_input => format!("core_{}", pin.name),
            _ => self.core_input(pin).unwrap_or_else(|| resting_value(pin.width, pin.rests_high)),
        };
        let connections: Vec<_> =
            self.pins.all().iter().map(|pin| (&pin.name, value(pin))).collect();
        wires.collect::<String>() + &instance(module, "core", &connections)
    }

    /// The board's pins for one of the core's inputs, with any bits that have none at rest.
    fn core_input(&self, input: &Pin) -> Option<String> {
        let mut chorded = self.placement.chord.iter().flat_map(|chord| &chord.switches);
        if let Some(bit) = chorded.position(|pin| pin.name == input.name) {
            return Some(slice("chord_switches", bit, 1));
        }
        let bits = input.width as usize;
        self.target.ports.iter().find_map(|port| {
            let sharers = self.placement.pins_of(port);
            let earlier = &sharers[..sharers.iter().position(|pin| pin.name == input.name)?];
            let lowest = earlier.iter().map(|pin| pin.width as usize).sum();
            Some(match bits.checked_sub(port.width()) {
                Some(0) => active_high(port),
                Some(rest) => format!(
                    "{{{}, {}}}",
                    resting_value(rest as u32, input.rests_high),
                    active_high(port)
                ),
                None => slice(&active_high(port), lowest, bits),
            })
        })
    }

    fn blanking(&mut self) -> String {
        let Some(block) = &self.blocks.blanking else { return String::new() };
        let mut connections = vec![("clock", "pixel_clock".to_owned())];
        connections.extend(["hsync", "vsync", "de"].map(|name| (name, self.read(name))));
        let comment =
            "// This board must be told where the picture is, and the design does not say.";
        format!("{comment}\nwire core_de;\n{}", instance(block.name(), "blanking", &connections))
    }

    fn dvi(&mut self) -> String {
        let (Some(block), Some(tmds)) = (&self.blocks.dvi, self.port(Role::Tmds)) else {
            return String::new();
        };
        let (mut wires, mut connections) = (String::new(), Vec::new());
        for port in block.ports() {
            let value = match &*port.name {
                "reset" => "core_reset".to_owned(),
                name @ ("hsync" | "vsync" | "de") => self.read(name),
                name @ ("red" | "green" | "blue") => self.read_colour(name, COLOUR_BITS),
                name => name.to_owned(),
            };
            if port.direction == Direction::Output {
                wires += &format!("wire {}{value};\n", range(port.width as usize));
            }
            connections.push((port.name, value));
        }
        let pads = dvi_pads(self.target.board.family(), tmds);
        format!("{wires}{}\n{pads}", instance(block.name(), "dvi", &connections))
    }

    fn timed_video_clock(&self) -> String {
        self.target
            .board
            .timed_video_clock()
            .map_or(String::new(), |(port, _)| intel::clock_pad(port))
    }

    fn digits(&mut self) -> String {
        let (Some(block), Some(segments), Some(pin)) =
            (&self.blocks.digits, self.port(Role::Segments), self.pins.of_kind(Kind::Digits))
        else {
            return String::new();
        };
        let mut connections = vec![("digits".to_owned(), self.read(&pin.name))];
        let mut outputs = vec![(segments, "score_segments", 7 * SCORE_DIGITS)];
        if let Some(select) = self.port(Role::DigitSelect) {
            connections.insert(0, ("clock".to_owned(), self.slow_clock()));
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
    fn output_value(&mut self, port: &TopPort) -> Option<String> {
        let (key, width) = (port.role.key(), port.width());
        Some(match port.role {
            Role::De if self.pins.named("de").is_none() && self.blocks.blanking.is_none() => {
                "1'b1".to_owned()
            }
            Role::Hsync | Role::Vsync | Role::De => self.read(key),
            Role::Red | Role::Green | Role::Blue => self.read_colour(key, width),
            Role::Output => match self.placement.pins_of(port) {
                [] => repeated("1'b1", width),
                [pin] => self.read_number(pin, width),
                pins => {
                    let parts = pins.iter().rev().map(|pin| self.read(&pin.name));
                    format!("{{{}}}", parts.collect::<Vec<_>>().join(", "))
                }
            },
            Role::Buzzer | Role::Audio => match self.pins.of_kind(Kind::Sound) {
                Some(pin) => repeated(&self.read(&pin.name), width),
                None => repeated("1'b0", width),
            },
            Role::Segments | Role::DigitSelect if self.blocks.digits.is_none() => {
                repeated("1'b0", width)
            }
            Role::VideoClock if port.wiring.chip.is_some() => return None,
            // The design has chosen its edge already.
            Role::VideoClock if self.pins.named(key).is_some() => {
                format!("{}{}", if port.wiring.active_low { "!" } else { "" }, self.read(key))
            }
            Role::VideoClock => "pixel_clock".to_owned(),
            Role::LedLocked => "locked".to_owned(),
            Role::HoldHigh => repeated("1'b1", width),
            Role::HoldLow | Role::Dark => repeated("1'b0", width),
            _ => return None,
        })
    }

    fn unused(&self) -> String {
        let unread =
            self.pins.all().iter().filter(|it| !it.is_input && !self.used.contains(&it.name));
        let mut bits: Vec<_> = unread.map(|pin| format!("core_{}", pin.name)).collect();
        bits.extend(self.spare_bits.iter().cloned());
        bits.extend((!self.target.has_game_clock).then(|| "game_clock".into()));
        bits.extend(self.pins.named("reset").is_none().then(|| "core_reset".into()));
        if bits.is_empty() {
            return String::new();
        }
        formatdoc! {"
            // Nothing here needs these. The name tells linters that this is meant.
            wire unused = &{{
            {}}};
            ",
            indented(&bits.join(",\n"))
        }
    }
}

fn active_high(input: &TopPort) -> String {
    format!("{}{}", if input.wiring.active_low { "~" } else { "" }, input.name())
}

/// Assigns an active-high value to an output, in the way that the board wants it.
fn drive(output: &TopPort, value: &str) -> String {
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
