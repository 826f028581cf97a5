//! Plans how a burst does many turns at once.
//!
//! Across a run of one colour, nothing happens but that a few words count: `x`, a copy of it in a
//! pipeline, an address. A turn is *steady* if it adds its stride to each of those and changes no other
//! word. By [`motion`](super::motion), the next so many turns then do just the same, so it is enough to
//! add that many strides. If the turn stores one value at a counting address, the leap fills a range.

use super::burst::Edge;
use super::memories::Memories;
use super::motion::Motions;
use super::program::Program;
use dino_netlist::flat::{Action, BinaryOp, Graph, MemoryId, Node, NodeId, Substitution};
use dino_netlist::flat::{WordId, sign_extend};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// A copy of a counter is found through a pipeline of up to this many stages.
const MOST_STAGES: usize = 8;

pub struct Leap {
    /// If all of these bits are high, the next turn is steady. Each comes with the word that it is about.
    pub conditions: Vec<(Option<WordId>, NodeId)>,
    /// Then so are as many more as the least of these.
    pub rooms: Vec<(Option<WordId>, NodeId)>,
    /// What each of them adds to each word that counts.
    pub strides: Vec<(WordId, NodeId)>,
    pub fills: Vec<Fill>,
}

/// A store that each of the turns makes, if `test` is high.
pub struct Fill {
    pub test: NodeId,
    pub memory: MemoryId,
    pub address: NodeId,
    pub stride: NodeId,
    pub data: NodeId,
}

/// A whole turn, as functions of the words at its start.
#[derive(Default)]
struct Turn {
    next: BTreeMap<WordId, NodeId>,
    /// The values that cold words and watches take on the way. Each must be the word's own.
    passing: BTreeSet<(WordId, NodeId)>,
    effects: Vec<(NodeId, Action)>,
}

impl Leap {
    /// `None` if no turn could be steady for long.
    pub fn plan(
        program: &Program,
        memories: &Memories,
        graph: &mut Graph,
        edges: &[Edge],
        hot: &BTreeSet<WordId>,
    ) -> Option<Self> {
        let is_free = |word: WordId| hot.contains(&word) && !program.watches.contains(&word);
        let turn = Turn::of(graph, edges, is_free);
        let movers = movers(graph, &turn.next);
        let (conditions, rooms, strides, fills) = Default::default();
        let mut leap = Self { conditions, rooms, strides, fills };
        let motions = &mut Motions::new(graph, &movers);
        let (moving, resting): (Vec<_>, Vec<_>) =
            turn.next.into_iter().partition(|it| movers.contains_key(&it.0));
        for (word, value) in resting.into_iter().chain(turn.passing) {
            let old = motions.graph.add(Node::Word(word), motions.graph.width(value));
            leap.conditions.push((Some(word), motions.graph.binary(BinaryOp::Equal, value, old)));
            leap.rooms.push((Some(word), motions.room_at_rest(value)));
        }
        for (word, value) in moving {
            leap.add_mover(motions, word, value, movers[&word]);
        }
        for (test, effect) in &turn.effects {
            let is_alone = |memory: MemoryId| {
                let stores = |it: &&(NodeId, Action)| matches!(it.1, Action::Store { memory: own, .. } if own == memory);
                !memories.has_stamp(memory) && turn.effects.iter().filter(stores).count() == 1
            };
            match *effect {
                Action::Store { memory, address, data } if is_alone(memory) => {
                    leap.add_fill(motions, *test, memory, [address, data]);
                }
                Action::Collide { test: meets, .. } => {
                    let collides = motions.graph.and(*test, meets);
                    leap.forbid(motions, collides);
                }
                _ => leap.forbid(motions, *test),
            }
        }
        let is_hopeless = leap
            .conditions
            .iter()
            .chain(&leap.rooms)
            .any(|it| motions.graph.constant(it.1) == Some(0));
        leap.conditions.retain(|it| motions.graph.constant(it.1).is_none());
        leap.rooms.retain(|it| motions.graph.constant(it.1) != Some(u64::MAX));
        // A search through a memory comes last, to go no further than the rest allow.
        let graph = &*motions.graph;
        let is_search = |id: &NodeId| matches!(graph.node(*id), Node::Run(..));
        leap.rooms.sort_by_cached_key(|it| graph.cone([it.1]).iter().any(is_search));
        (!is_hopeless).then_some(leap)
    }

    fn add_mover(
        &mut self,
        motions: &mut Motions,
        word: WordId,
        value: NodeId,
        (stride, moves): (i64, NodeId),
    ) {
        let motion = motions.of(value);
        let motion = motions.held_to(motion, stride);
        let (width, graph) = (motions.graph.width(value), &mut *motions.graph);
        let [step, none] = [stride as u64, 0].map(|it| graph.number(it, width));
        let (old, added) = (graph.add(Node::Word(word), width), graph.mux(moves, step, none));
        let new = graph.binary(BinaryOp::Add, old, added);
        self.conditions.push((Some(word), graph.binary(BinaryOp::Equal, value, new)));
        self.conditions.push((Some(word), graph.binary(BinaryOp::Equal, motion.moves, moves)));
        self.rooms.push((Some(word), motion.room));
        self.strides.push((word, added));
    }

    fn add_fill(
        &mut self,
        motions: &mut Motions,
        test: NodeId,
        memory: MemoryId,
        [address, data]: [NodeId; 2],
    ) {
        let (place, data_room) = (motions.of(address), motions.room_at_rest(data));
        let room = motions.least(place.room, data_room);
        self.rooms.extend(
            [motions.room_at_rest(test), motions.graph.mux(test, room, motions.endless)]
                .map(|it| (None, it)),
        );
        let [step, none] = [place.stride as u64, 0].map(|it| motions.graph.number(it, 64));
        let stride = motions.graph.mux(place.moves, step, none);
        self.fills.push(Fill { test, memory, address, stride, data });
    }

    fn forbid(&mut self, motions: &mut Motions, bit: NodeId) {
        self.conditions.push((None, motions.graph.not(bit)));
        self.rooms.push((None, motions.room_at_rest(bit)));
    }
}

impl Turn {
    /// Only a word that `is_free` may change and change back.
    fn of(graph: &mut Graph, edges: &[Edge], is_free: impl Fn(WordId) -> bool) -> Self {
        let mut turn = Self::default();
        for edge in edges {
            let mut so_far = Substitution::default();
            for (&word, &value) in &turn.next {
                so_far.0.insert(graph.add(Node::Word(word), graph.width(value)), value);
            }
            for (word, value) in Action::outcome(graph, &edge.actions) {
                let value = so_far.of(graph, value);
                if is_free(word) {
                    turn.next.insert(word, value);
                } else {
                    turn.passing.insert((word, value));
                }
            }
            for (test, effect) in
                [&edge.actions, &edge.stores].map(|it| Action::effects(graph, it)).concat()
            {
                turn.effects
                    .push((so_far.of(graph, test), effect.map(&mut |id| so_far.of(graph, id))));
            }
        }
        turn
    }
}

/// The words that may count, each with its stride, and a bit that is high if this turn changes it.
fn movers(graph: &mut Graph, next: &BTreeMap<WordId, NodeId>) -> BTreeMap<WordId, (i64, NodeId)> {
    let mut movers = BTreeMap::new();
    for stage in 0..MOST_STAGES {
        let (mut found, motions) = (Vec::new(), &mut Motions::new(graph, &movers));
        for (&word, &value) in next.iter().filter(|(word, _)| !movers.contains_key(word)) {
            let width = motions.graph.width(value);
            let stride = match stage {
                0 => offset(motions.graph, value, word, &mut HashMap::new()).unwrap_or(0),
                _ => motions.of(value).stride,
            };
            if sign_extend(stride as u64, width) != 0 && width > 1 {
                let old = motions.graph.add(Node::Word(word), width);
                let moves = motions.graph.binary(BinaryOp::NotEqual, value, old);
                found.push((word, (sign_extend(stride as u64, width), moves)));
            }
        }
        if found.is_empty() {
            break;
        }
        movers.extend(found);
    }
    movers
}

/// The most that `value` may add to `word`, if it is ever that plus a constant.
fn offset(
    graph: &Graph,
    value: NodeId,
    word: WordId,
    seen: &mut HashMap<NodeId, Option<i64>>,
) -> Option<i64> {
    if let Some(&known) = seen.get(&value) {
        return known;
    }
    let found = match graph.node(value) {
        Node::Word(own) if own == word => Some(0),
        Node::Slice(a, 0) | Node::Concat(a, _) => offset(graph, a, word, seen),
        Node::Binary(op @ (BinaryOp::Add | BinaryOp::Subtract), a, b)
            if let Some(more) = graph.constant(b) =>
        {
            let more = sign_extend(more, graph.width(b));
            let more = if op == BinaryOp::Add { more } else { more.wrapping_neg() };
            offset(graph, a, word, seen).map(|so_far| so_far.wrapping_add(more))
        }
        Node::Mux(_, a, b) => {
            let arms = [a, b].map(|arm| offset(graph, arm, word, seen));
            // A counter that is taken back by a whole line now and then still counts in ones.
            arms.into_iter()
                .flatten()
                .max_by_key(|&it| ((1..=16).contains(&it.unsigned_abs()), it.unsigned_abs()))
        }
        _ => None,
    };
    seen.insert(value, found);
    found
}
