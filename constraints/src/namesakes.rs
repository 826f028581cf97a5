//! Finds the buttons, switches, LEDs and digits that a design's pins are named after.

use crate::board::port::{Pool, TopPort};
use crate::board::role::Role;
use dino_video::names::{self, BUTTON_ROWS, LED_ROWS, SWITCH_ROWS};
use dino_video::{Kind, Pin};

const SEGMENTS: usize = 7;
/// Digilent's names for the segments that its digits share.
const SEGMENT_LETTERS: &str = "ca cb cc cd ce cf cg";

/// A name as it is compared. Rows of one kind are all alike, so that `led[3]` is `LD3`.
fn key(name: &str) -> (String, Option<usize>) {
    let row = [BUTTON_ROWS, SWITCH_ROWS, LED_ROWS]
        .into_iter()
        .find(|table| names::rank(table, name).is_some());
    let (stem, index) = names::split(name);
    (names::arrow_in(name).or(row).map_or(stem, String::from), index)
}

/// Takes a control for each bit of `pin`, from its lowest, for as long as one has that bit's name.
pub(crate) fn take_controls(pin: &Pin, mut pools: Vec<&mut Pool>) -> Pool {
    let mut taken = Pool::new();
    for bit in 0..pin.width {
        let wanted =
            key(&if pin.width == 1 { pin.name.clone() } else { format!("{}[{bit}]", pin.name) });
        let is_it = |port: &mut TopPort| {
            let is_same_way = port.role.is_input() == pin.is_input;
            port.width() == 1
                && is_same_way
                && port.wiring.label.as_deref().is_some_and(|label| key(label) == wanted)
        };
        let Some(control) = pools.iter_mut().find_map(|pool| pool.extract_if(.., is_it).next())
        else {
            break;
        };
        let role = if pin.is_input { Role::Input } else { Role::Output };
        taken.push(TopPort { role, ..control });
    }
    taken
}

/// Whether a design drives the segments of digits itself, with this pin.
pub(crate) fn is_for_digits(pin: &Pin) -> bool {
    let table = format!("seg segments sseg hex an anode anodes dp {SEGMENT_LETTERS}");
    pin.kind == Kind::Led && names::rank(&table, &pin.name).is_some()
}

/// The board's pins for such a pin, if its digits are wired in that way. The levels pass as they are.
pub(crate) fn digits_for(pin: &Pin, ports: &[TopPort]) -> Option<TopPort> {
    let port = |role| ports.iter().find(|port: &&TopPort| port.role == role);
    let (stem, index) = names::split(&pin.name);
    let (whole, first, most) = match (&*stem, port(Role::DigitSelect)) {
        ("hex", None) => (port(Role::Segments)?, SEGMENTS * index?, SEGMENTS),
        ("seg" | "segments" | "sseg", Some(_)) => (port(Role::Segments)?, 0, SEGMENTS),
        ("an" | "anode" | "anodes", Some(select)) => (select, index.unwrap_or(0), select.width()),
        (_, Some(_)) => (port(Role::Segments)?, names::rank(SEGMENT_LETTERS, &pin.name)?, 1),
        _ => return None,
    };
    let bits = first..whole.width().min(first + most.min(pin.width as usize));
    let mut part = TopPort { role: Role::Output, key: pin.name.clone(), ..whole.clone() };
    part.wiring.at.0 = whole.wiring.at.0.get(bits.clone()).filter(|it| !it.is_empty())?.into();
    (part.io_standards, part.wiring.active_low) = (whole.io_standards[bits].into(), false);
    Some(part)
}

/// Takes the pins of `part` out of whichever of `ports` has them.
pub(crate) fn give_way(ports: &mut Vec<TopPort>, part: &TopPort) {
    for port in ports.iter_mut() {
        let pins = port.wiring.at.0.drain(..).zip(port.io_standards.drain(..));
        (port.wiring.at.0, port.io_standards) =
            pins.filter(|(at, _)| !part.wiring.at.0.contains(at)).unzip();
    }
    ports.retain(|port| port.width() > 0);
}
