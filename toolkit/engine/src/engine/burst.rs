//! Cuts a clock's logic down to what a few *hot* words can affect.
//!
//! While a line of video is scanned out, an address and two counters change at every edge, and forty
//! other words hardly ever. A burst keeps the hot words in machine registers and treats the *cold*
//! ones as fixed. If an edge would change a cold word, the burst gives that edge up, before it has
//! had any effect, and the tracked code runs it instead.
//!
//! A burst starts only after an edge that changed no cold word. So logic that reads only cold words
//! has just been seen to change nothing, and can be left out: it will go on changing nothing.

use super::program::Program;
use super::specialize::{Guards, Specializer};
use dino_netlist::flat::{Action, ClockId, Netlist, Node, NodeId, WordId};
use std::collections::BTreeSet;

/// Measured on the game: with more words hot, they no longer fit in the machine's registers.
const HOT_IF_ONE_EDGE_IN: u64 = 16;
const MOST_HOT_WORDS: usize = 24;

pub struct Burst {
    /// The netlist that the actions refer to.
    pub netlist: Netlist,
    pub guards: Guards,
    pub hot: BTreeSet<WordId>,
    /// What is left of the processes, without their writes to memory.
    pub actions: Vec<Action>,
    /// Those writes, which must wait until the edge is sure to be kept.
    pub writes: Vec<Action>,
}

/// The words that changed most, given each one's count of changes over `edges`.
pub fn hot_words(counts: impl Iterator<Item = (WordId, u64)>, edges: u64) -> BTreeSet<WordId> {
    let mut often: Vec<_> =
        counts.filter(|(_, changes)| changes * HOT_IF_ONE_EDGE_IN >= edges).collect();
    often.sort_by_key(|&(_, changes)| std::cmp::Reverse(changes));
    often.into_iter().take(MOST_HOT_WORDS).map(|(word, _)| word).collect()
}

impl Burst {
    /// A burst for situations like the one in `words`.
    pub fn plan(program: &Program, clock: ClockId, hot: BTreeSet<WordId>, words: &[u64]) -> Self {
        let (netlist, domain) = (&program.netlist, &program.domains[clock]);
        let mut is_warm: Vec<bool> = Vec::new();
        for id in netlist.graph.ids() {
            is_warm.push(match netlist.graph.node(id) {
                Node::Word(word) => hot.contains(&word),
                node => node.operands().any(|operand| is_warm[operand.index()]),
            });
        }
        let all: Vec<Action> = domain
            .tasks
            .iter()
            .flat_map(|task| netlist.processes[task.process].actions.clone())
            .collect();
        let mut live = hot.clone();
        find_live(netlist, &all, false, &|node| is_warm[node.index()], &mut live);
        let actions = only(&all, &|action| match *action {
            Action::Set(word, _) => live.contains(&word),
            Action::Read(index) => live.contains(&netlist.memories[index].read_data),
            _ => false,
        });
        let writes = only(&all, &|action| matches!(action, Action::Write(_)));
        let mut specializer = Specializer::new(netlist, &hot, &program.counters[clock], words);
        let [actions, writes] = [actions, writes].map(|actions| specializer.actions(&actions));
        Self { netlist: specializer.netlist, guards: specializer.guards, hot, actions, writes }
    }
}

/// Adds each word whose next value might change while the cold words do not.
fn find_live(
    netlist: &Netlist,
    actions: &[Action],
    is_steered: bool,
    is_warm: &impl Fn(NodeId) -> bool,
    live: &mut BTreeSet<WordId>,
) {
    for action in actions {
        match *action {
            Action::Set(word, value) => live.extend((is_steered || is_warm(value)).then_some(word)),
            Action::Read(index) => {
                let memory = &netlist.memories[index];
                let may_change =
                    is_steered || is_warm(memory.read.address) || memory.write.is_some();
                live.extend(may_change.then_some(memory.read_data));
            }
            Action::If(test, ref yes, ref no) => {
                find_live(netlist, yes, is_steered || is_warm(test), is_warm, live);
                find_live(netlist, no, is_steered || is_warm(test), is_warm, live);
            }
            Action::Write(_) => {}
        }
    }
}

/// The actions that are `wanted`, under their conditions.
fn only(actions: &[Action], wanted: &impl Fn(&Action) -> bool) -> Vec<Action> {
    let keep = |action: &Action| match action {
        Action::If(test, yes, no) => {
            let (yes, no) = (only(yes, wanted), only(no, wanted));
            (!yes.is_empty() || !no.is_empty()).then_some(Action::If(*test, yes, no))
        }
        _ => wanted(action).then(|| action.clone()),
    };
    actions.iter().filter_map(keep).collect()
}
