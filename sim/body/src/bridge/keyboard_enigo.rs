//! Key presses on Windows and macOS.

use super::Keyboard;
use super::key::Key;
use enigo::{Direction, Enigo, Keyboard as _};
use std::io;

const SHIFTED: &str = "~!@#$%^&*()_+{}|:\"<>?";

pub(super) struct SystemKeyboard(Enigo);

impl SystemKeyboard {
    pub fn open(_keys: &[Key]) -> io::Result<Self> {
        Enigo::new(&enigo::Settings::default()).map(Self).map_err(|cause| {
            io::Error::other(format!(
                "cannot press keys: {cause}; on macOS, allow the terminal under Accessibility"
            ))
        })
    }
}

impl Keyboard for SystemKeyboard {
    fn set(&mut self, key: Key, down: bool) -> io::Result<()> {
        let key = match key {
            Key::Space => enigo::Key::Space,
            Key::Enter => enigo::Key::Return,
            Key::Tab => enigo::Key::Tab,
            Key::Escape => enigo::Key::Escape,
            Key::Backspace => enigo::Key::Backspace,
            Key::Shift => enigo::Key::Shift,
            Key::Control => enigo::Key::Control,
            Key::Alt => enigo::Key::Alt,
            Key::Left => enigo::Key::LeftArrow,
            Key::Up => enigo::Key::UpArrow,
            Key::Right => enigo::Key::RightArrow,
            Key::Down => enigo::Key::DownArrow,
            // The library holds no Shift. It can type these in any layout, though not hold them.
            Key::Character(mark) if SHIFTED.contains(mark) => {
                let typed = if down { self.0.text(&mark.to_string()) } else { Ok(()) };
                return typed.map_err(io::Error::other);
            }
            Key::Character(letter) => enigo::Key::Unicode(letter),
        };
        let direction = if down { Direction::Press } else { Direction::Release };
        self.0.key(key, direction).map_err(io::Error::other)
    }
}
