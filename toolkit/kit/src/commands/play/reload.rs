//! Reads a user's Verilog again whenever one of its files is saved.

use crate::console;
use crate::verilog_flags::VerilogSource;
use dino_video::VideoDesign;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, SystemTime};

const GLANCE: Duration = Duration::from_millis(100);

/// Gives each new design, from a thread of its own. One that cannot be read is only reported.
pub fn watch(source: VerilogSource, design: &VideoDesign) -> Receiver<VideoDesign> {
    let (sender, designs) = mpsc::channel();
    let mut files = files_of(design);
    let mut seen = stamps(&files);
    std::thread::spawn(move || {
        loop {
            std::thread::sleep(GLANCE);
            let now = stamps(&files);
            if now == seen {
                continue;
            }
            // An editor may save in several steps.
            std::thread::sleep(GLANCE);
            if stamps(&files) != now {
                continue;
            }
            seen = now;
            match source.read_quietly() {
                Ok((design, notes)) => {
                    notes.iter().filter(|note| note.starts_with("warning")).for_each(console::note);
                    let added = Vec::from_iter(
                        files_of(&design).into_iter().filter(|file| !files.contains(file)),
                    );
                    seen.extend(stamps(&added));
                    files.extend(added);
                    if sender.send(design).is_err() {
                        return;
                    }
                }
                Err(error) => report(&error),
            }
        }
    });
    designs
}

pub fn report(error: &anyhow::Error) {
    console::note(format_args!("error: {error:#}\nthe design as it was goes on running"));
}

fn files_of(design: &VideoDesign) -> Vec<PathBuf> {
    design.own_verilog().map(|verilog| verilog.origins.clone()).unwrap_or_default()
}

fn stamps(files: &[PathBuf]) -> Vec<Option<(SystemTime, u64)>> {
    let stamp = |file: &PathBuf| file.metadata().and_then(|it| Ok((it.modified()?, it.len()))).ok();
    files.iter().map(stamp).collect()
}
