use crate::choices::CircuitFlags;
use crate::console;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// The folder to write
    #[arg(long, value_name = "DIR", default_value = "build")]
    out: PathBuf,
    #[command(flatten)]
    circuit: CircuitFlags,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let files = args.circuit.resolve(None)?.circuit()?.design().verilog();
    dino_files::prepare_folder(&args.out)?;
    for (name, text) in &files {
        dino_files::write_whole(&args.out.join(name), text.as_bytes())?;
    }
    console::result(format_args!("wrote {} files to {}", files.len(), args.out.display()))
}
