//! Finds the `//` comments in a block's logic.

use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Arm, Block, Expr, Stmt, parse_quote};

/// Puts `comment!(n)` before each commented statement, and that comment's text in `texts[n]`.
pub struct Marker<'a> {
    source: String,
    first_line: usize,
    texts: &'a mut Vec<String>,
}

impl<'a> Marker<'a> {
    pub fn new(body: &Block, texts: &'a mut Vec<String>) -> Self {
        let span = body.brace_token.span.join().unwrap();
        Self { source: span.source_text().unwrap_or_default(), first_line: span.line(), texts }
    }

    /// The marker for the comment lines directly above `code`, if there are any.
    fn marker_above(&mut self, code: &impl Spanned) -> Option<Stmt> {
        let lines_above = code.span().unwrap().line().checked_sub(self.first_line)?;
        let above: Vec<&str> = self.source.lines().take(lines_above).map(str::trim).collect();
        let start = above.iter().rposition(|line| !line.starts_with("//"))? + 1;
        let comment: Vec<&str> = above[start..].iter().map(|line| line[2..].trim()).collect();
        if comment.is_empty() {
            return None;
        }
        let number = proc_macro2::Literal::usize_unsuffixed(self.texts.len());
        self.texts.push(comment.join("\n"));
        // Code that starts on the same line, such as an arm's body, must not claim it again.
        let kept = |(index, line)| if (start..lines_above).contains(&index) { "" } else { line };
        self.source = self.source.lines().enumerate().map(kept).collect::<Vec<_>>().join("\n");
        Some(parse_quote!(comment!(#number);))
    }
}

impl VisitMut for Marker<'_> {
    fn visit_block_mut(&mut self, block: &mut Block) {
        for mut statement in std::mem::take(&mut block.stmts) {
            block.stmts.extend(self.marker_above(&statement));
            self.visit_stmt_mut(&mut statement);
            block.stmts.push(statement);
        }
    }

    fn visit_arm_mut(&mut self, arm: &mut Arm) {
        let marker = self.marker_above(&arm.pat);
        visit_mut::visit_arm_mut(self, arm);
        match (marker, &mut *arm.body) {
            (None, _) => {}
            (Some(marker), Expr::Block(body)) => body.block.stmts.insert(0, marker),
            (Some(marker), body) => *body = parse_quote!({ #marker #body; }),
        }
    }
}
