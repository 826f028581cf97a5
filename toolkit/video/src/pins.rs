//! Reads a design's ports against the video contract.
#![allow(missing_docs)]

use crate::VideoMode;
use crate::controls::{self, Control};
use dino_files::InputError;
use dino_netlist::{Design, Direction};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// A port as it was declared, in either language.
#[derive(Clone, Debug, Default)]
pub struct Port {
    pub name: String,
    pub is_input: bool,
    pub width: u32,
    /// Only Rust says so.
    pub is_clock: bool,
    pub doc: String,
    /// The words of its `#[pin]` attribute.
    pub tags: BTreeMap<String, String>,
}

impl Port {
    pub fn all_of(design: &Design) -> Vec<Self> {
        let convert = |port: dino_netlist::Port| Self {
            is_input: port.direction == Direction::Input,
            width: port.width,
            is_clock: port.is_clock,
            name: port.name,
            doc: port.doc,
            tags: port.tags,
        };
        design.ports().into_iter().map(convert).collect()
    }
}

/// What a pin is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Clock,
    Reset,
    Video,
    /// Switches that keep one number for a whole run.
    Seed,
    Button,
    Switch,
    Led,
    Sound,
    /// Six decimal digits, for a seven-segment display.
    Digits,
    /// To or from another device. It gets only a board pin that names it.
    Wire,
}

/// A name or a word that gives a pin its kind, whether that is an input, and the widths it allows.
type Rule = (&'static str, Kind, bool, RangeInclusive<u32>);

const NEEDED: [&str; 6] = ["pixel_clock", "hsync", "vsync", "red", "green", "blue"];
const NAMES: [Rule; 10] = [
    ("pixel_clock", Kind::Clock, true, 1..=1),
    ("game_clock", Kind::Clock, true, 1..=1),
    ("reset", Kind::Reset, true, 1..=1),
    ("seed", Kind::Seed, true, 1..=64),
    ("hsync", Kind::Video, false, 1..=1),
    ("vsync", Kind::Video, false, 1..=1),
    ("de", Kind::Video, false, 1..=1),
    ("red", Kind::Video, false, 1..=8),
    ("green", Kind::Video, false, 1..=8),
    ("blue", Kind::Video, false, 1..=8),
];
const WORDS: [Rule; 7] = [
    ("button", Kind::Button, true, 1..=64),
    ("switch", Kind::Switch, true, 1..=64),
    ("led", Kind::Led, false, 1..=64),
    ("sound", Kind::Sound, false, 1..=1),
    ("digits", Kind::Digits, false, 24..=24),
    ("wire", Kind::Wire, true, 1..=64),
    ("wire", Kind::Wire, false, 1..=64),
];
/// The names of one-bit outputs that are taken for sound, and of one that is taken for digits.
const SOUND_NAMES: [&str; 4] = ["sound", "buzzer", "audio", "speaker"];
const DIGITS_NAME: &str = "digits";

#[derive(Clone, Debug)]
pub struct Pin {
    pub name: String,
    pub is_input: bool,
    pub width: u32,
    pub kind: Kind,
    /// The first sentence of its comment, or else its name.
    pub purpose: String,
    /// Its key in a board file. Pins that share one take its bits in turn.
    pub board_name: String,
    /// It is high when nothing drives it, as a serial line is.
    pub rests_high: bool,
    /// A project without a board pin for it is refused.
    pub is_required: bool,
    /// The keys of board pins that must stay high, for the sake of the device on this one.
    pub holds_high: Vec<String>,
    /// The keys of board pins that only some settings use, and that may therefore reach nothing.
    pub spares: Vec<String>,
    pub(crate) keys: Option<String>,
}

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

fn read(port: &Port) -> Result<Pin, String> {
    let (name, tag) = (&port.name, |word: &str| port.tags.get(word).cloned());
    let kind = kind_of(port)?;
    let is_allowed = |word: &str| match word {
        "mode" => name == "pixel_clock",
        "key" => matches!(kind, Kind::Button | Kind::Switch | Kind::Reset),
        "rests_high" => kind == Kind::Wire && port.is_input,
        "holds_high" | "spares" | "asynchronous" | "unsynchronized" => true,
        "board" | "required" => !matches!(kind, Kind::Clock | Kind::Video | Kind::Reset),
        _ => WORDS.iter().any(|rule| (rule.0, rule.1) == (word, kind)),
    };
    if let Some(word) = port.tags.keys().find(|word| !is_allowed(word)) {
        return Err(format!(
            "`{word}` means nothing on `{name}`; a pin is one of button, switch, led, sound, digits \
             and wire, and may have key, board, required, rests_high, holds_high or spares"
        ));
    }
    let doc = port.doc.split_whitespace().collect::<Vec<_>>().join(" ");
    let purpose = doc.split(". ").next().unwrap_or_default().trim_end_matches(['.', '\\']);
    let words = |word| tag(word).unwrap_or_default().split_whitespace().map(String::from).collect();
    Ok(Pin {
        name: name.clone(),
        is_input: port.is_input,
        width: port.width,
        kind,
        purpose: if purpose.is_empty() { name.clone() } else { purpose.into() },
        board_name: tag("board").unwrap_or_else(|| name.clone()),
        rests_high: tag("rests_high").is_some(),
        is_required: tag("required").is_some(),
        holds_high: words("holds_high"),
        spares: words("spares"),
        keys: tag("key"),
    })
}

fn kind_of(port: &Port) -> Result<Kind, String> {
    let (name, width) = (port.name.as_str(), port.width);
    let by_name = NAMES.iter().filter(|rule| rule.0 == name);
    let rules: Vec<_> =
        by_name.chain(WORDS.iter().filter(|rule| port.tags.contains_key(rule.0))).collect();
    let rule = rules.iter().find(|rule| rule.2 == port.is_input).or(rules.first());
    let kind = match (rule, port.is_input) {
        (Some((_, _, is_input, _)), _) if *is_input != port.is_input => {
            return Err(format!("`{name}` must be an {}put", if *is_input { "in" } else { "out" }));
        }
        (Some((.., widths)), _) if !widths.contains(&width) => {
            return Err(match (widths.start(), widths.end()) {
                (least, most) if least == most => {
                    format!("`{name}` has {width} bits; give it {most}")
                }
                (least, most) => format!("`{name}` has {width} bits; give it {least} to {most}"),
            });
        }
        (Some(rule), _) => rule.1,
        (None, true) if width == 1 => Kind::Button,
        (None, true) => Kind::Switch,
        (None, false) if width == 1 && SOUND_NAMES.contains(&name) => Kind::Sound,
        (None, false) if width == 24 && name == DIGITS_NAME => Kind::Digits,
        (None, false) => Kind::Led,
    };
    // Verilog does not say what is a clock, and one that was taken for a button would never tick.
    let is_clock_word = |word: &str| ["clk", "clock"].contains(&word.to_lowercase().as_str());
    let looks_like_clock = rule.is_none() && name.split('_').any(is_clock_word);
    if port.is_input && kind != Kind::Clock && (port.is_clock || looks_like_clock) {
        return Err(format!(
            "`{name}` would never tick; the clocks are pixel_clock and game_clock"
        ));
    }
    Ok(kind)
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    /// The contract's ports, and `more`, each written as `in|out name width word word=text`.
    pub fn pins_with(more: &[&str]) -> Result<Pins, String> {
        let least = ["in pixel_clock 1", "out hsync 1", "out vsync 1", "out red 1", "out green 8"];
        let port = |line: &&str| {
            let words: Vec<_> = line.split(' ').collect();
            let tags = words[3..].iter().map(|tag| tag.split_once('=').unwrap_or((tag, "")));
            Port {
                is_input: words[0] == "in",
                name: words[1].into(),
                width: words[2].parse().unwrap(),
                tags: tags.map(|(word, text)| (word.into(), text.into())).collect(),
                ..Port::default()
            }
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
            ("in clk_fast 1", "`clk_fast` would never tick"),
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
