//! Keeps a command's outputs from replacing its inputs, or one another.

use dino_files::InputError;
use std::path::{Path, PathBuf};

/// Refuses an output that is also an input or an earlier output, under any name or link.
pub fn refuse<'a>(
    inputs: impl IntoIterator<Item = &'a Path>,
    outputs: impl IntoIterator<Item = &'a Path>,
) -> Result<(), InputError> {
    let mut taken: Vec<_> = inputs.into_iter().map(|path| (real(path), "an input")).collect();
    let is_device = |path: &Path| path.exists() && !path.is_file();
    for output in outputs.into_iter().filter(|path| !is_device(path)) {
        let place = real(output);
        if let Some((_, role)) = taken.iter().find(|(other, _)| *other == place) {
            let message = format!("this file is also {role}; give each output a name of its own");
            return Err(InputError::new(message).in_file(output));
        }
        taken.push((place, "another output"));
    }
    Ok(())
}

fn real(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}
