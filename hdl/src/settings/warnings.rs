use super::Settings;
use crate::game::parts::jump;

impl Settings {
    /// What works with these settings, but may not be what was meant.
    pub fn warnings(&self) -> Vec<String> {
        let cut_off = jump::pixels_above_the_playfield(self);
        let warning = format!(
            "the highest jump goes {cut_off} pixels above the playfield, where the dino is cut off; \
             raise gravity or lower jump_strength"
        );
        Vec::from_iter((cut_off > 0).then_some(warning))
    }
}
