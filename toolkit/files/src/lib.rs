//! Reads files as people save them, and writes files whole.
//!
//! Every text format of the project comes in through [`read_text`], so each one takes the same
//! encodings and line ends, and every output leaves through [`WholeFile`].

mod error;
mod read;
mod write;

pub use error::InputError;
pub use read::{decode_text, parse_toml, read_bytes, read_text};
pub use write::{WholeFile, prepare_file, prepare_folder, write_whole};
