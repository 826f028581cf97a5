//! One setting, as a flag, a script or `dino.toml` gave it.

use dino_files::InputError;
use std::path::{Path, PathBuf};

/// The keys that are not in [`dino_hdl::Key::ALL`]: their names, what they take, and their help.
pub const OTHER_KEYS: [(&str, &str, &str); 3] = [
    ("preset", "NAME", "Start from a set of settings: chrome or easy"),
    (
        "sprites",
        "FILE",
        "Draw with this sprite sheet, manifest or folder, or one of Chrome's sheets",
    ),
    ("scale", "N", "1, or 2 for framebuffers and art of twice the detail"),
];

/// One key and value, and where they were written.
#[derive(Clone, Debug)]
pub struct Choice {
    pub key: String,
    pub value: String,
    /// A file and a line. A flag has none.
    pub origin: Option<(PathBuf, usize)>,
}

impl Choice {
    pub fn blame(&self, error: InputError) -> InputError {
        match &self.origin {
            Some((file, line)) => error.in_file(file).at_line(*line),
            None => error,
        }
    }

    /// The value as a path. One in a file is relative to that file.
    pub fn path(&self) -> PathBuf {
        let folder = self.origin.as_ref().and_then(|(file, _)| file.parent());
        folder.unwrap_or(Path::new("")).join(&self.value)
    }
}
