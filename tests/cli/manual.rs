//! The manual's commands, examples and links.
//!
//! After a code block's language may stand a file's name, which says that the block is that file or
//! a change to it, or the word `verilator` or `tutorial`, which says when its commands can run.

use crate::support::Desk;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The commands on other pages need a board's tools or a sensor, and have tests of their own.
const PAGES_TO_RUN: [&str; 3] = ["docs/simulator.md", "docs/settings.md", "docs/file-formats.md"];

struct CodeBlock {
    language: String,
    label: String,
    text: String,
}

fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(checkout().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .chain([checkout().join("README.md")])
        .collect()
}

fn code_blocks(page: &Path) -> Vec<CodeBlock> {
    let text = fs::read_to_string(checkout().join(page)).unwrap().replace("\r\n", "\n");
    let block = |fenced: &str| {
        let (info, text) = fenced.split_once('\n').unwrap();
        let (language, label) = info.split_once(' ').unwrap_or((info, ""));
        CodeBlock { language: language.into(), label: label.into(), text: text.into() }
    };
    text.split("```").skip(1).step_by(2).map(block).collect()
}

/// The arguments of each `dino` command in a block, and the file that its output is sent to.
fn commands(block: &CodeBlock) -> impl Iterator<Item = (&str, Option<&str>)> {
    block.text.lines().filter_map(|line| {
        let line = line.split(" #").next().unwrap().trim();
        let arguments = ["dino ", "cargo run --release -- ", "cargo run -- "]
            .iter()
            .find_map(|start| line.strip_prefix(start))?;
        Some(
            arguments
                .split_once(" > ")
                .map_or((arguments, None), |(arguments, file)| (arguments, Some(file))),
        )
    })
}

fn run_page(page: &str, label: &str) -> usize {
    let (desk, mut count) = (Desk::new(), 0);
    for block in code_blocks(Path::new(page)) {
        if block.language == "text" && !block.label.is_empty() {
            desk.write(&block.label, &block.text);
        }
        for (arguments, file) in commands(&block).filter(|_| block.label == label) {
            let output = desk.dino(arguments).stdout;
            file.inspect(|file| desk.write(file, output));
            count += 1;
        }
    }
    count
}

#[test]
fn every_command_on_every_page_is_one_that_dino_takes() {
    let (desk, blocks) = (Desk::new(), pages().into_iter().flat_map(|page| code_blocks(&page)));
    // Arguments are checked from left to right, so any fault comes before the help.
    let checked = blocks.map(|block| {
        commands(&block).map(|(arguments, _)| desk.dino(&format!("{arguments} --help"))).count()
    });
    assert!(checked.sum::<usize>() > 20);
}

#[test]
fn the_examples_run() {
    assert!(PAGES_TO_RUN.iter().all(|page| run_page(page, "") > 0));
}

#[test]
#[ignore = "needs verilator"]
fn full_the_verilator_example_runs() {
    assert!(run_page("docs/simulator.md", "verilator") > 0);
}

#[test]
fn every_link_leads_somewhere() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let is_heading = |line: &str| {
                line.trim_start_matches('#')
                    .trim()
                    .to_lowercase()
                    .replace(' ', "-")
                    .replace('\'', "")
                    == anchor
            };
            let is_there = target.exists()
                && (anchor.is_empty()
                    || fs::read_to_string(&target).unwrap().lines().any(is_heading));
            assert!(is_there, "{} links to {link}", page.display());
        }
    }
}

/// The file in `folder` that a block of the tutorial changes, as the block leaves it.
fn changed_by(block: &CodeBlock, folder: &Path) -> String {
    let old =
        fs::read_to_string(folder.join(&block.label)).unwrap_or_default().replace("\r\n", "\n");
    if block.language != "diff" {
        return old + &block.text;
    }
    let side = |other: char| -> String {
        block
            .text
            .lines()
            .filter(|line| !line.starts_with(other))
            .map(|line| format!("{}\n", &line[1..]))
            .collect()
    };
    assert_eq!(
        old.matches(&side('+')).count(),
        1,
        "the tutorial has lost its place in {}",
        block.label
    );
    old.replace(&side('+'), &side('-'))
}

#[test]
fn the_tutorials_changes_fit_the_source() {
    let blocks = code_blocks(Path::new("docs/tutorial.md"));
    let changes = blocks.iter().filter(|block| block.language == "diff");
    assert_eq!(
        changes.filter(|block| changed_by(block, checkout()).contains("Boulder")).count(),
        4
    );
}

#[test]
#[ignore = "slow, and needs git"]
fn full_the_tutorial_works_to_the_letter() {
    let desk = Desk::new();
    desk.tool("", "git", &["clone", "--quiet", checkout().to_str().unwrap(), "."]);
    let cargo = |line: &str| {
        let mut command = Command::new(env!("CARGO"));
        command.args(line.split_whitespace().skip(1)).current_dir(desk.path(""));
        command
            .env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("tutorial"))
            .output()
            .unwrap()
    };
    for block in code_blocks(Path::new("docs/tutorial.md")) {
        if block.language == "sh" {
            let output = cargo(&block.text);
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        } else {
            desk.write(&block.label, changed_by(&block, &desk.path("")));
        }
    }
    assert_eq!(desk.column("boulder.csv", "obstacle_width")[181], "20");
    assert!(desk.text("boulder.vcd").contains("sMultiply"));
    desk.write(
        "hdl/src/rules.rs",
        desk.text("hdl/src/rules.rs").replace("inset(1, 1, 16, 11)", "inset(1, 12, 16, 1)"),
    );
    assert!(
        String::from_utf8_lossy(&cargo("cargo run --example boulder").stderr)
            .contains("dino sim --script")
    );
}
