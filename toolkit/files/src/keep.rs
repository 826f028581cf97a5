//! Moves somebody's work out of an output's way.

use crate::place;
use std::fmt::Display;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Renames `game.txt` as `game.old-1.txt`, and says so. `shown` is the user's name for `real`.
pub fn rename_as_old(real: &Path, shown: &Path) -> io::Result<()> {
    let old = first_free(|label| place::beside(real, label));
    fs::rename(real, &old)?;
    let old_shown = match old.file_name() {
        Some(name) if !shown.is_symlink() => shown.with_file_name(name),
        _ => old,
    };
    tell(format_args!("kept the earlier {} as {}", shown.display(), old_shown.display()));
    Ok(())
}

/// Moves files into a new folder, `old-1`, where no pattern such as `*.v` finds them.
#[derive(Debug)]
pub struct Refuge {
    home: PathBuf,
    /// It is made when the first file needs it.
    folder: Option<PathBuf>,
}

impl Refuge {
    /// For the files in `home`.
    pub fn new(home: &Path) -> Self {
        Self { home: home.into(), folder: None }
    }

    pub fn take(&mut self, name: &str) -> io::Result<()> {
        let folder = match &self.folder {
            Some(folder) => folder,
            None => {
                let folder = first_free(|label| self.home.join(label));
                fs::create_dir(&folder)?;
                tell(format_args!(
                    "kept the earlier {name}, and any others that may hold your work, in {}",
                    folder.display()
                ));
                self.folder.insert(folder)
            }
        };
        let kept = folder.join(name);
        fs::create_dir_all(kept.parent().unwrap_or(folder))?;
        fs::rename(self.home.join(name), kept)
    }
}

/// The first of the paths for `old-1`, `old-2` and so on at which there is nothing.
fn first_free(path_for: impl Fn(&str) -> PathBuf) -> PathBuf {
    let mut paths = (1_u64..).map(|number| path_for(&format!("old-{number}")));
    paths.find(|path| path.symlink_metadata().is_err()).expect("there is no end of numbers")
}

fn tell(note: impl Display) {
    // There is nowhere left to report a failure of this.
    let _ = writeln!(io::stderr(), "{note}");
}
