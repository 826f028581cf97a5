//! Splits Verilog into names and marks, and drops all that can name no signal.

use crate::ir::Names;
use std::ops::Range;

/// What follows one of these, to the end of its line, is not code.
const LINE_DIRECTIVES: [&str; 9] = [
    "`define",
    "`undef",
    "`include",
    "`timescale",
    "`default_nettype",
    "`line",
    "`pragma",
    "`begin_keywords",
    "`unconnected_drive",
];
/// The word after one of these is a macro's name.
const TESTS_OF_MACROS: [&str; 3] = ["`ifdef", "`ifndef", "`elsif"];

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Name,
    Keyword,
    /// A number, a string, a macro or a system task.
    Literal,
    /// One character of anything else.
    Mark,
}

pub struct Token<'t> {
    pub kind: Kind,
    /// An escaped name is without its backslash.
    pub text: &'t str,
    pub bytes: Range<usize>,
}

pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut start) = (Vec::new(), 0);
    while start < text.len() {
        let (kind, length) = first_token(&text[start..]);
        let bytes = start..start + length;
        start = bytes.end;
        if let Some(kind) = kind {
            tokens.push(Token { kind, text: text[bytes.clone()].trim_start_matches('\\'), bytes });
        }
    }
    tokens
}

/// Its kind, unless it is to be dropped, and its length in bytes.
fn first_token(text: &str) -> (Option<Kind>, usize) {
    let through =
        |closer: &str| text[2..].find(closer).map_or(text.len(), |at| at + 2 + closer.len());
    let first = text.chars().next().expect("there is text left");
    match first {
        _ if first.is_whitespace() => (None, first.len_utf8()),
        '/' if text.starts_with("//") => (None, through("\n")),
        '/' if text.starts_with("/*") => (None, through("*/")),
        // An attribute, but not `@(*)`.
        '(' if text.starts_with("(*") && !text[2..].trim_start().starts_with(')') => {
            (None, through("*)"))
        }
        '"' => (Some(Kind::Literal), 1 + through_unescaped(&text[1..], '"')),
        '`' => directive(text),
        '\\' => (Some(Kind::Name), text.find(char::is_whitespace).unwrap_or(text.len())),
        '\'' => based_digits(text).map_or((Some(Kind::Mark), 1), |end| (Some(Kind::Literal), end)),
        '$' | '0'..='9' => (Some(Kind::Literal), word_length(text)),
        'a'..='z' | 'A'..='Z' | '_' => {
            let word = &text[..word_length(text)];
            let is_keyword = !word.contains('$') && !Names::default().is_free(word);
            (Some(if is_keyword { Kind::Keyword } else { Kind::Name }), word.len())
        }
        _ => (Some(Kind::Mark), first.len_utf8()),
    }
}

fn directive(text: &str) -> (Option<Kind>, usize) {
    let (word, rest) = text.split_at(1 + word_length(&text[1..]));
    if LINE_DIRECTIVES.contains(&word) {
        (None, through_unescaped(text, '\n'))
    } else if TESTS_OF_MACROS.contains(&word) {
        let name = rest.trim_start();
        (None, text.len() - name.len() + word_length(name))
    } else if ["`else", "`endif"].contains(&word) {
        (None, word.len())
    } else {
        (Some(Kind::Literal), word.len())
    }
}

/// The length of `'hff` or `'sd 12`, if `text` starts with such a thing.
fn based_digits(text: &str) -> Option<usize> {
    let base = text[1..].strip_prefix(['s', 'S']).unwrap_or(&text[1..]);
    let digits = match base.strip_prefix(['b', 'B', 'o', 'O', 'd', 'D', 'h', 'H']) {
        Some(digits) => digits.trim_start(),
        None if base.starts_with(['x', 'X', 'z', 'Z']) => base,
        None => return None,
    };
    let rest =
        digits.trim_start_matches(|it: char| it.is_ascii_hexdigit() || "xXzZ?_".contains(it));
    Some(text.len() - rest.len())
}

fn word_length(text: &str) -> usize {
    text.find(|it: char| !it.is_ascii_alphanumeric() && it != '_' && it != '$')
        .unwrap_or(text.len())
}

/// The length of `text` up to and with the first `closer` that has no backslash before it.
fn through_unescaped(text: &str, closer: char) -> usize {
    let mut is_escaped = false;
    for (at, letter) in text.char_indices().filter(|(_, letter)| *letter != '\r') {
        if letter == closer && !is_escaped {
            return at + 1;
        }
        is_escaped = letter == '\\' && !is_escaped;
    }
    text.len()
}
