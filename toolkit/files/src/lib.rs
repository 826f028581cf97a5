//! Reads files as people save them, and writes files whole.
//!
//! Every text format of the project comes in through [`read_text`], so each one takes the same
//! encodings and line ends. Every output is cleared by [`clear_the_way`], and leaves through
//! [`WholeFile`].

mod draft;
mod error;
mod guard;
mod place;
mod read;
mod toml_file;
mod write;

pub use error::InputError;
pub use guard::{KeptCopy, REMAKEABLE, clear_the_way};
pub use place::{is_stream, real as real_path};
pub use read::{decode_text, read_bytes, read_text, starts_with_spreadsheet_error};
pub use toml_file::parse_toml;
pub use write::{FolderClaim, WholeFile, prepare_file, prepare_folder, write_whole};
