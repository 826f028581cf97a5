use crate::InputError;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// A file that appears under its name only when [`Self::finish`] succeeds.
///
/// Until then it has a temporary name in the same folder, and dropping it removes it.
/// A device or a pipe cannot be replaced, so it is written in place.
#[derive(Debug)]
pub struct WholeFile {
    path: PathBuf,
    target: Target,
}

#[derive(Debug)]
enum Target {
    Draft(NamedTempFile),
    InPlace(File),
}

impl WholeFile {
    /// Starts a file that will replace `path`, or the file that `path` links to.
    pub fn create(path: &Path) -> io::Result<Self> {
        let is_special = fs::metadata(path).is_ok_and(|found| !found.is_file());
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let target = if is_special {
            File::options().write(true).open(&path).map(Target::InPlace)
        } else {
            draft_in(folder_of(&path)).map(Target::Draft)
        };
        Ok(Self { target: target.map_err(|cause| naming(&path, &cause))?, path })
    }

    /// Where the unfinished file is, for libraries that insist on opening it themselves.
    pub fn draft_path(&self) -> &Path {
        match &self.target {
            Target::Draft(draft) => draft.path(),
            Target::InPlace(_) => &self.path,
        }
    }

    /// Gives the file its name.
    pub fn finish(self) -> io::Result<()> {
        if let Target::Draft(draft) = self.target {
            draft.persist(&self.path).map_err(|cause| naming(&self.path, &cause.error))?;
        }
        Ok(())
    }
}

impl Write for WholeFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let file = match &mut self.target {
            Target::Draft(draft) => draft.as_file_mut(),
            Target::InPlace(file) => file,
        };
        file.write(bytes).map_err(|cause| naming(&self.path, &cause))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Replaces `path` with `bytes`, or leaves it as it was.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = WholeFile::create(path)?;
    file.write_all(bytes)?;
    file.finish()
}

/// Creates `folder` if need be and proves that it takes files, before any long work starts.
pub fn prepare_folder(folder: &Path) -> Result<(), InputError> {
    fs::create_dir_all(folder).and_then(|()| draft_in(folder)).map(drop).map_err(|cause| {
        let message = format!("cannot write in this folder: {cause}; choose another folder");
        InputError::new(message).in_file(folder)
    })
}

/// Does for the folder of the file `path` what [`prepare_folder`] does.
pub fn prepare_file(path: &Path) -> Result<(), InputError> {
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => {
            Err(InputError::new("this is a folder; give the name of a file").in_file(path))
        }
        Ok(found) if !found.is_file() => Ok(()),
        _ => prepare_folder(folder_of(path)),
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn draft_in(folder: &Path) -> io::Result<NamedTempFile> {
    // Opened as any other file is, so that it gets the usual permissions and not private ones.
    tempfile::Builder::new().prefix(".dino-").make_in(folder, |path| File::create_new(path))
}

fn naming(path: &Path, cause: &io::Error) -> io::Error {
    io::Error::new(cause.kind(), format!("cannot write {}: {cause}", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unfinished_file_leaves_the_old_one_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("log.csv");
        write_whole(&path, b"old").unwrap();
        WholeFile::create(&path).unwrap().write_all(b"half").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
