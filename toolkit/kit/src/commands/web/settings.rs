//! What the page needs to tell whether a script that it is given is for its circuit.

use crate::blueprint::Blueprint;
use dino_video::Setting;
use serde_json::{Value, json};

pub struct Settings {
    /// Each with its default.
    pub(super) all: Value,
    /// What each preset changes.
    pub(super) presets: Value,
}

impl Settings {
    pub fn none() -> Self {
        Self { all: json!([]), presets: json!([]) }
    }

    pub fn of<B: Blueprint>(mut defaults: B) -> Self {
        let defaults = defaults.settings();
        let describe = |it: &Setting| {
            // The page never compares its art, which may name a folder of this machine.
            let usual = if it.is_art() { "" } else { it.value() };
            json!({
                "name": it.name(),
                "usual": usual,
                "range": it.range(),
                "isSwitch": it.is_switch(),
                "isArt": it.is_art(),
            })
        };
        let mut presets = Vec::new();
        for (name, mut preset) in B::presets() {
            let mut changed = Setting::changed(preset.settings(), &defaults);
            changed.retain(|it| !it.is_art());
            let changes = Vec::from_iter(changed.iter().map(|it| (it.name(), it.value())));
            presets.push(json!([name, changes]));
        }
        Self { all: defaults.iter().map(describe).collect(), presets: presets.into() }
    }
}
