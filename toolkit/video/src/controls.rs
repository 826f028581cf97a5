//! The bits of a design that a player works, and their keys.
#![allow(missing_docs)]

use crate::names::arrow_in;
use crate::pin::{Kind, Pin};
use std::collections::BTreeSet;

const NAMED_KEYS: [&str; 9] =
    ["Up", "Down", "Left", "Right", "Space", "Enter", "Tab", "Shift", "Ctrl"];
/// For controls that name no key. The letters that the window itself uses are left out.
const SPARE_KEYS: &str = "1234567890ZXCVBMADFGHJKLWETYUIO";

/// The names of the controls that are down, or on.
pub type Presses = BTreeSet<String>;

/// A button, a switch, the reset, or one bit of a wider input.
#[derive(Clone, Debug)]
pub struct Control {
    /// As a script writes it: `jump`, or `outfit[2]`.
    pub name: String,
    pub pin: String,
    pub bit: u32,
    pub kind: Kind,
    /// Each is a capital letter, another character, or a name such as `Space`.
    pub keys: Vec<String>,
}

pub fn of(pins: &[Pin]) -> Result<Vec<Control>, String> {
    let (mut controls, mut keyless) = (Vec::<Control>::new(), Vec::new());
    let kinds = [Kind::Button, Kind::Reset, Kind::Switch];
    for pin in kinds.iter().flat_map(|&kind| pins.iter().filter(move |pin| pin.kind == kind)) {
        let keys = pin.keys.iter().flat_map(|keys| keys.split_whitespace()).map(key_named);
        let keys = keys.collect::<Result<Vec<_>, _>>()?;
        if pin.width > 1 && keys.len() > pin.width as usize {
            return Err(format!("`{}` has more keys than bits; give one for each", pin.name));
        }
        for bit in 0..pin.width {
            let (name, keys) = match pin.width {
                1 => (pin.name.clone(), keys.clone()),
                _ => (
                    format!("{}[{bit}]", pin.name),
                    Vec::from_iter(keys.get(bit as usize).cloned()),
                ),
            };
            if let Some((owner, key)) =
                keys.iter().find_map(|key| Some((owner(&controls, key)?, key)))
            {
                return Err(format!("`{owner}` and `{name}` both use the key {key}; change one"));
            }
            keyless.extend(pin.keys.is_none().then_some(controls.len()));
            controls.push(Control { name, pin: pin.name.clone(), bit, kind: pin.kind, keys });
        }
    }
    for index in keyless {
        let key = usual_keys(&controls[index]).find(|key| owner(&controls, key).is_none());
        controls[index].keys.extend(key);
    }
    Ok(controls)
}

fn owner<'a>(controls: &'a [Control], key: &String) -> Option<&'a str> {
    controls.iter().find(|control| control.keys.contains(key)).map(|control| &*control.name)
}

/// The keys that would suit a control, the best first.
fn usual_keys(control: &Control) -> impl Iterator<Item = String> + use<> {
    let is_in_name =
        |key: &&str| control.name.split('_').any(|word| word.eq_ignore_ascii_case(key));
    let best =
        match (NAMED_KEYS.into_iter().find(is_in_name).or(arrow_in(&control.name)), control.kind) {
            (_, Kind::Reset) => Some("R"),
            (None, Kind::Button) => Some("Space"),
            (named, _) => named,
        };
    best.map(String::from).into_iter().chain(SPARE_KEYS.chars().map(String::from))
}

fn key_named(word: &str) -> Result<String, String> {
    match NAMED_KEYS.iter().find(|key| key.eq_ignore_ascii_case(word)) {
        Some(&key) => Ok(key.into()),
        None if word.len() == 1 => Ok(word.to_uppercase()),
        None => Err(format!(
            "there is no key `{}`; use a letter, a digit or one of {}",
            word.escape_debug(),
            NAMED_KEYS.join(", ")
        )),
    }
}

#[cfg(test)]
mod tests {
    use crate::pins::tests::pins_with;

    #[test]
    fn controls_without_keys_get_free_ones_that_suit_them() {
        let ports =
            "out blue 1;in level 2;in reset 1;in btn_up 1;in fire 1;in bomb 1;in go 1 key=1";
        let pins = pins_with(&ports.split(';').collect::<Vec<_>>()).unwrap();
        let keys = pins.controls().iter().map(|it| format!("{} {}", it.name, it.keys.concat()));
        assert_eq!(
            keys.collect::<Vec<_>>(),
            ["btn_up Up", "fire Space", "bomb 2", "go 1", "reset R", "level[0] 3", "level[1] 4"]
        );
    }
}
