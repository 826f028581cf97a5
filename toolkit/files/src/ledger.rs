//! A folder's list of what dino wrote there. Nothing else decides that a file is dino's.
//!
//! Losing an entry is safe: the file then counts as somebody's work, and is kept.

use crate::place::folder_of;
use crate::{FORMAT_VERSION, InputError, decode_text, keep, parse_toml};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Component, Path};

pub const NAME: &str = ".dino-files.toml";
const HEADER: &str = "# What dino wrote here, so that it never replaces anything else.\n";
/// Enough for some millions of frames.
const LIMIT_BYTES: u64 = 256 << 20;
const FINGERPRINT_BYTES: usize = 12;

/// The start of a SHA-256 hash, in hexadecimal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub struct Fingerprint(String);

impl Fingerprint {
    pub fn of(bytes: &[u8]) -> Self {
        Self::of_hash(&Sha256::digest(bytes))
    }

    /// `None` for anything but a plain file that can be read. A link is not followed.
    pub fn of_file(path: &Path) -> Option<Self> {
        if !path.symlink_metadata().ok()?.is_file() {
            return None;
        }
        let mut file = BufReader::with_capacity(1 << 16, File::open(path).ok()?);
        let mut hash = Sha256::new();
        loop {
            let piece = file.fill_buf().ok()?;
            if piece.is_empty() {
                return Some(Self::of_hash(&hash.finalize()));
            }
            hash.update(piece);
            let length = piece.len();
            file.consume(length);
        }
    }

    fn of_hash(hash: &[u8]) -> Self {
        Self(hash[..FINGERPRINT_BYTES].iter().map(|byte| format!("{byte:02x}")).collect())
    }
}

/// A file that is no part of a project, as it was written.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub struct Output {
    /// Its path from the ledger's folder.
    pub name: String,
    pub fingerprint: Fingerprint,
}

impl Output {
    pub fn new(name: impl AsRef<Path>, fingerprint: Fingerprint) -> Self {
        Self { name: name.as_ref().to_string_lossy().into(), fingerprint }
    }
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Ledger {
    version: Option<u32>,
    /// The project in the folder: each file's fingerprint, and during a write its earlier one too.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub files: BTreeMap<String, Vec<Fingerprint>>,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub outputs: BTreeSet<Output>,
}

impl Ledger {
    /// A folder with no ledger has an empty one.
    pub fn read(folder: &Path) -> Result<Self, InputError> {
        let path = folder.join(NAME);
        let ledger = match path.symlink_metadata() {
            Err(_) => Some(Self::default()),
            Ok(found) if found.is_file() => File::open(&path).ok().and_then(|file| {
                // Some network drives have no locks. They lose only the protection.
                let _ = file.lock_shared();
                Self::parse(&file)
            }),
            Ok(_) => None,
        };
        let message = "this list of dino's own files is damaged or from a newer dino; \
                       choose another folder, or add --force";
        ledger.ok_or_else(|| InputError::new(message).in_file(&path))
    }

    /// Whether the file `name` in `folder` is an output that has not changed since it was written.
    pub fn has_output(&self, folder: &Path, name: impl AsRef<Path>) -> bool {
        Fingerprint::of_file(&folder.join(&name)).is_some_and(|found| self.lists(name, found))
    }

    pub fn lists(&self, name: impl AsRef<Path>, fingerprint: Fingerprint) -> bool {
        self.outputs.contains(&Output::new(name, fingerprint))
    }

    /// Changes the folder's ledger, while other runs wait. It forgets the outputs that are gone.
    pub fn update(folder: &Path, change: impl FnOnce(&mut Self)) -> io::Result<()> {
        let path = folder.join(NAME);
        if path.symlink_metadata().is_ok_and(|found| !found.is_file()) {
            keep::rename_as_old(&path, &path)?;
        }
        let mut file =
            File::options().read(true).write(true).create(true).truncate(false).open(&path)?;
        let _ = file.lock();
        let Some(mut ledger) = Self::parse(&file) else {
            drop(file);
            keep::rename_as_old(&path, &path)?;
            return Self::update(folder, change);
        };
        ledger.version = Some(FORMAT_VERSION);
        ledger.outputs.retain(|output| folder.join(&output.name).exists());
        change(&mut ledger);

        // It is written in place, since the lock is on it. Empty lines cover the rest of the old
        // text, so that it is whole even if the program is killed before it is cut to length.
        let mut bytes = [HEADER, &ledger.to_toml()?].concat().into_bytes();
        let length = bytes.len();
        bytes.resize(length.max(file.metadata()?.len() as usize), b'\n');
        file.rewind()?;
        file.write_all(&bytes)?;
        file.set_len(length as u64)
    }

    /// Adds an output in a time that does not grow with the ledger. [`Self::update`] must have
    /// succeeded before.
    pub fn append(folder: &Path, output: Output) -> io::Result<()> {
        let entry = Self { outputs: [output].into(), ..Self::default() }.to_toml()?;
        let mut file = File::options().read(true).append(true).open(folder.join(NAME))?;
        let _ = file.lock();
        file.write_all(format!("\n{entry}").as_bytes())
    }

    fn parse(file: &File) -> Option<Self> {
        let mut bytes = Vec::new();
        if file.metadata().ok()?.len() > LIMIT_BYTES {
            return None;
        }
        file.take(LIMIT_BYTES).read_to_end(&mut bytes).ok()?;
        let ledger: Self = parse_toml(&decode_text(&bytes).ok()?).ok()?;
        // A project's stale files are removed by name, so no name may lead out of the folder.
        let is_plain = |name: &String| {
            Path::new(name).components().all(|it| matches!(it, Component::Normal(_)))
        };
        ledger.files.keys().all(is_plain).then_some(ledger)
    }

    fn to_toml(&self) -> io::Result<String> {
        toml::to_string(self).map_err(io::Error::other)
    }
}

/// Whether anything would be lost if the file at `real` were replaced. It would not if that file is
/// in the ledger, or has one of the `expendable` fingerprints.
pub fn would_lose(real: &Path, expendable: &[Fingerprint]) -> bool {
    if !real.metadata().is_ok_and(|found| found.is_file() && found.len() > 0) {
        return false;
    }
    let Some(found) = Fingerprint::of_file(real) else { return true };
    if expendable.contains(&found) {
        return false;
    }
    let ledger = Ledger::read(folder_of(real)).unwrap_or_default();
    !ledger.lists(real.file_name().unwrap_or_default(), found)
}
