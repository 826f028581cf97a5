//! Finds out which words keep a circuit from being skipped, by stopping it at many instants.

use super::running::Engine;
use crate::Error;
use dino_netlist::flat::{ClockId, WordId};
use std::collections::BTreeMap;

const SAMPLES: u64 = 499;
/// A leap that would be shorter than this is hindered.
const SHORT_ROOM_TURNS: u64 = 4;

const CHANGES: &str = "is changing, and not by a steady count";
const MAY_CHANGE: &str = "depends on a counter in a way that cannot be foreseen";
const IS_EXPORTED: &str = "is changing, and another clock reads it";

/// A word that stands in the way of skipping.
#[derive(Clone, Debug)]
pub struct Hindrance {
    /// Its path, or for a watch, the paths of its signals.
    pub path: String,
    /// The rest of a sentence that starts with that.
    pub cause: &'static str,
    /// The part of the time in which it does.
    pub share: f64,
}

impl Engine {
    /// Looks through the next `span_ps`, with the inputs as they are, and comes back. The worst is first.
    pub fn hindrances(&mut self, span_ps: u64) -> Result<Vec<Hindrance>, Error> {
        let (start, mut counts) = (self.snapshot(), BTreeMap::<_, u64>::new());
        for _ in 0..SAMPLES {
            self.run_until(self.time_ps() + span_ps / SAMPLES)?;
            for clock in 0..self.netlist().clocks.len() {
                for found in self.hindrances_of(clock)? {
                    *counts.entry(found).or_default() += 1;
                }
            }
        }
        self.restore(&start)?;
        let hindrance = |((word, cause), count): ((WordId, _), u64)| Hindrance {
            path: self.netlist().words[word].path.clone(),
            cause,
            share: count as f64 / SAMPLES as f64,
        };
        let mut all =
            Vec::from_iter(counts.into_iter().filter(|it| it.1 * 100 >= SAMPLES).map(hindrance));
        all.sort_by(|one, other| other.share.total_cmp(&one.share));
        Ok(all)
    }

    fn hindrances_of(&mut self, clock: ClockId) -> Result<Vec<(WordId, &'static str)>, Error> {
        let name = self.netlist().clocks[clock].clone();
        // A turn starts only at one phase of a divider.
        for _ in 0..super::unroll::LONGEST_TURN_EDGES {
            let before = self.word_values().to_vec();
            self.step(&name, 1)?;
            let (machine, words) = (&self.machine, self.word_values());
            let program = machine.program();
            let changed = Vec::from_iter(
                program.domains[clock].words().filter(|&word| before[word] != words[word]),
            );
            let cells = &program.layout.clocks[clock];
            if machine.cells()[cells.wake_edge] > machine.cells()[cells.edges_done] {
                return Ok(Vec::new());
            } else if let Some(&word) = changed.iter().find(|&&word| program.is_exported[word]) {
                return Ok(vec![(word, IS_EXPORTED)]);
            }
            for burst in machine
                .bursts(clock)
                .filter(|burst| changed.iter().all(|it| burst.hot.contains(it)))
            {
                let Some(leap) = &burst.leap else {
                    return Ok(changed.iter().map(|&it| (it, CHANGES)).collect());
                };
                let roots = leap
                    .conditions
                    .iter()
                    .chain(&leap.rooms)
                    .map(|it| it.1)
                    .chain(burst.guards.phase);
                let mut values = vec![0; burst.graph.ids().len()];
                machine.evaluate(&burst.graph, &burst.graph.cone(roots), words, &mut values);
                let is_in_phase = burst.guards.phase.is_none_or(|bit| values[bit.index()] == 1);
                if is_in_phase && burst.guards.failing(machine, &burst.graph, words).is_empty() {
                    let short =
                        leap.rooms.iter().filter(|it| values[it.1.index()] < SHORT_ROOM_TURNS);
                    let unsteady = leap.conditions.iter().filter(|it| values[it.1.index()] == 0);
                    let all = short
                        .map(|it| (it.0, MAY_CHANGE))
                        .chain(unsteady.map(|it| (it.0, CHANGES)));
                    return Ok(BTreeMap::from_iter(all)
                        .into_iter()
                        .filter_map(|(word, cause)| Some((word?, cause)))
                        .collect());
                }
            }
        }
        Ok(Vec::new())
    }
}
