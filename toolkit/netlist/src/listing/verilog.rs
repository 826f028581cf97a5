//! Finds the signal that each name in a module of Verilog stands for, whoever wrote the module.

use super::verilog_tokens::{Kind, Token, tokens};
use super::{Listing, Mention, Value, inside};
use crate::flat::Netlist;
use std::collections::HashSet;

/// The keywords that start a declaration.
const DECLARERS: [&str; 20] = [
    "input",
    "output",
    "inout",
    "ref",
    "reg",
    "wire",
    "logic",
    "var",
    "bit",
    "byte",
    "shortint",
    "int",
    "longint",
    "integer",
    "real",
    "time",
    "genvar",
    "parameter",
    "localparam",
    "typedef",
];

/// The keywords that a label may follow.
const BLOCK_EDGES: [&str; 5] = ["begin", "end", "endfunction", "endtask", "endmodule"];

/// The names in `text`, which is the module of the instance at `path`, that are signals of
/// `netlist`. The top's path is empty.
///
/// A name that a function, a task or a block declares hides the module's. It is a signal only if
/// its block has a label, as `label.name`, or as `label[0].name` and so on in a `generate` loop.
pub fn of_verilog(text: &str, path: &str, netlist: &Netlist) -> Listing {
    let (tokens, prefix) = (tokens(text), inside(path, ""));
    let signals = netlist.signals.iter().filter_map(|signal| signal.path.strip_prefix(&prefix));
    let (scopes, brackets, declaring_at) = Default::default();
    let mut reader =
        Reader { tokens: &tokens, signals: signals.collect(), scopes, brackets, declaring_at };
    let mut mentions = Vec::new();
    for at in 0..tokens.len() {
        let Some((last, names)) = reader.read(at) else { continue };
        let value = |(pass, name): (usize, &String)| Value {
            label: if names.len() > 1 { format!("#{pass}") } else { String::new() },
            path: inside(path, name),
        };
        let bytes = tokens[at].bytes.start..tokens[last].bytes.end;
        mentions.push(Mention { bytes, values: (1..).zip(&names).map(value).collect() });
    }
    let starts_logic = |it: &&Token| {
        it.kind == Kind::Keyword && (it.text == "assign" || it.text.starts_with("always"))
    };
    let logic_start = tokens.iter().find(starts_logic).map_or(0, |token| token.bytes.start);
    Listing {
        text: text.into(),
        mentions,
        logic_line: 1 + text[..logic_start].matches('\n').count(),
    }
}

/// A function, a task, or what lies between a `begin` and its `end`.
struct Scope<'t> {
    label: Option<&'t str>,
    declared: HashSet<&'t str>,
}

/// What an open bracket holds.
#[derive(Clone, Copy, PartialEq)]
enum Inside<'t> {
    /// The connections of the child with this name.
    Child(&'t str),
    /// The members of a `struct` or an `enum`.
    Members,
    /// `'{x: 1, y: 2}`.
    Pattern,
    Code,
}

struct Reader<'t> {
    tokens: &'t [Token<'t>],
    /// The paths of the signals, from this instance down.
    signals: HashSet<&'t str>,
    scopes: Vec<Scope<'t>>,
    brackets: Vec<Inside<'t>>,
    /// How many brackets were open where the declaration under way began.
    declaring_at: Option<usize>,
}

impl<'t> Reader<'t> {
    /// Takes the next token. If a name starts there, gives its last token and its signals.
    fn read(&mut self, at: usize) -> Option<(usize, Vec<String>)> {
        match self.tokens[at].kind {
            Kind::Name => return self.name(at),
            Kind::Keyword => self.keyword(at),
            Kind::Mark => self.mark(at),
            Kind::Literal => {}
        }
        None
    }

    /// The text of the token this far from `at`, which is empty past either end.
    fn near(&self, at: usize, distance: isize) -> &'t str {
        at.checked_add_signed(distance).and_then(|it| self.tokens.get(it)).map_or("", |it| it.text)
    }

    fn is_name(&self, at: usize) -> bool {
        self.tokens.get(at).is_some_and(|token| token.kind == Kind::Name)
    }

    fn keyword(&mut self, at: usize) {
        match self.tokens[at].text {
            "begin" => {
                let label = (self.near(at, 1) == ":").then(|| self.near(at, 2));
                self.scopes.push(Scope { label, declared: HashSet::new() });
            }
            "function" | "task" => {
                self.scopes.push(Scope { label: None, declared: HashSet::new() });
                self.declaring_at = Some(self.brackets.len());
            }
            "end" | "endfunction" | "endtask" => drop(self.scopes.pop()),
            word if DECLARERS.contains(&word) && !self.brackets.contains(&Inside::Members) => {
                self.declaring_at = Some(self.brackets.len());
            }
            _ => {}
        }
    }

    fn mark(&mut self, at: usize) {
        let is_in_type = || {
            let mut before =
                self.tokens[..at].iter().rev().take_while(|it| !";{}".contains(it.text));
            before.any(|it| ["struct", "union", "enum"].contains(&it.text))
        };
        match self.tokens[at].text {
            "(" if at > 0 && self.is_name(at - 1) => {
                self.brackets.push(Inside::Child(self.near(at, -1)));
            }
            "{" if self.near(at, -1) == "'" => self.brackets.push(Inside::Pattern),
            "{" if is_in_type() => self.brackets.push(Inside::Members),
            "(" | "[" | "{" => self.brackets.push(Inside::Code),
            ")" | "]" | "}" => {
                self.brackets.pop();
                self.declaring_at.take_if(|depth| *depth > self.brackets.len());
            }
            ";" => drop(self.declaring_at.take_if(|depth| *depth >= self.brackets.len())),
            _ => {}
        }
    }

    fn name(&mut self, at: usize) -> Option<(usize, Vec<String>)> {
        let [two_before, before, name, after] = [-2, -1, 0, 1].map(|it| self.near(at, it));
        let bracket = self.brackets.last().copied();
        if before == "." {
            let Some(Inside::Child(child)) = bracket.filter(|_| "(,".contains(two_before)) else {
                return None;
            };
            let ports = self.in_blocks(self.scopes.len(), &format!("{child}.{name}"));
            return (!ports.is_empty()).then_some((at, ports));
        }
        let is_label = before == ":" && BLOCK_EDGES.contains(&two_before);
        let is_key = bracket == Some(Inside::Pattern) && "{,".contains(before) && after == ":";
        let is_of_package =
            [two_before, before] == [":"; 2] || [after, self.near(at, 2)] == [":"; 2];
        if is_label
            || is_key
            || is_of_package
            || before == "module"
            || bracket == Some(Inside::Members)
        {
            return None;
        }
        // In `state_t state;` or `counter #(4) ticks (…);`, the first name is a type or a module.
        if self.is_name(at + 1) || after == "#" {
            self.declaring_at = Some(self.brackets.len());
            return None;
        }
        self.declare(at);
        // Before a bracket, it is a function or a child.
        if after == "(" { None } else { self.longest_path(at) }
    }

    /// Notes the name at `at`, if this is its declaration and it is not one of the module's own.
    fn declare(&mut self, at: usize) {
        let before = &self.tokens[at.saturating_sub(1)];
        let follows_type = before.kind != Kind::Mark || ",]}".contains(before.text);
        if self.declaring_at != Some(self.brackets.len()) || !follows_type {
            return;
        }
        let is_counter = self.near(at, -3) == "for";
        if is_counter && self.scopes.is_empty() {
            self.signals.remove(self.tokens[at].text);
        } else if let Some(scope) = self.scopes.last_mut() {
            scope.declared.insert(self.tokens[at].text);
        }
    }

    /// Of `cells`, `cells[2]` and `cells[2].x`, the longest that is a signal.
    fn longest_path(&self, at: usize) -> Option<(usize, Vec<String>)> {
        let (mut path, mut last, mut found) = (self.tokens[at].text.to_owned(), at, None);
        let scope = self.scopes.iter().rposition(|scope| scope.declared.contains(path.as_str()));
        loop {
            let signals = match scope {
                Some(scope) if self.scopes[scope].label.is_none() => return None,
                _ => self.in_blocks(scope.map_or(0, |scope| scope + 1), &path),
            };
            if !signals.is_empty() {
                found = Some((last, signals));
            }
            let length = match [1, 2, 3].map(|it| self.near(last, it)) {
                [".", ..] if self.is_name(last + 2) => 2,
                ["[", index, "]"] if index.parse::<u32>().is_ok() => 3,
                _ => return found,
            };
            path.extend(self.tokens[last + 1..=last + length].iter().map(|token| token.text));
            last += length;
        }
    }

    /// The signals called `name` in the first `depth` scopes: one for each pass of their loops.
    fn in_blocks(&self, depth: usize, name: &str) -> Vec<String> {
        let labels = Vec::from_iter(self.scopes[..depth].iter().filter_map(|scope| scope.label));
        if labels.is_empty() {
            return Vec::from_iter(self.signals.contains(name).then(|| name.into()));
        }
        let mut found = Vec::new();
        for &signal in &self.signals {
            if let Some(passes) = passes_of(signal, &labels, name) {
                found.push((passes, signal));
            }
        }
        found.sort();
        found.into_iter().map(|(_, signal)| signal.into()).collect()
    }
}

/// The indexes in `signal`, if it is `name` inside blocks with these labels.
fn passes_of(mut signal: &str, labels: &[&str], name: &str) -> Option<Vec<i64>> {
    let mut passes = Vec::new();
    for label in labels {
        let (index, rest) = signal.strip_prefix(label)?.split_once('.')?;
        if !index.is_empty() {
            passes.push(index.strip_prefix('[')?.strip_suffix(']')?.parse().ok()?);
        }
        signal = rest;
    }
    (signal == name).then_some(passes)
}
