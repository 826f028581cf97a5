//! Finds what a Verilog file declares and names, without parsing it.

use std::collections::BTreeSet;

const DECLARERS: [&str; 4] = ["module", "macromodule", "package", "interface"];
const LOADERS: [&str; 3] = ["`include", "$readmemh", "$readmemb"];

#[derive(Default)]
pub struct Scan {
    /// Modules, packages and interfaces.
    pub modules: Vec<String>,
    /// Each with its backtick.
    pub macros: Vec<String>,
    /// Words that stand where a module, a package or a macro would.
    pub uses: BTreeSet<String>,
    /// Each string, its offset, and the word that reads it as a file, if one does.
    pub strings: Vec<(String, usize, Option<&'static str>)>,
}

impl Scan {
    pub fn of(text: &str) -> Self {
        let (all, mut scan) = (tokens(text), Self::default());
        let token = |index: usize| all.get(index).map_or("", |&(_, token)| token);
        for (index, &(offset, word)) in all.iter().enumerate() {
            let next = token(index + 1 + usize::from(token(index + 1) == "automatic"));
            let before = |distance| index.checked_sub(distance).map_or("", token);
            if let Some(string) = word.strip_prefix('"') {
                let reader = if before(1) == "(" { before(2) } else { before(1) };
                let loader = LOADERS.into_iter().find(|&loader| loader == reader);
                scan.strings.push((string.trim_end_matches('"').into(), offset, loader));
            } else if DECLARERS.contains(&word) {
                scan.modules.push(next.into());
            } else if word == "`define" {
                scan.macros.push(format!("`{next}"));
            } else if word.starts_with('`')
                || next == "#"
                || next.starts_with(is_in_word)
                || (next == ":" && token(index + 2) == ":")
                || (next == "." && token(index + 3).starts_with(is_in_word))
            {
                scan.uses.insert(word.into());
            }
        }
        scan
    }
}

fn is_in_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || "_$`".contains(letter)
}

/// Words, strings and single marks, each with its offset. Comments are left out.
pub fn tokens(text: &str) -> Vec<(usize, &str)> {
    let (mut tokens, mut offset) = (Vec::new(), 0);
    while let Some(first) = text[offset..].chars().next() {
        let rest = &text[offset..];
        let through = |end: &str| rest[2..].find(end).map_or(rest.len(), |at| at + 2 + end.len());
        let (length, is_kept) = if rest.starts_with("//") {
            (through("\n"), false)
        } else if rest.starts_with("/*") {
            (through("*/"), false)
        } else if first == '"' {
            let mut is_escaped = true;
            let ends = |letter| {
                let was_escaped = is_escaped;
                is_escaped = letter == '\\' && !was_escaped;
                letter == '\n' || (letter == '"' && !was_escaped)
            };
            (rest.find(ends).map_or(rest.len(), |at| at + 1), true)
        } else if is_in_word(first) {
            (rest.find(|letter| !is_in_word(letter)).unwrap_or(rest.len()), true)
        } else {
            (first.len_utf8(), !first.is_whitespace())
        };
        tokens.extend(is_kept.then_some((offset, &rest[..length])));
        offset += length;
    }
    tokens
}
