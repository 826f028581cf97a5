//! What one port is for, by its name, its shape and its `#[pin]` attribute.
#![allow(missing_docs)]

use dino_netlist::Port;
use std::ops::RangeInclusive;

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

const NAMES: [Rule; 11] = [
    ("pixel_clock", Kind::Clock, true, 1..=1),
    ("game_clock", Kind::Clock, true, 1..=1),
    ("reset", Kind::Reset, true, 1..=1),
    ("seed", Kind::Seed, true, 1..=64),
    ("hsync", Kind::Video, false, 1..=1),
    ("vsync", Kind::Video, false, 1..=1),
    ("video_clock", Kind::Video, false, 1..=1),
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

pub(crate) fn read(port: &Port) -> Result<Pin, String> {
    let (name, tag) = (&port.name, |word: &str| port.tags.get(word).cloned());
    let kind = kind_of(port)?;
    let is_allowed = |word: &str| match word {
        "mode" => name == "pixel_clock",
        "key" => matches!(kind, Kind::Button | Kind::Switch | Kind::Reset),
        "rests_high" => kind == Kind::Wire && port.is_input(),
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
        is_input: port.is_input(),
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
    let rule = rules.iter().find(|rule| rule.2 == port.is_input()).or(rules.first());
    let kind = match (rule, port.is_input()) {
        (Some((_, _, is_input, _)), _) if *is_input != port.is_input() => {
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
    if port.is_input() && kind != Kind::Clock && port.is_clock {
        return Err(format!(
            "`{name}` would never tick; the clocks are pixel_clock and game_clock"
        ));
    }
    Ok(kind)
}
