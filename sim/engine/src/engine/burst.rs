//! Cuts a clock's logic down to what a few *hot* words can affect.
//!
//! While a line of video is scanned out, an address and two counters change at every edge, and forty
//! other words hardly ever. A burst keeps the hot words in machine registers and treats the *cold*
//! ones as fixed. If an edge would change a cold word, the burst gives that edge up, before it has
//! had any effect, and the tracked code runs it instead.
//!
//! A burst starts only after an edge that changed no cold word. So logic that reads only cold words
//! has just been seen to change nothing, and can be left out: it will go on changing nothing.

use super::factor::factored;
use super::leap::Leap;
use super::machine::Machine;
use super::memories::Memories;
use super::program::Program;
use super::specialize::{Guards, Situation, Specializer};
use super::unroll::unrolled;
use dino_netlist::flat::{Action, ClockId, Graph, NodeId, WordId};
use std::collections::BTreeSet;

pub struct Burst {
    /// The program's, and the nodes that planning has added.
    pub graph: Graph,
    pub hot: BTreeSet<WordId>,
    pub guards: Guards,
    /// The edges of one *turn* of its loop: more than one if it has a divider.
    pub edges: Vec<Edge>,
    pub leap: Option<Leap>,
    /// Values that are made only of cold words, to work out beforehand.
    pub invariants: Vec<NodeId>,
}

#[derive(Clone)]
pub struct Edge {
    /// What is left of the processes, without their stores.
    pub actions: Vec<Action>,
    /// Those stores, which must wait until the edge is sure to be kept.
    pub stores: Vec<Action>,
}

impl Burst {
    /// What is left of one edge in this situation. It is enough to tell a burst's size.
    pub fn sketch(machine: &Machine, clock: ClockId, situation: &Situation) -> Self {
        let (program, hot) = (machine.program(), situation.hot.clone());
        let (domain, mut graph) = (&program.domains[clock], program.netlist.graph.clone());
        let processes = domain.tasks.iter().map(|task| &program.netlist.processes[task.process]);
        let mut all = Vec::from_iter(processes.flat_map(|process| process.actions.clone()));
        all.extend_from_slice(program.fence_of(clock));
        let is_store = |action: &Action| matches!(action, Action::Store { .. });
        // What is left out before specializing needs no guards.
        let actions = Action::only(&all, &|action| !is_store(action));
        let actions = live(&actions, &hot, &warmth(&graph, &domain.memories, &hot));

        let mut specializer =
            Specializer::new(machine, &domain.memories, &mut graph, &all, situation);
        let [mut actions, stores] =
            [actions, Action::only(&all, &is_store)].map(|it| specializer.actions(&it));
        let guards = specializer.guards;
        let stay_in = |&bank: &NodeId| Action::If(bank, Vec::new(), vec![Action::GiveUp]);
        actions.extend(guards.banks.iter().map(stay_in));
        let [actions, stores] = [actions, stores].map(|it| factored(&mut graph, &it));
        let actions = live(&actions, &hot, &warmth(&graph, &domain.memories, &hot));
        let edges = vec![Edge { actions, stores }];
        Self { graph, hot, guards, edges, leap: None, invariants: Vec::new() }
    }

    /// Makes a sketch ready to compile.
    pub fn finished(mut self, machine: &Machine, clock: ClockId, situation: &Situation) -> Self {
        let (program, graph) = (machine.program(), &mut self.graph);
        let memories = &program.domains[clock].memories;
        if let Some((edges, start)) = unrolled(machine, memories, graph, &self.edges[0], situation)
        {
            (self.edges, self.guards.phase) = (edges, Some(start));
        }
        self.leap = Leap::plan(program, memories, graph, &self.edges, &self.hot);

        let mut roots = Vec::from_iter(self.edges.iter().flat_map(Edge::roots));
        let is_warm = warmth(graph, memories, &self.hot);
        let warm = graph.cone(roots.clone()).into_iter().filter(|id| is_warm[id.index()]);
        roots.extend(warm.flat_map(|id| graph.node(id).operands()));
        roots.retain(|&id| !is_warm[id.index()] && graph.node(id).operands().count() > 0);
        Self { invariants: roots, ..self }
    }

    /// How much of its logic is worked out again at each edge.
    pub fn warm_nodes(&self, program: &Program, clock: ClockId) -> usize {
        let is_warm = warmth(&self.graph, &program.domains[clock].memories, &self.hot);
        self.graph.cone(self.edges[0].roots()).iter().filter(|id| is_warm[id.index()]).count()
    }

    /// How much logic it has, with that of its guards and its leap.
    pub fn all_nodes(&self) -> usize {
        let of_leap = self.leap.iter().flat_map(|leap| leap.conditions.iter().chain(&leap.rooms));
        let roots = of_leap.map(|it| it.1).chain(self.guards.bits.keys().copied());
        self.size_nodes() + self.graph.cone(roots).len()
    }

    /// How much logic its edges have.
    pub fn size_nodes(&self) -> usize {
        self.edges.iter().map(|edge| edge.size_nodes(&self.graph)).sum::<usize>()
            + self.guards.bits.len()
    }
}

impl Edge {
    pub fn roots(&self) -> Vec<NodeId> {
        [&self.actions, &self.stores].map(|actions| Action::roots(actions)).concat()
    }

    pub fn sets(&self) -> BTreeSet<WordId> {
        Action::words_set(&self.actions)
    }

    pub fn size_nodes(&self, graph: &Graph) -> usize {
        graph.cone(self.roots()).len()
    }
}

/// For each node, whether it depends on a hot word.
pub fn warmth(graph: &Graph, memories: &Memories, hot: &BTreeSet<WordId>) -> Vec<bool> {
    let mut is_warm: Vec<bool> = Vec::new();
    for node in graph.ids().map(|id| graph.node(id)) {
        let reads_hot_word = memories.word_in(node).is_some_and(|word| hot.contains(&word));
        is_warm.push(reads_hot_word || node.operands().any(|operand| is_warm[operand.index()]));
    }
    is_warm
}

/// Leaves out the words that cannot change while only the warm nodes do.
fn live(actions: &[Action], hot: &BTreeSet<WordId>, is_warm: &[bool]) -> Vec<Action> {
    let mut live = hot.clone();
    find_live(actions, false, is_warm, &mut live);
    Action::only(actions, &|action| !matches!(action, Action::Set(word, _) if !live.contains(word)))
}

fn find_live(actions: &[Action], is_steered: bool, is_warm: &[bool], live: &mut BTreeSet<WordId>) {
    for action in actions {
        match *action {
            Action::Set(word, value) if is_steered || is_warm[value.index()] => {
                live.insert(word);
            }
            Action::If(test, ref yes, ref no) => {
                for arm in [yes, no] {
                    find_live(arm, is_steered || is_warm[test.index()], is_warm, live);
                }
            }
            _ => {}
        }
    }
}
