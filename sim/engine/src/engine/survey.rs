//! Decides what bursts to compile, by watching a busy clock edge by edge for a while.
//!
//! A survey starts after so many edges that no burst ran, so it most likely starts where most time
//! is being lost. Every burst gives exact results, so nothing here can make a simulation wrong. It
//! is all a bet on speed: that what happened in the survey will happen again.

use super::burst::Burst;
use super::machine::Machine;
use super::specialize::Situation;
use super::unroll::LONGEST_TURN_EDGES;
use dino_netlist::flat::{ClockId, WordId};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// Surveys get longer up to this, so that a short run is sped up early.
const FIRST_SURVEY_EDGES: usize = 64;
const LONGEST_SURVEY_EDGES: usize = 8192;
/// The rest between surveys doubles up to this.
const LONGEST_REST_EDGES: u64 = 1 << 20;
/// A burst is compiled only once this many edges have been run outside bursts for each of its nodes,
/// so that compiling never takes much longer than running. The first few are on credit.
const COST_EDGES_PER_NODE: u64 = 100;
const FIRST_CREDIT_EDGES: u64 = 1_200_000;
/// After a useful survey, the rest falls to this.
const REST_EDGES_PER_NODE: u64 = 30;

/// A word that changes less often than this in a survey is cold.
const FEWEST_CHANGES: usize = 3;
const MOST_HOT_WORDS: usize = 160;
/// A burst larger than this is searched for a costly word, among those that seldom change.
const LARGE_BURST_NODES: usize = 100;
const SELDOM_IF_ONE_EDGE_IN: usize = 256;
/// A burst is planned for a stretch that is at least this long.
const SHORTEST_RUN_EDGES: usize = 16;
/// A cold word is no longer guarded once it has kept two bursts from fitting, or more if they are small:
/// enough to have this many nodes.
const MOST_MISFIT_NODES: usize = 1600;

/// Rough costs, in units of one hot word for one edge. They were tuned on the benchmark.
const TRACKED_EDGE_COST: usize = 100;
const BURST_START_COST: usize = 1000;

pub struct Surveyor {
    clock: ClockId,
    length_edges: usize,
    rest_edges: u64,
    /// The edges of all the rests so far, less what the bursts have cost.
    credit_edges: u64,
    survey: Option<Survey>,
    /// Words that seldom change, and that would bring much logic into a burst. They stay cold.
    costly: BTreeSet<WordId>,
    /// For each cold word, the size of the bursts that it has kept from fitting.
    misfits: BTreeMap<WordId, usize>,
}

struct Survey {
    first_edge: u64,
    /// Every word's value at the start, and at the last edge.
    start: Vec<u64>,
    latest: Vec<u64>,
    /// The words that each edge changed, with their new values. Other clocks' are among them.
    edges: Vec<Vec<(WordId, u64)>>,
}

impl Surveyor {
    pub fn new(machine: &mut Machine, clock: ClockId) -> Self {
        let rest_edges = FIRST_SURVEY_EDGES as u64;
        machine.survey_after(clock, rest_edges);
        Self {
            clock,
            length_edges: FIRST_SURVEY_EDGES,
            rest_edges,
            credit_edges: FIRST_CREDIT_EDGES,
            survey: None,
            costly: BTreeSet::new(),
            misfits: BTreeMap::new(),
        }
    }

    /// Does what is due, if it was this clock that stopped the run.
    pub fn attend(&mut self, machine: &mut Machine) {
        let (program, cells) = (machine.program(), machine.cells());
        if cells[program.layout.pacing[self.clock].edges_to_survey] > 0 {
            return;
        }
        let edge = cells[program.layout.clocks[self.clock].edges_done];
        let words = &cells[..program.netlist.words.len()];
        let Some(mut survey) = self.survey.take() else {
            let (start, latest) = (words.to_vec(), words.to_vec());
            self.survey = Some(Survey { first_edge: edge, start, latest, edges: Vec::new() });
            return machine.survey_after(self.clock, 1);
        };
        let is_same_spell = edge == survey.first_edge + survey.edges.len() as u64 + 1;
        if is_same_spell && survey.edges.len() < self.length_edges {
            let pairs = words.iter().zip(&survey.latest).enumerate();
            let changed = pairs.filter(|(_, (new, old))| new != old);
            survey.edges.push(changed.map(|(word, (&new, _))| (word, new)).collect());
            survey.latest.copy_from_slice(words);
            self.survey = Some(survey);
            return machine.survey_after(self.clock, 1);
        }

        let burst = self.burst_for(&survey, machine);
        self.length_edges = (4 * self.length_edges).min(LONGEST_SURVEY_EDGES);
        self.credit_edges += self.rest_edges;
        self.rest_edges = (2 * self.rest_edges).min(LONGEST_REST_EDGES);
        if let Some(burst) = burst {
            let nodes = burst.all_nodes() as u64;
            if let Some(left) = self.credit_edges.checked_sub(COST_EDGES_PER_NODE * nodes) {
                self.credit_edges = left;
                self.rest_edges = self.rest_edges.min(REST_EDGES_PER_NODE * nodes);
                machine.add_burst(self.clock, burst);
            }
        }
        // An odd number is less likely to keep in step with the circuit.
        machine.survey_after(self.clock, self.rest_edges + edge % 61);
    }

    fn burst_for(&mut self, survey: &Survey, machine: &Machine) -> Option<Burst> {
        let (program, clock) = (machine.program(), self.clock);
        // Another clock must hear of an exported word's every change, so a burst cannot keep one.
        let is_own = |word: WordId| {
            program.netlist.words[word].clock == Some(clock) && !program.is_exported[word]
        };
        let matters = |word: WordId| {
            program.netlist.words[word].clock == Some(clock)
                || program.domains[clock].readers[word] != 0
        };
        loop {
            let (mut situation, seldom) =
                survey.situation(matters, |word| is_own(word) && !self.costly.contains(&word))?;
            if !self.learn_from_misfits(machine, &mut situation) {
                return None;
            }
            let burst = Burst::sketch(machine, clock, &situation);
            let (size_nodes, mut fewer) = (burst.size_nodes(), situation.clone());
            let is_costly = |word: &&WordId| {
                fewer.hot.remove(word);
                let other = Burst::sketch(machine, clock, &fewer);
                6 * other.warm_nodes(program, clock) < 5 * burst.warm_nodes(program, clock)
            };
            let suspects = if size_nodes > LARGE_BURST_NODES { &seldom[..] } else { &[] };
            match suspects.iter().find(is_costly) {
                Some(&word) => self.costly.insert(word),
                None => return Some(burst.finished(machine, clock, &situation)),
            };
        }
    }

    /// Finds why the nearest of the old bursts would not run here. Says `false` if it would.
    fn learn_from_misfits(&mut self, machine: &Machine, situation: &mut Situation) -> bool {
        let alike = machine.bursts(self.clock).filter(|old| old.hot.is_superset(&situation.hot));
        let misfits =
            alike.map(|old| (old.guards.failing(machine, &old.graph, &situation.words), old));
        if let Some((failing, nearest)) = misfits.min_by_key(|(failing, _)| failing.len()) {
            if failing.is_empty() {
                return false;
            }
            for word in nearest.graph.words_under(failing) {
                if nearest.guards.words[word] != situation.words[word] {
                    let nodes = nearest.all_nodes().min(MOST_MISFIT_NODES / 2);
                    *self.misfits.entry(word).or_default() += nodes;
                }
            }
        }
        let restless = self.misfits.iter().filter(|(_, nodes)| **nodes >= MOST_MISFIT_NODES);
        situation.restless = restless.map(|(&word, _)| word).collect();
        let fences = machine.program().pair.iter().flat_map(|pair| pair.fences.values());
        situation.restless.extend(fences.flat_map(|fence| [fence.lowest, fence.highest]));
        true
    }
}

impl Survey {
    /// The best hot words for the survey as a whole, and the first place where they would do. Also
    /// those of them that change at few edges, the most seldom first.
    fn situation(
        &self,
        matters: impl Fn(WordId) -> bool,
        may_be_hot: impl Fn(WordId) -> bool,
    ) -> Option<(Situation, Vec<WordId>)> {
        let mut counts = BTreeMap::<WordId, usize>::new();
        self.edges.iter().flatten().for_each(|&(word, _)| *counts.entry(word).or_default() += 1);
        counts.retain(|&word, count| may_be_hot(word) && *count >= FEWEST_CHANGES);
        let mut ranked: Vec<WordId> = counts.keys().copied().collect();
        ranked.sort_by_key(|word| std::cmp::Reverse(counts[word]));
        ranked.truncate(MOST_HOT_WORDS);

        // How many of those must be hot for each edge to run in a burst.
        let rank = |word| ranked.iter().position(|&it| it == word).map_or(usize::MAX, |it| it + 1);
        let need = |edge: &Vec<(WordId, u64)>| {
            edge.iter().filter(|it| matters(it.0)).map(|it| rank(it.0)).max().unwrap_or(0)
        };
        let needs: Vec<usize> = self.edges.iter().map(need).collect();
        let cost = |&hot: &usize| {
            let runs = runs_within(&needs, hot);
            let covered: usize = runs.iter().map(|run| run.len() - 1).sum();
            (needs.len() - covered) * TRACKED_EDGE_COST
                + runs.len() * BURST_START_COST
                + covered * hot
        };
        let count = (1..=ranked.len()).min_by_key(cost)?;
        ranked.truncate(count);

        let run =
            runs_within(&needs, count).into_iter().find(|it| it.len() >= SHORTEST_RUN_EDGES)?;
        let mut words = self.start.clone();
        let before = &self.edges[..=run.start + SHORTEST_RUN_EDGES / 2];
        before.iter().flatten().for_each(|&(word, value)| words[word] = value);
        let (mut later, mut next_words) = (words.clone(), Vec::new());
        for edge in self.edges[before.len()..run.end].iter().take(LONGEST_TURN_EDGES) {
            edge.iter().for_each(|&(word, value)| later[word] = value);
            next_words.push(later.clone());
        }
        let is_seldom = |word: &WordId| counts[word] * SELDOM_IF_ONE_EDGE_IN < needs.len();
        let seldom = ranked.iter().rev().copied().filter(is_seldom).collect();
        let hot = ranked.into_iter().collect();
        Some((Situation { words, next_words, hot, restless: BTreeSet::new() }, seldom))
    }
}

/// The stretches of edges that need no more than `hot` words.
fn runs_within(needs: &[usize], hot: usize) -> Vec<Range<usize>> {
    let (mut runs, mut start) = (Vec::new(), 0);
    for stretch in needs.split(|&need| need > hot) {
        runs.extend((!stretch.is_empty()).then_some(start..start + stretch.len()));
        start += stretch.len() + 1;
    }
    runs
}
