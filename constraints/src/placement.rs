//! Decides which of a board's pins each pin of a design gets.
//!
//! A pin takes the board file's line that has its name, or the controls or digits that it is named after,
//! or the button in its direction, or else the next free buttons, switches or LEDs. A line that reaches
//! nothing is an error, and an input that gets nothing is a warning.

use crate::board::pins::check_wiring;
use crate::board::port::{Named, Pool, TopPort};
use crate::board::role::Role;
use crate::{Board, namesakes};
use dino_blocks::MOST_CHORD_SWITCHES;
use dino_files::InputError;
use dino_video::{Kind, Pin, Pins};

/// Names that the top level has uses of its own for, beside those with one of `PREFIXES`.
const TOP_LEVEL_NAMES: [&str; 20] = [
    "clocks",
    "core",
    "score",
    "startup",
    "dvi",
    "blanking",
    "locked",
    "unused",
    "serial_clock",
    "late_clock",
    "dark_leds",
    "red_bits",
    "green_bits",
    "blue_bits",
    "clock_bits",
    "red_lane",
    "green_lane",
    "blue_lane",
    "clock_lane",
    "lanes_run",
];

const PREFIXES: [&str; 3] = ["core_", "score_", "chord_"];

pub(crate) struct Placement {
    /// The top level's ports, in order.
    pub ports: Vec<TopPort>,
    /// For the ports that are the design's own: a port's key, and the pins that make up its bits.
    pub links: Vec<(String, Vec<Pin>)>,
    /// The buttons and switches that the board has no room for.
    pub unplaced: Vec<String>,
    pub chord: Option<Chord>,
}

/// Two buttons that stand in for switches.
pub(crate) struct Chord {
    /// Each as a port and one of its bits.
    pub buttons: [(TopPort, usize); 2],
    /// In the order in which they come on.
    pub switches: Vec<Pin>,
}

impl Placement {
    pub fn new(pins: &Pins, board: &Board) -> Result<Self, InputError> {
        let is_ours = |named: &&Named| named.design.as_ref().is_none_or(|it| it == pins.design());
        let named: Vec<&Named> = board.named.iter().filter(is_ours).collect();
        let mut placement = Self {
            ports: board.ports.clone(),
            links: Vec::new(),
            unplaced: Vec::new(),
            chord: None,
        };
        let own = pins
            .all()
            .iter()
            .filter(|it| ![Kind::Clock, Kind::Reset, Kind::Video].contains(&it.kind));
        let mut waiting: Vec<Pin> = own.cloned().collect();
        for entry in &named {
            let sharers = waiting.extract_if(.., |pin| pin.board_name == entry.port.key).collect();
            placement.add_named(&entry.port, sharers, pins, board).map_err(|why| {
                let error = InputError::new(why).at_line(entry.line);
                error.in_file(board.path.as_deref().unwrap_or(board.name().as_ref()))
            })?;
        }

        // Even a line that this circuit has no use for keeps its pins, as something is wired there.
        let taken = board.ports.iter().chain(named.iter().map(|it| &it.port));
        let taken: Vec<_> = taken.flat_map(|port| &port.wiring.at.0).collect();
        let free = |pool: &Pool| -> Pool {
            pool.iter().filter(|it| !taken.contains(&&it.wiring.at.0[0])).cloned().collect()
        };
        let [mut buttons, mut switches, mut leds] =
            [&board.pools.buttons, &board.pools.switches, &board.pools.leds].map(free);
        // A seed takes whatever switches are left.
        waiting.sort_by_key(|pin| pin.kind == Kind::Seed);
        let (mut lacking, mut chorded) = (Vec::new(), Vec::new());
        // The reset's button and the PLL's LED give way to a pin that is named after them.
        let mut own_ports = board.ports.clone();
        own_ports.retain(|port| [Role::Reset, Role::LedLocked].contains(&port.role));
        let mut all_namesakes = Vec::new();
        for pin in &waiting {
            let mut found = namesakes::take_controls(
                pin,
                vec![&mut buttons, &mut switches, &mut leds, &mut own_ports],
            );
            if namesakes::is_for_digits(pin) && pins.of_kind(Kind::Digits).is_none() {
                let is_free = |part: &TopPort| {
                    placement.ports.iter().any(|it| it.wiring.at.0.contains(&part.wiring.at.0[0]))
                };
                found.extend(namesakes::digits_for(pin, &board.ports).filter(is_free));
            }
            found.iter().for_each(|part| namesakes::give_way(&mut placement.ports, part));
            all_namesakes.push(found);
        }
        for (pin, found) in waiting.into_iter().zip(&mut all_namesakes) {
            let width = pin.width as usize;
            let pool = match pin.kind {
                _ if !found.is_empty() || namesakes::is_for_digits(&pin) => found,
                Kind::Button if buttons.len() >= width.min(switches.len()).max(1) => &mut buttons,
                Kind::Switch if switches.is_empty() => &mut buttons,
                Kind::Button | Kind::Switch | Kind::Seed => &mut switches,
                Kind::Led => &mut leds,
                _ => &mut Pool::new(),
            };
            let port = joined(pool.drain(..width.min(pool.len())));
            let placed = port.as_ref().map_or(0, TopPort::width);
            let is_spare_switch = (pin.kind, width, placed) == (Kind::Switch, 1, 0);
            if is_spare_switch && board.pools.has_chord && chorded.len() < MOST_CHORD_SWITCHES {
                chorded.push(pin.clone());
            } else if pin.is_required && placed < width {
                lacking.push(pin.clone());
            } else if placed < width && matches!(pin.kind, Kind::Button | Kind::Switch) {
                let part =
                    if placed > 0 { format!("[{}:{placed}]", width - 1) } else { String::new() };
                placement.unplaced.push(format!("{}{part}", pin.name));
            }
            if let Some(port) = port {
                placement.link(TopPort { key: pin.name.clone(), ..port }, vec![pin]);
            }
        }
        refuse_lacking(&lacking, board)?;
        if !chorded.is_empty() {
            placement.add_chord(board, chorded);
        }
        let dark = joined(leds.into_iter()).map(|port| TopPort {
            role: Role::Dark,
            key: Role::Dark.key().into(),
            purpose: Role::Dark.purpose().into(),
            ..port
        });
        placement.ports.extend(dark);
        placement.ports.sort_by_key(|port| port.role);
        Ok(placement)
    }

    /// `sharers` are the pins that go by this line's name.
    fn add_named(
        &mut self,
        port: &TopPort,
        sharers: Vec<Pin>,
        pins: &Pins,
        board: &Board,
    ) -> Result<(), String> {
        let (key, count, design) = (&port.key, port.width(), pins.design());
        let Some(first) = sharers.first() else {
            if let Some(pin) = pins.all().iter().find(|pin| pin.holds_high.contains(key)) {
                let purpose = format!("Stays high, for the device on {}", pin.name);
                self.ports.push(TopPort { purpose, ..port.clone() });
            } else if !pins.all().iter().any(|pin| pin.spares.contains(key)) {
                let names =
                    pins.all().iter().filter(|it| ![Kind::Clock, Kind::Video].contains(&it.kind));
                let mut names: Vec<_> = names.map(|pin| pin.board_name.as_str()).collect();
                names.dedup();
                return Err(format!(
                    "`{key}` reaches nothing, as {design} has no such pin; correct it, or move it under \
                     [designs.NAME] if it is another design's. The pins are {}",
                    names.join(", ")
                ));
            }
            return Ok(());
        };
        let bits: usize = sharers.iter().map(|pin| pin.width as usize).sum();
        if count > bits || (count < bits && (first.is_required || sharers.len() > 1)) {
            return Err(format!("`{key}` has {count} pins; give {bits}"));
        }
        let role = if first.is_input { Role::Input } else { Role::Output };
        check_wiring(&TopPort { role, ..port.clone() }, board.family())?;
        self.link(TopPort { role, ..port.clone() }, sharers);
        Ok(())
    }

    /// A button that nothing else uses gets a port for the chord's sake.
    fn add_chord(&mut self, board: &Board, switches: Vec<Pin>) {
        let buttons = [0, 1].map(|index| {
            let button = &board.pools.buttons[index];
            let bit_in = |port: &TopPort| {
                port.wiring.at.0.iter().position(|it| *it == button.wiring.at.0[0])
            };
            let used = self.ports.iter().find_map(|port| Some((port.clone(), bit_in(port)?)));
            used.unwrap_or_else(|| {
                let (key, purpose) = (format!("chord_button_{index}"), "Half of the chord".into());
                let port = TopPort { key, purpose, ..button.clone() };
                self.ports.push(port.clone());
                (port, 0)
            })
        });
        self.chord = Some(Chord { buttons, switches });
    }

    fn link(&mut self, mut port: TopPort, pins: Vec<Pin>) {
        if PREFIXES.iter().any(|prefix| port.key.starts_with(prefix)) {
            port.key.insert_str(0, "pin_");
        }
        while TOP_LEVEL_NAMES.contains(&&*port.key)
            || self.ports.iter().any(|other| other.key == port.key || other.name() == port.name())
        {
            port.key += "_pin";
        }
        port.purpose.clone_from(&pins[0].purpose);
        self.links.push((port.key.clone(), pins));
        self.ports.push(port);
    }

    /// The design's pins behind a port, lowest first.
    pub fn pins_of(&self, port: &TopPort) -> &[Pin] {
        self.links.iter().find(|(key, _)| *key == port.key).map_or(&[], |(_, pins)| pins)
    }
}

/// Controls of one pool as one port.
fn joined(controls: impl Iterator<Item = TopPort>) -> Option<TopPort> {
    let controls: Vec<_> = controls.collect();
    let mut whole = controls.first()?.clone();
    whole.wiring.at.0 = controls.iter().flat_map(|it| it.wiring.at.0.clone()).collect();
    whole.io_standards = controls.iter().flat_map(|it| it.io_standards.clone()).collect();
    let labels: Vec<_> = controls.iter().filter_map(|it| it.wiring.label.as_deref()).collect();
    whole.wiring.label = match labels[..] {
        [first, _, _, _, _, .., last] => format!("{first} to {last}"),
        _ => labels.join(", "),
    }
    .try_into()
    .ok();
    Some(whole)
}

fn refuse_lacking(pins: &[Pin], board: &Board) -> Result<(), InputError> {
    let describe = |sharers: &[Pin]| match sharers.iter().map(|pin| pin.width).sum::<u32>() {
        1 => format!("{} (1 pin)", sharers[0].board_name),
        count => format!("{} ({count} pins)", sharers[0].board_name),
    };
    let keys: Vec<_> = pins.chunk_by(|a, b| a.board_name == b.board_name).map(describe).collect();
    if keys.is_empty() {
        return Ok(());
    }
    let (name, keys) = (board.name(), keys.join(", "));
    let file = match board.verified() {
        Some(_) => format!("a copy of its file (`dino boards {name} > my-board.toml`)"),
        None => "its file".to_owned(),
    };
    Err(InputError::new(format!(
        "{name} lacks pins that this circuit needs; choose free ones and add {keys} to [pins] in {file}"
    )))
}
