use crate::InputError;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Reads a whole file, or refuses it as soon as it passes `limit_bytes`.
pub fn read_bytes(path: &Path, limit_bytes: u64) -> Result<Vec<u8>, InputError> {
    let unreadable = |cause: io::Error| {
        InputError::new(format!("cannot read this file: {cause}; check its name")).in_file(path)
    };
    let file = File::open(path).map_err(unreadable)?;
    let stated_bytes = file.metadata().map_err(unreadable)?.len();
    let mut bytes = Vec::new();
    if stated_bytes <= limit_bytes {
        // A pipe or a device states no length, so the read has a limit too.
        file.take(limit_bytes + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    }
    if stated_bytes.max(bytes.len() as u64) > limit_bytes {
        let limit = match limit_bytes >> 20 {
            0 => format!("{} KiB", limit_bytes >> 10),
            mebibytes => format!("{mebibytes} MiB"),
        };
        let message = format!("this file is over the limit of {limit}; use a smaller one");
        return Err(InputError::new(message).in_file(path));
    }
    Ok(bytes)
}

/// Reads a text file of at most `limit_bytes`, through [`decode_text`].
pub fn read_text(path: &Path, limit_bytes: u64) -> Result<String, InputError> {
    decode_text(&read_bytes(path, limit_bytes)?).map_err(|error| error.in_file(path))
}

/// Turns saved text into a string with `\n` line ends and no byte-order mark.
///
/// Takes UTF-8 and UTF-16, with or without a mark. Anything else is read as Windows-1252, which
/// leaves the ASCII of other code pages intact. Bytes that hold a NUL character are refused.
pub fn decode_text(bytes: &[u8]) -> Result<String, InputError> {
    let (text, _, _) = guess_encoding(bytes).decode(bytes);
    if text.contains('\0') {
        return Err(InputError::new("this is not a text file; save it as plain text (UTF-8)"));
    }
    // Files joined end to end carry marks in the middle, and DOS ends a file with Ctrl-Z.
    let mut text = text.into_owned();
    text.truncate(text.trim_end_matches('\u{1a}').len());
    for (saved, meant) in [("\u{feff}", ""), ("\r\r\n", "\n"), ("\r\n", "\n"), ("\r", "\n")] {
        if text.contains(saved) {
            text = text.replace(saved, meant);
        }
    }
    Ok(text)
}

/// Whether `text` starts with what a spreadsheet shows in place of a number, such as `#DIV/0!`.
/// Those look like comments. They are translated, so most are known by their shape.
pub fn starts_with_spreadsheet_error(text: &str) -> bool {
    let cell = text.split([',', ';', '\t', '"', ' ']).next().unwrap_or_default();
    let Some(name) = cell.strip_prefix('#') else { return false };
    let is_shouted = |name: &str| name.chars().count() > 2 && !name.contains(char::is_lowercase);
    ["N/A", "NV", "N/D", "N/B"].contains(&name)
        || name.strip_suffix(['!', '?']).is_some_and(is_shouted)
}

/// The encoding to assume if there is no byte-order mark.
fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let mostly_zero_from = |first: usize| {
        let zeros = bytes.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
        zeros * 4 > bytes.len()
    };
    if mostly_zero_from(1) {
        UTF_16LE
    } else if mostly_zero_from(0) {
        UTF_16BE
    } else if str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        WINDOWS_1252
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_and_line_end_gives_the_same_text() {
        let clean = "10 jump # 5°\n20 duck\n";
        let windows = clean.replace('\n', "\r\n");
        let marked = format!("\u{feff}{windows}");
        let saved: [Vec<u8>; 7] = [
            marked.clone().into_bytes(),
            clean.replace('\n', "\r").into_bytes(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            WINDOWS_1252.encode(&windows).0.into_owned(),
        ];
        for bytes in saved {
            assert_eq!(decode_text(&bytes).unwrap(), clean);
        }
    }

    #[test]
    fn binary_data_is_refused() {
        assert!(decode_text(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").is_err());
    }

    #[test]
    fn a_file_over_the_limit_is_refused_by_name() {
        let file = tempfile::NamedTempFile::new().unwrap();
        file.as_file().set_len(2049).unwrap();
        let message = read_bytes(file.path(), 2048).unwrap_err().to_string();
        assert!(message.starts_with(file.path().to_str().unwrap()) && message.contains("2 KiB"));
        assert_eq!(read_bytes(file.path(), 2049).unwrap().len(), 2049);
    }
}
