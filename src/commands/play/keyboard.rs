//! What the keys mean, and what they have asked for since the last frame.

use dino_sim::{Button, Inputs};
use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use winit::keyboard::{Key, NamedKey, PhysicalKey};

pub const HELP: &str = "\
Keys:
  Space, Up  jump        A  autopilot      P    pause       S       screenshot
  Down       duck        X  X-ray          N    next frame  Esc, Q  quit
  R          reset       T  test pattern";

#[derive(Default)]
pub struct Keyboard {
    held: HashMap<PhysicalKey, Button>,
    /// Presses that the circuit has yet to see, even if they are over.
    tapped: Inputs,
    switches: Inputs,
    is_paused: bool,
    steps_wanted: u32,
    wants_screenshot: bool,
    wants_to_quit: bool,
}

/// A panic on one thread is reported when it is joined, so the other need not fail as well.
pub fn lock(keyboard: &Mutex<Keyboard>) -> MutexGuard<'_, Keyboard> {
    keyboard.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Keyboard {
    pub fn new(switches: Inputs) -> Self {
        Self { switches, ..Self::default() }
    }

    pub fn press(&mut self, place: PhysicalKey, meaning: &Key) {
        match meaning {
            Key::Named(NamedKey::Space | NamedKey::ArrowUp) => self.hold(place, Button::Jump),
            Key::Named(NamedKey::ArrowDown) => self.hold(place, Button::Duck),
            Key::Named(NamedKey::Escape) => self.quit(),
            Key::Character(letter) => match latin(letter, place).as_str() {
                "r" => self.tapped = self.tapped.with(Button::Reset, true),
                "a" => self.flip(Button::Autopilot),
                "x" => self.flip(Button::Xray),
                "t" => self.flip(Button::TestPattern),
                "p" => (self.is_paused, self.steps_wanted) = (!self.is_paused, 0),
                "n" => (self.is_paused, self.steps_wanted) = (true, self.steps_wanted + 1),
                "s" => self.wants_screenshot = true,
                "q" => self.quit(),
                _ => {}
            },
            _ => {}
        }
    }

    pub fn release(&mut self, place: PhysicalKey) {
        self.held.remove(&place);
    }

    /// A window that has lost the keyboard hears of no releases.
    pub fn release_all(&mut self) {
        self.held.clear();
    }

    pub fn quit(&mut self) {
        self.wants_to_quit = true;
    }

    pub fn wants_to_quit(&self) -> bool {
        self.wants_to_quit
    }

    pub fn take_screenshot_request(&mut self) -> bool {
        std::mem::take(&mut self.wants_screenshot)
    }

    /// The inputs for one more frame, unless the game is paused.
    pub fn take_frame(&mut self) -> Option<Inputs> {
        if self.is_paused {
            self.steps_wanted = self.steps_wanted.checked_sub(1)?;
        }
        let tapped = std::mem::take(&mut self.tapped);
        Some(
            self.held
                .values()
                .fold(self.switches | tapped, |inputs, &button| inputs.with(button, true)),
        )
    }

    fn hold(&mut self, place: PhysicalKey, button: Button) {
        self.held.insert(place, button);
        self.tapped = self.tapped.with(button, true);
    }

    fn flip(&mut self, switch: Button) {
        self.switches = self.switches.with(switch, !self.switches.has(switch));
    }
}

/// A key's letter. In a layout such as Russian, that is the Latin one printed beside its own.
fn latin(letter: &str, place: PhysicalKey) -> String {
    match place {
        PhysicalKey::Code(code) if !letter.is_ascii() => format!("{code:?}").replace("Key", ""),
        _ => letter.to_owned(),
    }
    .to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;
    use winit::keyboard::KeyCode;

    const SPACE: PhysicalKey = PhysicalKey::Code(KeyCode::Space);
    const OTHER: PhysicalKey = PhysicalKey::Code(KeyCode::ArrowUp);

    #[test]
    fn a_tap_between_frames_lasts_one_frame() {
        let mut keyboard = Keyboard::default();
        keyboard.press(SPACE, &Key::Named(NamedKey::Space));
        keyboard.release(SPACE);
        assert_eq!(
            [keyboard.take_frame(), keyboard.take_frame()],
            [Some(Inputs::JUMP), Some(Inputs::NONE)]
        );
    }

    #[test]
    fn jump_is_held_while_either_of_its_keys_is() {
        let mut keyboard = Keyboard::default();
        keyboard.press(SPACE, &Key::Named(NamedKey::Space));
        keyboard.press(OTHER, &Key::Named(NamedKey::ArrowUp));
        keyboard.take_frame();
        keyboard.release(SPACE);
        assert_eq!(keyboard.take_frame(), Some(Inputs::JUMP));
    }

    #[test]
    fn a_letter_that_is_not_latin_goes_by_its_place() {
        let mut keyboard = Keyboard::default();
        keyboard.press(PhysicalKey::Code(KeyCode::KeyQ), &Key::Character("a".into()));
        assert!(!keyboard.wants_to_quit());
        keyboard.press(PhysicalKey::Code(KeyCode::KeyQ), &Key::Character("й".into()));
        assert!(keyboard.wants_to_quit());
    }

    #[test]
    fn next_frame_pauses_and_gives_exactly_one() {
        let mut keyboard = Keyboard::default();
        keyboard.press(OTHER, &Key::Character("N".into()));
        assert_eq!([keyboard.take_frame(), keyboard.take_frame()], [Some(Inputs::NONE), None]);
    }
}
