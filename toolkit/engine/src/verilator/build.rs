//! Finds Verilator, and builds a program with it.

use crate::Error;
use dino_files::InputError;
use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex, PoisonError};
use tempfile::TempDir;

const OLDEST_VERSION: (u32, u32) = (5, 6);
const MAX_SOURCE_BYTES: u64 = 64 << 20;
const SOURCE_ENDINGS: [&str; 7] = ["f", "v", "sv", "vh", "svh", "mem", "hex"];

/// The fastest settings that Verilator's manual gives for one thread, short of a profiling run.
const FLAGS: &str = "--cc --exe --build -j 0 -O3 --x-assign fast --x-initial fast --noassert \
    --no-timing -Wno-fatal -y . --top-module harness -o harness";
const MAKE_FLAGS: &str = "OPT_FAST=-O3 OPT_GLOBAL=-O3";
const COMPILER_FLAGS: &str = if cfg!(target_arch = "x86_64") { "-march=native" } else { "-O3" };

/// File contents by name.
pub type Sources = BTreeMap<String, Vec<u8>>;

/// A built program, in a folder of its own with its `.mem` files.
pub struct Program(TempDir);

impl Program {
    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self) -> PathBuf {
        self.folder().join("obj_dir").join("harness")
    }
}

/// Builds `sources`, unless a program that is still in use was built from the same.
pub fn build(sources: Sources, top: &str) -> Result<Arc<Program>, Error> {
    static BUILT: Mutex<Vec<(Sources, std::sync::Weak<Program>)>> = Mutex::new(Vec::new());
    let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
    built.retain(|(_, program)| program.strong_count() > 0);
    if let Some(program) =
        built.iter().find(|(known, _)| *known == sources).and_then(|(_, p)| p.upgrade())
    {
        return Ok(program);
    }
    version()?;
    let folder = tempfile::Builder::new().prefix("dino-verilator-").tempdir()?;
    for (name, contents) in &sources {
        fs::write(folder.path().join(name), contents)?;
    }
    // With `./` in front, no file's name can pass for a flag.
    // A board's project also has a top level and a testbench, which the core's file list leaves out.
    let list = sources.get(&format!("{top}.f")).map(|list| String::from_utf8_lossy(list));
    let is_listed =
        |name: &&String| list.iter().any(|list| list.lines().any(|line| line.trim() == *name));
    let compiled = sources.keys().filter(is_listed);
    let outcome = Command::new("verilator")
        .args(FLAGS.split_whitespace())
        .args(["-MAKEFLAGS", MAKE_FLAGS, "-CFLAGS", COMPILER_FLAGS, "harness.cpp", "harness.v"])
        .args(compiled.map(|name| format!("./{name}")))
        .current_dir(folder.path())
        .output()?;
    if !outcome.status.success() {
        let report = String::from_utf8_lossy(&outcome.stderr);
        let first_error =
            report.find("%Error").filter(|&at| !report[at..].starts_with("%Error: make"));
        let lines: Vec<&str> = report[first_error.unwrap_or(0)..].lines().take(30).collect();
        return Err(match first_error {
            Some(_) => {
                InputError::new(format!("Verilator refuses the Verilog:\n{}", lines.join("\n")))
                    .into()
            }
            None => Error::Tool(format!(
                "Verilator needs make and a C++ compiler, and they failed:\n{}",
                lines.join("\n")
            )),
        });
    }
    let program = Arc::new(Program(folder));
    built.push((sources, Arc::downgrade(&program)));
    Ok(program)
}

/// The version of the `verilator` on the PATH, such as `5.052`, if it is new enough.
pub fn version() -> Result<String, Error> {
    let remedy = "install Verilator 5.006 or newer (`apt install verilator`, `brew install verilator`), \
                  or use the built-in engine with `--engine jit`";
    let output =
        Command::new("verilator").arg("--version").output().map_err(|cause| {
            match cause.kind() {
                ErrorKind::NotFound => {
                    Error::Tool(format!("there is no `verilator` on the PATH; {remedy}"))
                }
                _ => Error::Tool(format!("cannot run `verilator`: {cause}; {remedy}")),
            }
        })?;
    let text = String::from_utf8_lossy(&output.stdout);
    let version = text.split_whitespace().nth(1).unwrap_or("of no known version");
    let numbers = version
        .split_once('.')
        .and_then(|(major, minor)| Some((major.parse().ok()?, minor.parse().ok()?)));
    match numbers {
        Some(numbers) if numbers >= OLDEST_VERSION => Ok(version.into()),
        _ => Err(Error::Tool(format!("this Verilator is {version}; {remedy}"))),
    }
}

/// The Verilog and memory files in a user's folder.
pub fn read_folder(folder: &Path, top: &str) -> Result<Sources, Error> {
    let refuse = |why: String| {
        InputError::new(format!("{why}; make the folder with `dino generate`")).in_file(folder)
    };
    let mut sources = Sources::new();
    for entry in
        fs::read_dir(folder).map_err(|cause| refuse(format!("cannot read this folder: {cause}")))?
    {
        let path = entry?.path();
        let name = path.file_name().and_then(|name| name.to_str()).unwrap_or_default();
        if name.rsplit_once('.').is_some_and(|(stem, ending)| {
            SOURCE_ENDINGS.contains(&ending) && stem != "harness" && !stem.starts_with('.')
        }) {
            sources
                .insert(name.into(), dino_files::read_text(&path, MAX_SOURCE_BYTES)?.into_bytes());
        }
    }
    if !sources.contains_key(&format!("{top}.v")) {
        return Err(refuse(format!("there is no {top}.v here")).into());
    }
    // Verilator only warns of a missing ROM, and would then draw a blank screen.
    for (name, text) in sources.iter().map(|(name, bytes)| (name, String::from_utf8_lossy(bytes))) {
        let loads = text
            .lines()
            .filter_map(|line| line.trim().strip_prefix("initial $readmem")?.split('"').nth(1));
        if let Some(missing) = loads.into_iter().find(|file| !sources.contains_key(*file)) {
            return Err(refuse(format!("{name} loads {missing}, which is not here")).into());
        }
    }
    Ok(sources)
}
