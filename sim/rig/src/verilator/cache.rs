//! Keeps what Verilator has made, between runs.

use super::tool;
use crate::Error;
use dino_video::Verilog;
use std::env;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// The oldest go when there are more. Each is under a megabyte or two.
const MOST_FILES: usize = 64;
const ENDING: &str = "verilated";
/// What is in these files is read only when the program runs.
const DATA_ENDINGS: [&str; 3] = [".mem", ".hex", ".words"];

/// The file that `make` puts at `path` for this Verilog and this `recipe`, or an earlier copy.
///
/// The cache only saves time, so nothing that goes wrong with it is an error.
pub fn fetch_or_make(
    path: &Path,
    verilog: &Verilog,
    recipe: impl Hash,
    make: impl FnOnce() -> Result<(), Error>,
) -> Result<PathBuf, Error> {
    let mut hasher = DefaultHasher::new();
    let is_data = |name: &String| {
        DATA_ENDINGS.iter().any(|ending| name.ends_with(ending)) && !verilog.included.contains(name)
    };
    let texts: Vec<_> =
        verilog.files.iter().chain(&verilog.models).filter(|(name, _)| !is_data(name)).collect();
    let tools = (env!("CARGO_PKG_VERSION"), env::consts::ARCH, tool::version()?);
    (tools, texts, &verilog.sources, &verilog.top, recipe).hash(&mut hasher);
    let kept = folder().map(|folder| folder.join(format!("{:016x}.{ENDING}", hasher.finish())));
    if let Some(kept) = kept.as_ref().filter(|kept| kept.is_file()) {
        let _ = File::open(kept).and_then(|file| file.set_modified(SystemTime::now()));
        return Ok(kept.clone());
    }
    make()?;
    kept.map(|kept| keep(path, &kept));
    Ok(path.into())
}

fn folder() -> Option<PathBuf> {
    let variable = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let usual = variable("XDG_CACHE_HOME").or_else(|| variable("LOCALAPPDATA"));
    Some(usual.or_else(|| Some(variable("HOME")?.join(".cache")))?.join("dino"))
}

fn keep(made: &Path, kept: &Path) -> Option<()> {
    let folder = kept.parent()?;
    fs::create_dir_all(folder).ok()?;
    let draft = tempfile::NamedTempFile::new_in(folder).ok()?.into_temp_path();
    fs::copy(made, &draft).ok()?;
    draft.persist(kept).ok()?;
    let paths = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
    let ours = paths.filter(|path| path.extension().is_some_and(|ending| ending == ENDING));
    let mut dated: Vec<_> =
        ours.filter_map(|path| Some((path.metadata().ok()?.modified().ok()?, path))).collect();
    dated.sort();
    dated.iter().rev().skip(MOST_FILES).try_for_each(|(_, path)| fs::remove_file(path).ok())
}
