//! The keys that a map can name.

use std::str::FromStr;

/// A key on the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Key {
    Space,
    Enter,
    Tab,
    Escape,
    Backspace,
    Shift,
    Control,
    Alt,
    Left,
    Up,
    Right,
    Down,
    /// A small letter, a digit or a punctuation mark.
    Character(char),
}

const NAMES: [(&str, Key); 15] = [
    ("space", Key::Space),
    ("enter", Key::Enter),
    ("return", Key::Enter),
    ("tab", Key::Tab),
    ("escape", Key::Escape),
    ("esc", Key::Escape),
    ("backspace", Key::Backspace),
    ("shift", Key::Shift),
    ("control", Key::Control),
    ("ctrl", Key::Control),
    ("alt", Key::Alt),
    ("left", Key::Left),
    ("up", Key::Up),
    ("right", Key::Right),
    ("down", Key::Down),
];

impl FromStr for Key {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let small = name.trim().to_ascii_lowercase();
        if let [letter @ b'!'..=b'~'] = small.as_bytes() {
            return Ok(Self::Character(char::from(*letter)));
        }
        NAMES.iter().find(|(known, _)| *known == small).map(|&(_, key)| key).ok_or_else(|| {
            let known = NAMES.map(|(known, _)| known).join(", ");
            format!("there is no key {name:?}; use a letter, a digit or one of {known}")
        })
    }
}
