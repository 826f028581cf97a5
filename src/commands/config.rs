use crate::{config_file, console};
use dino_hdl::Settings;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  dino config --preset easy > dino.toml")]
pub struct Args {
    /// Fill in a set of settings: chrome or easy
    #[arg(long, value_name = "NAME", default_value = "chrome")]
    preset: String,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    console::result(config_file::print(&Settings::preset(&args.preset)?).trim_end())
}
