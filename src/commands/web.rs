use super::session::{self, Switches};
use crate::choices::CircuitFlags;
use anyhow::Result;
use dino_hdl::{Key, Settings};
use dino_kit::commands::web;
use dino_kit::{Script, VerilogFlags};

#[derive(clap::Args)]
#[command(after_help = "\
The page works from disk or from any static host, and asks the network for nothing.

Examples:
  dino web --out dino.html
  dino web --script game.txt --out replay.html    then open replay.html#frame=300")]
pub struct Args {
    #[command(flatten)]
    common: web::Args,
    #[command(flatten)]
    switches: Switches,
    #[command(flatten)]
    circuit: CircuitFlags,
}

pub fn run(Args { common, switches, circuit }: &Args) -> Result<()> {
    let script = common.read_script()?;
    let settings = script.as_deref().map(Script::settings_in);
    let chosen = circuit.resolve(settings.as_deref().zip(common.script.as_deref()))?;
    let mut dino = session::dino(&chosen, switches, false, &VerilogFlags::default())?;
    dino.demonstration = Some(super::sim::DEMONSTRATION);
    dino.presets = Settings::PRESETS.iter().copied().map(preset).collect::<Result<_>>()?;
    web::run(common, &dino, script.as_deref())
}

/// What a preset changes, or every setting if it is the default.
fn preset(name: &str) -> Result<(&str, Vec<(String, String)>)> {
    let (own, usual) = (Settings::preset(name)?, Settings::default());
    let keys = Key::ALL.iter().filter(|key| own == usual || key.get(&own) != key.get(&usual));
    Ok((name, keys.map(|key| (key.name().into(), key.get(&own))).collect()))
}
