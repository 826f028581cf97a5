//! Indented lines.

const LINE_WIDTH: usize = 100;

#[derive(Default)]
pub struct Text {
    lines: Vec<String>,
    depth: usize,
}

impl Text {
    /// Adds a line of code. A long one is broken where its brackets are shallowest.
    pub fn line(&mut self, code: impl AsRef<str>) {
        let mut indent = "    ".repeat(self.depth);
        let mut rest = code.as_ref();
        while let Some(at) = break_point(rest, LINE_WIDTH.saturating_sub(indent.len())) {
            self.lines.push(format!("{indent}{}", &rest[..at]));
            rest = &rest[at + 1..];
            indent = "    ".repeat(self.depth + 2);
        }
        self.lines.push(format!("{indent}{rest}"));
    }

    /// Adds a line and indents what follows.
    pub fn open(&mut self, code: impl AsRef<str>) {
        self.line(code);
        self.depth += 1;
    }

    /// Ends the indentation with a line.
    pub fn close(&mut self, code: &str) {
        self.lines.pop_if(|last| last.is_empty());
        self.depth -= 1;
        self.line(code);
    }

    /// Ends one indentation and starts another, as `end else begin` does.
    pub fn reopen(&mut self, code: &str) {
        self.close(code);
        self.depth += 1;
    }

    pub fn comment(&mut self, text: &str) {
        for line in text.lines() {
            // Rustdoc's links become plain names. Old tools choke on anything but ASCII.
            let line =
                line.replace("[`", "`").replace("`]", "`").replace('×', "x").replace('−', "-");
            let line = line.replace('°', " deg").replace(|letter: char| !letter.is_ascii(), "?");
            // Tools take a comment that starts with their name for an instruction.
            let first_word = line.split_whitespace().next().unwrap_or_default().to_lowercase();
            let is_pragma = ["verilator", "synthesis", "synopsys", "pragma", "altera"]
                .iter()
                .any(|tool| first_word.starts_with(tool));
            let marker = if is_pragma { "// ..." } else { "//" };
            let indent = "    ".repeat(self.depth);
            self.lines.push(format!("{indent}{marker} {line}").trim_end().into());
        }
    }

    /// Leaves one empty line, unless there is one already.
    pub fn gap(&mut self) {
        if self.lines.last().is_some_and(|last| !last.is_empty()) {
            self.lines.push(String::new());
        }
    }

    pub fn append(&mut self, other: Self) {
        let indent = "    ".repeat(self.depth);
        let indented =
            |line: String| if line.is_empty() { line } else { format!("{indent}{line}") };
        self.lines.extend(other.lines.into_iter().map(indented));
    }

    pub fn finish(self) -> String {
        self.lines.join("\n") + "\n"
    }
}

/// The space at which to break `code` so that it fits in `room`: before an operator or after a comma.
fn break_point(code: &str, room: usize) -> Option<usize> {
    if code.len() <= room || code.contains(['"']) {
        return None;
    }
    let mut depth = 0;
    let mut best: Option<(i32, usize)> = None;
    for (at, letter) in code.char_indices().take(room) {
        depth += i32::from("({".contains(letter)) - i32::from(")}".contains(letter));
        let can_break = letter == ' '
            && (code[..at].ends_with(',')
                || code[at + 1..].starts_with(['&', '|', '^', '+', '-', '?', ':']));
        if can_break && best.is_none_or(|(shallowest, _)| depth <= shallowest) {
            best = Some((depth, at));
        }
    }
    best.map(|(_, at)| at)
}
