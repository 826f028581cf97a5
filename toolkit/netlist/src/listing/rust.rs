//! Puts a module's probes beside the names in its Rust.

use super::additions::Additions;
use super::{Listing, Mention, Value};
use crate::ir::{Module, Probe, Site, SourceFile};

/// `module` has probes, and is that of the instance at `path`.
pub fn listings(module: &Module, path: &str, additions: &mut Additions) -> Vec<Listing> {
    let mut listings = Vec::new();
    for SourceFile { text, opens_at } in module.files.iter().filter(|it| !it.text.is_empty()) {
        let mut mentions: Vec<Mention> = Vec::new();
        for probes in module.probes.chunk_by(|one, next| one.site == next.site) {
            let site = &probes[0].site;
            let Some(end) = offset_of(site, text).filter(|_| site.file == opens_at.file) else {
                continue;
            };
            let (start, mut values) = (start_of_name(&text[..end]), Vec::new());
            for probe in probes {
                let written = || text[start..end].replace("r#", "") + &probe.suffix;
                let name = probe.copies.clone().unwrap_or_else(written);
                let (wire, is_label) = (&module.signals[probe.wire].name, probe.copies.is_none());
                if let Some(path) = additions.add_probe(path, wire, &name, is_label) {
                    values.push(Value { label: label_of(probe), path });
                }
            }
            // In `banks[at].data`, the index is a name too, and it ends first.
            let start = start.max(mentions.last().map_or(0, |it| it.bytes.end));
            if !values.is_empty() {
                mentions.push(Mention { bytes: start..end, values });
            }
        }
        listings.push(Listing { text: text.clone(), mentions, logic_line: opens_at.line });
    }
    listings
}

fn label_of(Probe { pass, suffix, .. }: &Probe) -> String {
    match pass {
        Some(pass) => format!("#{pass}{suffix}"),
        None => suffix.trim_start_matches('.').into(),
    }
}

fn offset_of(site: &Site, text: &str) -> Option<usize> {
    let mut lines = text.split_inclusive('\n');
    let line_start: usize = lines.by_ref().take(site.line.checked_sub(1)?).map(str::len).sum();
    let before = lines.next()?.chars().take(site.column.checked_sub(1)?);
    Some(line_start + before.map(char::len_utf8).sum::<usize>())
}

/// Where the path that `text` ends with begins, as for `next.cells[i + 1].x`.
fn start_of_name(text: &str) -> usize {
    let (mut start, mut open_brackets) = (text.len(), 0);
    for (at, letter) in text.char_indices().rev() {
        match letter {
            '\n' => break,
            ']' => open_brackets += 1,
            '[' if open_brackets > 0 => open_brackets -= 1,
            // `..rest` and `0..count` are no paths.
            '.' if open_brackets == 0 && text[..at].ends_with('.') => break,
            _ if open_brackets > 0 || letter.is_alphanumeric() || "_.#$".contains(letter) => {}
            _ => break,
        }
        start = at;
    }
    start
}
