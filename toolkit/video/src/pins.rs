//! Reads a design's ports against the video contract.
#![allow(missing_docs)]

use crate::VideoMode;
use crate::controls::{self, Control};
use crate::pin::{Kind, Pin, read};
use dino_files::InputError;
use dino_netlist::Port;

const NEEDED: [&str; 6] = ["pixel_clock", "hsync", "vsync", "red", "green", "blue"];
/// All the pins of a video design, in the designer's order.
#[derive(Clone, Debug)]
pub struct Pins {
    design: String,
    pins: Vec<Pin>,
    controls: Vec<Control>,
    mode: Option<VideoMode>,
}

impl Pins {
    pub fn new(design: &str, ports: &[Port]) -> Result<Self, InputError> {
        let has = |name: &&str| ports.iter().any(|port| port.name == *name);
        let missing: Vec<_> = NEEDED.into_iter().filter(|name| !has(name)).collect();
        if !missing.is_empty() {
            let names: Vec<_> = ports.iter().map(|port| port.name.as_str()).collect();
            return Err(InputError::new(format!(
                "{design} lacks {}, which every video design needs; its ports are {}",
                missing.join(", "),
                if names.is_empty() { "none".into() } else { names.join(", ") }
            )));
        }
        let refuse = |why: String| InputError::new(format!("{design}: {why}"));
        let pins: Vec<Pin> = ports.iter().map(read).collect::<Result<_, _>>().map_err(refuse)?;
        for kind in [Kind::Sound, Kind::Digits] {
            if let [one, other, ..] = Vec::from_iter(pins.iter().filter(|pin| pin.kind == kind))[..]
            {
                let (one, other) = (&one.name, &other.name);
                return Err(refuse(format!("`{one}` and `{other}` do the same job; keep one")));
            }
        }
        let mode = ports.iter().find_map(|port| port.tags.get("mode"));
        let mode = mode.map(|name| VideoMode::standard_or_names(name)).transpose();
        let controls = controls::of(&pins).map_err(refuse)?;
        Ok(Self { design: design.into(), controls, pins, mode: mode.map_err(refuse)? })
    }

    pub fn design(&self) -> &str {
        &self.design
    }

    pub fn all(&self) -> &[Pin] {
        &self.pins
    }

    pub fn named(&self, name: &str) -> Option<&Pin> {
        self.pins.iter().find(|pin| pin.name == name)
    }

    /// The first of a kind.
    pub fn of_kind(&self, kind: Kind) -> Option<&Pin> {
        self.pins.iter().find(|pin| pin.kind == kind)
    }

    /// Each bit that a script or a key can work.
    pub fn controls(&self) -> &[Control] {
        &self.controls
    }

    /// The largest number that `seed` takes, which is 0 if there is no such pin.
    pub fn max_seed(&self) -> u64 {
        self.of_kind(Kind::Seed).map_or(0, |seed| u64::MAX >> (64 - seed.width))
    }

    pub(crate) fn mode(&self) -> Option<VideoMode> {
        self.mode
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;
    use dino_netlist::Direction;

    /// The contract's ports, and `more`, each written as `in|out name width word word=text`.
    pub fn pins_with(more: &[&str]) -> Result<Pins, String> {
        let least = ["in pixel_clock 1", "out hsync 1", "out vsync 1", "out red 1", "out green 8"];
        let port = |line: &&str| {
            let words: Vec<_> = line.split(' ').collect();
            let tags = words[3..].iter().map(|tag| tag.split_once('=').unwrap_or((tag, "")));
            let direction = if words[0] == "in" { Direction::Input } else { Direction::Output };
            let mut port = Port::new(words[1], direction, words[2].parse().unwrap());
            port.tags.extend(tags.map(|(word, text)| (word.into(), text.into())));
            port
        };
        let ports: Vec<_> = least.iter().chain(more).map(port).collect();
        Pins::new("game", &ports).map_err(|error| error.to_string())
    }

    #[test]
    fn a_pin_that_says_nothing_gets_its_kind_from_its_shape() {
        let more = ["out blue 2", "in fire 1", "in level 3", "out won 1", "out speaker 1"];
        let kinds: Vec<_> = pins_with(&more).unwrap().all()[6..].iter().map(|it| it.kind).collect();
        assert_eq!(kinds, [Kind::Button, Kind::Switch, Kind::Led, Kind::Sound]);
    }

    #[test]
    fn each_slip_is_refused_by_name() {
        assert!(pins_with(&[]).unwrap_err().starts_with("game lacks blue, which every"));
        for (ports, expected) in [
            ("out de 2", "`de` has 2 bits; give it 1"),
            ("out reset 1", "`reset` must be an input"),
            ("out won 1 button", "`won` must be an input"),
            ("in fire 1 buton", "`buton` means nothing on `fire`"),
            ("in fire 1 button switch", "`switch` means nothing on `fire`"),
            ("out sound 1;out audio 1", "`sound` and `audio` do the same job"),
            ("in fire 1 key=Fire", "there is no key `Fire`"),
            ("in a 1 key=w;in b 1 key=W", "`a` and `b` both use the key W"),
        ] {
            let ports: Vec<_> = ports.split(';').chain(["out blue 1"]).collect();
            let error = pins_with(&ports).unwrap_err();
            assert!(error.contains(expected), "{error}");
        }
    }
}
