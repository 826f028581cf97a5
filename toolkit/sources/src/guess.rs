//! Says what a design's own ports are for, as `pins.toml` would: by where its constraints put them on a
//! board that dino knows, and else by their names.

use crate::port_map::PortMap;
use dino_boards::{PinUse, Recognized};
use dino_video::OwnPort;
use dino_video::names::{
    self, BUTTON_ROWS, CHIP_BLANKING, CHIP_CLOCKS, CHIP_SYNCS, COLOURS, RESETS, SYNCS, VIDEO_CHIPS,
};
use std::fmt::Write;

const NEEDED: [&str; 6] = ["pixel_clock", "hsync", "vsync", "red", "green", "blue"];
/// Lines from other devices that are high when those are silent, by a word in their names.
const IDLE_HIGH: [&str; 6] = ["ps2", "rx", "uart", "miso", "sda", "scl"];
const MOST_COLOUR_BITS: u32 = 8;

struct Guesser<'a> {
    /// Those of which nothing has been said yet.
    ports: Vec<&'a OwnPort>,
    map: &'a PortMap,
    board: Option<&'a Recognized>,
    /// The pins that have been given a port.
    given: Vec<&'static str>,
    clock_hz: Option<u64>,
    left_out: Vec<&'a str>,
    lines: String,
    kinds: String,
}

/// The text of a `pins.toml` for the ports that `map` leaves out. `None` if the design needs none.
pub fn pins_file(ports: &[OwnPort], map: &PortMap, board: Option<&Recognized>) -> Option<String> {
    let mut ports = Vec::from_iter(ports.iter().filter(|it| !map.has(&it.port.name)));
    let given = NEEDED.into_iter().chain(["reset"]);
    let given = Vec::from_iter(given.filter(|pin| {
        map.gives(pin) || (*pin != "reset" && ports.iter().any(|it| it.port.name == *pin))
    }));
    if NEEDED.iter().all(|pin| given.contains(pin)) {
        return None;
    }
    ports.retain(|it| !given.contains(&&*it.port.name) && it.port.name != "game_clock");
    let (clock_hz, left_out, lines, kinds) = Default::default();
    let mut guesser = Guesser { ports, map, board, given, clock_hz, left_out, lines, kinds };
    guesser.clock();
    guesser.reset();
    guesser.syncs();
    guesser.colours();
    guesser.video_chip();
    guesser.the_rest();
    let Guesser { clock_hz, left_out, lines, kinds, .. } = guesser;
    let left_out = if left_out.is_empty() {
        String::new()
    } else {
        format!("left_out = \"{}\"\n", left_out.join(" "))
    };
    let rate = clock_hz.map_or(String::new(), |hertz| format!("clock_hz = {hertz}\n"));
    let kinds = if kinds.is_empty() { kinds } else { format!("[kinds]\n{kinds}") };
    Some(format!("version = 1\n{rate}{left_out}[ports]\n{lines}{kinds}"))
}

impl<'a> Guesser<'a> {
    fn say(&mut self, port: &OwnPort, meaning: &str) {
        let _ = writeln!(self.lines, "{} = {meaning}", port.port.name);
        self.ports.retain(|it| it.port.name != port.port.name);
    }

    fn leave_out(&mut self, port: &'a OwnPort) {
        self.left_out.push(&port.port.name);
        self.ports.retain(|it| it.port.name != port.port.name);
    }

    /// Where the board has a port's bit with this index.
    fn use_of(&self, port: &OwnPort, index: u32) -> Option<PinUse> {
        let (name, uses) = (&port.port.name, &self.board?.uses);
        uses.get(&format!("{name}[{index}]"))
            .or(uses.get(name).filter(|_| port.port.width == 1))
            .copied()
    }

    fn best(&self, is_input: bool, table: &str) -> Option<&'a OwnPort> {
        let ports = self
            .ports
            .iter()
            .filter(|it| it.port.is_input() == is_input && (it.is_used || !is_input));
        let ranked =
            ports.filter_map(|&it| Some(((!it.is_used, names::rank(table, &it.port.name)?), it)));
        ranked.min_by_key(|(rank, _)| *rank).map(|(_, port)| port)
    }

    fn on_pin(&self, wanted: PinUse) -> Option<&'a OwnPort> {
        self.ports
            .iter()
            .copied()
            .find(|it| it.port.width == 1 && self.use_of(it, it.lowest) == Some(wanted))
    }

    /// Makers' templates have several oscillators. Those of one rate are one clock here.
    fn clock(&mut self) {
        if self.given.contains(&"pixel_clock") {
            return;
        }
        let mut inputs = self.ports.clone();
        inputs.retain(|it| it.port.is_input() && it.port.width == 1 && it.is_used);
        let rank = |it: &&OwnPort| {
            let name = it.port.name.to_lowercase();
            let is_named =
                (name.contains("clk") || name.contains("clock")) && !name.contains("ps2");
            let is_on_pin = self.use_of(it, it.lowest) == Some(PinUse::Clock);
            (
                it.clocked_cells != Some(0),
                is_on_pin,
                names::is_oscillator(&name),
                is_named,
                it.clocked_cells,
            )
        };
        let Some(best) = inputs.iter().copied().max_by_key(rank) else { return };
        let named_hz = names::hertz_in(&best.port.name);
        let stated_hz = self.board.filter(|_| rank(&best).1).map(|board| board.clock_hz);
        self.clock_hz = stated_hz.or(named_hz.filter(|_| names::is_oscillator(&best.port.name)));
        for port in inputs {
            let is_twin = named_hz.is_some()
                && names::hertz_in(&port.port.name) == named_hz
                && names::is_oscillator(&port.port.name);
            if port.port.name == best.port.name || is_twin {
                self.say(port, "\"pixel_clock\"");
            }
        }
    }

    /// What the logic does with a reset is surer than its name, or than the button that it is on.
    fn reset(&mut self) {
        let Some(port) = self
            .best(true, RESETS)
            .filter(|it| it.port.width == 1 && !self.given.contains(&"reset"))
        else {
            return;
        };
        let by_board = match self.use_of(port, port.lowest) {
            Some(PinUse::Button { is_active_low }) => Some(is_active_low),
            _ => None,
        };
        let is_low =
            port.resets_when_low.or(by_board).unwrap_or(names::is_usually_low(&port.port.name));
        self.say(port, if is_low { "\"!reset\"" } else { "\"reset\"" });
    }

    fn syncs(&mut self) {
        for ((pin, on_board), table) in
            [("hsync", PinUse::Hsync), ("vsync", PinUse::Vsync)].into_iter().zip(SYNCS)
        {
            if let Some(port) = self.on_pin(on_board).or(self.best(false, table))
                && !self.given.contains(&pin)
            {
                self.say(port, &format!("\"{pin}\""));
            }
        }
    }

    fn colours(&mut self) {
        let packed = self.best(false, names::PACKED_COLOURS);
        let widths = packed.and_then(|port| names::packed_widths(port.port.width as usize));
        let all = [0, 1, 2].map(|colour| {
            let bits = [self.bits_on_board(colour), self.bits_named(COLOURS[colour])]
                .into_iter()
                .find(|it| !it.is_empty());
            bits.or_else(|| {
                let (port, widths) = packed.zip(widths)?;
                let below: usize = widths[colour + 1..].iter().sum();
                Some(bits_of(port).skip(below).take(widths[colour]).collect())
            })
        });
        for (pin, bits) in ["red", "green", "blue"].into_iter().zip(all) {
            let (Some(bits), false) = (bits, self.given.contains(&pin)) else { continue };
            let bits = &bits[bits.len().saturating_sub(MOST_COLOUR_BITS as usize)..];
            let follows = |a: &Bit, b: &Bit| {
                a.0.port.name == b.0.port.name
                    && a.1.abs_diff(b.1) == 1
                    && (b.1 < a.1) == a.0.is_ascending
            };
            let mut low = 0;
            for run in bits.chunk_by(follows) {
                let (port, ends) = (run[0].0, [run[0].1, run[run.len() - 1].1]);
                let target = if run.len() == bits.len() {
                    pin.into()
                } else {
                    part(pin, low as u32, (low + run.len() - 1) as u32)
                };
                let _ = match run.len() == port.port.width as usize {
                    true => writeln!(self.lines, "{} = \"{target}\"", port.port.name),
                    false => writeln!(
                        self.lines,
                        "\"{}\" = \"{target}\"",
                        part(&port.port.name, ends[0], ends[1])
                    ),
                };
                self.ports.retain(|it| it.port.name != port.port.name);
                low += run.len();
            }
        }
    }

    fn bits_on_board(&self, wanted: usize) -> Vec<Bit<'a>> {
        let mut placed = Vec::new();
        for bit in
            self.ports.iter().filter(|it| !it.port.is_input()).flat_map(|&port| bits_of(port))
        {
            if let Some(PinUse::Colour { colour, weight }) = self.use_of(bit.0, bit.1)
                && colour == wanted
            {
                placed.push((weight, bit));
            }
        }
        placed.sort_by_key(|(weight, _)| *weight);
        placed.into_iter().map(|(_, bit)| bit).collect()
    }

    /// A bus, or several ports with numbers in their names.
    fn bits_named(&self, table: &str) -> Vec<Bit<'a>> {
        let Some(first) = self.best(false, table) else { return Vec::new() };
        let mut ports = self.ports.clone();
        ports.retain(|it| {
            !it.port.is_input() && names::split(&it.port.name).0 == names::split(&first.port.name).0
        });
        ports.sort_by_key(|it| names::split(&it.port.name).1);
        ports.into_iter().flat_map(bits_of).collect()
    }

    fn video_chip(&mut self) {
        let of_chip = |table| names::combined(&VIDEO_CHIPS, table);
        let blanking = self
            .on_pin(PinUse::Unblank)
            .or(self.best(false, &format!("{} blankn nblank", of_chip(CHIP_BLANKING))));
        if let Some(port) = blanking.filter(|it| it.port.width == 1 && !self.map.gives("blank")) {
            if port.is_used { self.say(port, "\"!blank\"") } else { self.leave_out(port) }
        }
        let clock = self.on_pin(PinUse::VideoClock).or(self.best(false, &of_chip(CHIP_CLOCKS)));
        if let Some(port) = clock.filter(|it| it.port.width == 1 && !self.map.gives("video_clock"))
        {
            self.say(port, "\"video_clock\"");
        }
        if let Some(port) = self.best(false, &of_chip(CHIP_SYNCS)) {
            self.leave_out(port);
        }
    }

    fn the_rest(&mut self) {
        for port in self.ports.clone() {
            let (name, lower) = (&port.port.name, port.port.name.to_lowercase());
            let is_word = |word: &&str| {
                lower.split('_').any(|own| own.starts_with(word) || own.ends_with(word))
            };
            let is_button =
                names::rank(BUTTON_ROWS, name).is_some() || names::arrow_in(name).is_some();
            if !port.port.is_input() {
                // Nothing here has a use for a clock that goes to another chip.
                let is_lamp = ["led", "hex", "seg"].iter().any(is_word);
                if lower.contains("clk") || port.port.width > 64 || !(port.is_used || is_lamp) {
                    self.leave_out(port);
                }
            } else if !port.is_used {
                self.leave_out(port);
            } else if port.port.width == 1 && IDLE_HIGH.iter().any(is_word) {
                self.say(port, "1");
            } else {
                let (kind, is_low) = match self.use_of(port, port.lowest) {
                    Some(PinUse::Button { is_active_low }) => (Some("button"), is_active_low),
                    Some(PinUse::Switch) => (Some("switch"), false),
                    _ if names::rank(names::SWITCH_ROWS, name).is_some() => (Some("switch"), false),
                    _ => (
                        is_button.then_some("button"),
                        names::is_usually_low(name) && (is_button || lower.ends_with("_n")),
                    ),
                };
                // It must not be taken for a pin of the contract.
                let pin = if ["reset", "seed"].contains(&&**name) {
                    format!("{name}_pin")
                } else {
                    name.clone()
                };
                if is_low || pin != *name {
                    self.say(port, &format!("\"{}{pin}\"", if is_low { "!" } else { "" }));
                }
                if let Some(kind) = kind
                    && (kind == "button") != (port.port.width == 1)
                {
                    let _ = writeln!(self.kinds, "{pin} = \"{kind}\"");
                }
            }
        }
    }
}

fn part(name: &str, one_end: u32, other: u32) -> String {
    if one_end == other {
        format!("{name}[{other}]")
    } else {
        format!("{name}[{}:{}]", one_end.max(other), one_end.min(other))
    }
}

/// A port, and an index in it.
type Bit<'a> = (&'a OwnPort, u32);

/// The least significant first.
fn bits_of(port: &OwnPort) -> impl Iterator<Item = Bit<'_>> {
    let highest = port.lowest + port.port.width - 1;
    (0..port.port.width)
        .map(move |bit| (port, if port.is_ascending { highest - bit } else { port.lowest + bit }))
}
