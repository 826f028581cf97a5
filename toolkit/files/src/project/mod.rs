//! Writes a project's files into a folder, all or none.
//!
//! A file that matches the ledger is replaced or removed. Any other in the way stops the write,
//! or if that is forced, is moved aside.

use crate::keep::Refuge;
use crate::ledger::{self, Fingerprint, Ledger};
use crate::write::replace;
use crate::{FolderClaim, InputError, read_bytes, read_text};
use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

/// Far above any file that we write.
const LARGEST_FILE_BYTES: u64 = 64 << 20;
/// How the lines begin that Quartus adds to a project's settings whenever it compiles it.
const QUARTUS_BOOKKEEPING: [&str; 5] = [
    "set_global_assignment -name LAST_QUARTUS_VERSION ",
    "set_global_assignment -name PARTITION_COLOR 16764057 -section_id Top",
    "set_global_assignment -name PARTITION_NETLIST_TYPE SOURCE -section_id Top",
    "set_global_assignment -name PARTITION_FITTER_PRESERVATION_LEVEL PLACEMENT_AND_ROUTING -section_id Top",
    "set_instance_assignment -name PARTITION_HIERARCHY root_partition -to | -section_id Top",
];

/// What to do about a file in the way that dino did not write, or that was edited since.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Overwrite {
    /// Write nothing, and name the files.
    OnlyOurs,
    /// Move it into a new folder, `old-1`. Files that are not in the way are still left alone.
    Forced,
}

/// Why a project could not be written.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
#[non_exhaustive]
pub enum WriteError {
    /// The folder is the wrong one to write in. Nothing was changed.
    Refused(InputError),
    /// The system failed part of the way through. Each file is whole, old or new.
    Failed(io::Error),
}

/// Each file's fingerprints, by its name.
type Known = BTreeMap<String, Vec<Fingerprint>>;

/// Writes `files`, which are names and texts, and removes those of an earlier project.
///
/// It does without each of `stand_ins` of which the folder has the user's own.
pub fn write_project(
    folder: &Path,
    files: &BTreeMap<String, String>,
    stand_ins: &[&str],
    overwrite: Overwrite,
) -> Result<(), WriteError> {
    let _claim = FolderClaim::new(folder).map_err(WriteError::Refused)?;
    let earlier = match (Ledger::read(folder), overwrite) {
        (Ok(ledger), _) => ledger.files,
        (Err(_), Overwrite::Forced) => Known::new(),
        (Err(cause), Overwrite::OnlyOurs) => return Err(WriteError::Refused(cause)),
    };
    let mut files = files.clone();
    let is_the_users = |name: &str| folder.join(name).exists() && !matches(&earlier, folder, name);
    files.retain(|name, _| !(stand_ins.contains(&name.as_str()) && is_the_users(name)));
    let current =
        files.iter().map(|(name, text)| (name.clone(), vec![fingerprint(text)])).collect();
    check_way_is_clear(folder, &earlier, &current, overwrite).map_err(WriteError::Refused)?;
    replace_all(folder, &files, earlier, current).map_err(WriteError::Failed)
}

/// The files of the project that dino has written in `folder`, if it has.
pub fn project_files(folder: &Path) -> Vec<std::path::PathBuf> {
    Ledger::read(folder).unwrap_or_default().files.keys().map(|name| folder.join(name)).collect()
}

fn check_way_is_clear(
    folder: &Path,
    earlier: &Known,
    current: &Known,
    overwrite: Overwrite,
) -> Result<(), InputError> {
    let mut obstacles = Vec::new();
    for name in current.keys() {
        let path = folder.join(name);
        if path.is_dir() {
            return Err(InputError::new("a folder is in the way of a file; move it").in_file(&path));
        }
        if let Some(blocked) = blocked_folder(folder, name) {
            return Err(
                InputError::new("this is in the way of a folder; move it").in_file(&blocked)
            );
        }
        if is_read_only(&path) && !matches(current, folder, name) {
            let message = "this file is read-only; make it writable, or choose another folder";
            return Err(InputError::new(message).in_file(&path));
        }
        let exists = path.symlink_metadata().is_ok();
        if exists && !matches(earlier, folder, name) && !matches(current, folder, name) {
            let why = if earlier.contains_key(name) { "edited" } else { "not from dino" };
            obstacles.push(format!("{name} ({why})"));
        }
    }
    if obstacles.is_empty() || overwrite == Overwrite::Forced {
        return Ok(());
    }
    let message = format!(
        "nothing was written, because that would replace {}; choose another folder, move these \
         away, or add --force",
        obstacles.join(", ")
    );
    Err(InputError::new(message).in_file(folder))
}

fn replace_all(
    folder: &Path,
    files: &BTreeMap<String, String>,
    mut known: Known,
    current: Known,
) -> io::Result<()> {
    // If this is interrupted, old and new files alike must still be known as ours.
    for (name, fingerprints) in &current {
        known.entry(name.clone()).or_default().extend_from_slice(fingerprints);
    }
    enter_in_ledger(folder, known.clone())?;
    for name in known.keys().filter(|name| !files.contains_key(*name)) {
        if matches(&known, folder, name) && !is_read_only(&folder.join(name)) {
            fs::remove_file(folder.join(name))?;
        }
    }
    let mut refuge = Refuge::new(folder);
    for (name, text) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        // That includes a link, which would carry the write to a file somewhere else.
        if path.symlink_metadata().is_ok() && !matches(&known, folder, name) {
            refuge.take(name)?;
        }
        // An unchanged file keeps its date, so that tools do not rebuild from it.
        let is_same = read_bytes(&path, LARGEST_FILE_BYTES).is_ok_and(|old| old == text.as_bytes());
        if !is_same && !is_read_only(&path) {
            replace(&path, text.as_bytes())?;
        }
    }
    enter_in_ledger(folder, current)
}

/// A file or a link where `name` has a folder. A link would lead out of the project.
fn blocked_folder(folder: &Path, name: &str) -> Option<std::path::PathBuf> {
    let own = Path::new(name).ancestors().skip(1).filter(|it| !it.as_os_str().is_empty());
    own.map(|it| folder.join(it))
        .find(|it| it.symlink_metadata().is_ok_and(|found| !found.is_dir()))
}

fn is_read_only(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|found| found.permissions().readonly())
}

fn enter_in_ledger(folder: &Path, known: Known) -> io::Result<()> {
    Ledger::update(folder, |ledger| ledger.files = known).map_err(|cause| {
        let path = folder.join(ledger::NAME);
        io::Error::new(cause.kind(), format!("cannot write {}: {cause}", path.display()))
    })
}

/// Whether the folder's file of this name is as `known` describes it.
fn matches(known: &Known, folder: &Path, name: &str) -> bool {
    let path = folder.join(name);
    let Some(fingerprints) = known.get(name) else { return false };
    blocked_folder(folder, name).is_none()
        && path.symlink_metadata().is_ok_and(|found| found.is_file())
        && read_text(&path, LARGEST_FILE_BYTES)
            .is_ok_and(|text| fingerprints.contains(&fingerprint(&text)))
}

/// A hash that ignores what programs change by themselves: line ends, empty lines, bookkeeping.
fn fingerprint(text: &str) -> Fingerprint {
    let is_bookkeeping =
        |line: &str| QUARTUS_BOOKKEEPING.iter().any(|words| line.starts_with(words));
    let lines = text.lines().filter(|line| !line.is_empty() && !is_bookkeeping(line));
    Fingerprint::of(lines.flat_map(|line| [line, "\n"]).collect::<String>().as_bytes())
}

#[cfg(test)]
mod tests;
