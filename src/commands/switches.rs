//! The switches that `sim` and `play` can set.

use clap::value_parser;
use dino_files::InputError;
use dino_hdl::Settings;
use dino_sim::{Button, Inputs, Script};

#[derive(clap::Args)]
pub struct Switches {
    /// The seed switches, from 0 to 2047 [default: the script's, or 0]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = value_parser!(u16).range(0..=i64::from(Script::MAX_SEED)))]
    pub seed: Option<u16>,
    /// Let the circuit play by itself
    #[arg(long)]
    pub autopilot: bool,
    /// Show collision boxes, a radar and the autopilot's plan
    #[arg(long)]
    pub xray: bool,
    /// Show a border and colour bars in place of the game
    #[arg(long)]
    pub test_pattern: bool,
}

impl Switches {
    /// The switches that are on.
    pub fn inputs(&self, settings: &Settings) -> Result<Inputs, InputError> {
        if self.xray && !settings.xray_block {
            return Err(InputError::new(
                "--xray needs the X-ray in the circuit; set xray_block to true",
            ));
        }
        let inputs =
            Inputs::NONE.with(Button::Autopilot, self.autopilot).with(Button::Xray, self.xray);
        Ok(inputs.with(Button::TestPattern, self.test_pattern))
    }
}
