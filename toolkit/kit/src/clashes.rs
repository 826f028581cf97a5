//! Keeps a command's outputs from destroying its inputs, one another, or anybody's work.

use crate::console;
use dino_files::InputError;
use std::path::Path;

/// Applies the rule of [`dino_files::clear_the_way`], and tells the user of each copy.
pub fn clear_the_way<'a>(
    inputs: impl IntoIterator<Item = &'a Path>,
    outputs: impl IntoIterator<Item = &'a Path>,
) -> Result<(), InputError> {
    dino_files::clear_the_way(inputs, outputs).map(|copies| copies.iter().for_each(console::note))
}
