//! `--why-slow`.

use anyhow::Result;
use dino_rig::Rig;

const MOST_SIGNALS: usize = 8;

/// How the clocks so far were run, and what stands in the way of skipping in one more frame.
pub fn why_slow(rig: &mut Rig) -> Result<Vec<String>> {
    let (span_ps, frames) = (rig.next_span_ps(), rig.next_frame().max(1));
    let engine = rig.engine().expect("the flag is refused on any other");
    let run = engine.shortcuts();
    let mut lines = vec![format!(
        "clocks that were not skipped, in each frame: {} in bursts, and {} outside them at about ten times the cost",
        (run.burst_edges - run.leapt_edges) / frames,
        run.tracked_edges / frames
    )];
    for it in engine.hindrances(span_ps.end - span_ps.start)?.iter().take(MOST_SIGNALS) {
        lines.push(format!("  {:3.0}% of the time, {} {}", 100.0 * it.share, it.path, it.cause));
    }
    Ok(lines)
}
