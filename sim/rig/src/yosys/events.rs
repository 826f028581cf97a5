//! Works out, once and for all, everything that follows from one edge of a clock.
//!
//! A Verilog simulator goes in rounds. Registers take their values; that may raise a divided clock or
//! an asynchronous reset, whose registers then take theirs; and so on until nothing rises. Here the
//! same rounds are gone through with nodes in place of values. The outcome is each word's last value as
//! a function of those before the edge, so the engine needs no rounds of its own.
//!
//! What an input or another clock's word sets off is worked out in the same way, as the netlist's
//! reaction. If two clocks rise at one instant, neither's later rounds see the other's new values. On a
//! board that is a race.

use super::clocks::{Edge, Homes, Root};
use super::json::Refusal;
use super::storage::{Element, Work};
use dino_netlist::flat::{Action, BinaryOp, Graph, MemoryId, Node, NodeId, Substitution, WordId};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// A ripple counter takes a round for each bit.
const MOST_ROUNDS: usize = 70;
const MOST_NODES: usize = 2_000_000;

/// What an event does, in the values from before it.
#[derive(Default)]
pub struct Outcome {
    pub words: BTreeMap<WordId, NodeId>,
    /// In their order: the index of an element, a bit that says whether it acts, and what it does. A
    /// check has only the bit.
    pub effects: Vec<(usize, NodeId, Option<Action>)>,
}

impl Outcome {
    pub fn roots(&self) -> Vec<NodeId> {
        let mut roots = Vec::from_iter(self.words.values().copied());
        for (_, acts, action) in &self.effects {
            roots.extend(action.iter().flat_map(Action::operands).chain([*acts]));
        }
        roots
    }
}

/// The circuit between two rounds.
#[derive(Clone, Default)]
pub struct Moment {
    values: Substitution,
    /// The stores so far: whether each was made, its memory, its address and its data.
    stores: Vec<(NodeId, MemoryId, NodeId, NodeId)>,
}

impl From<Substitution> for Moment {
    fn from(values: Substitution) -> Self {
        Self { values, stores: Vec::new() }
    }
}

impl Moment {
    fn value(&mut self, graph: &mut Graph, id: NodeId) -> NodeId {
        let stores = &self.stores;
        self.values.rewritten(graph, id, &mut |graph, node, width| {
            let plain = graph.add(node, width);
            match node {
                Node::Load(memory, address) => forwarded(graph, stores, memory, address, plain),
                _ => plain,
            }
        })
    }
}

/// What a load finds after these stores.
fn forwarded(
    graph: &mut Graph,
    stores: &[(NodeId, MemoryId, NodeId, NodeId)],
    memory: MemoryId,
    address: NodeId,
    mut value: NodeId,
) -> NodeId {
    for &(is_made, _, own, data) in stores.iter().filter(|store| store.1 == memory) {
        let is_same = graph.binary(BinaryOp::Equal, own, address);
        let overwrites = graph.and(is_made, is_same);
        value = graph.mux(overwrites, data, value);
    }
    value
}

/// What was set off in the last round under one condition: by which trigger, and the values that it gave.
type Cause = (Option<NodeId>, BTreeMap<WordId, NodeId>);

/// What is known, besides the moment, where an element acts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Premise {
    /// This condition of the last round held.
    Caused(NodeId),
    /// This trigger is high.
    High(NodeId),
}

pub struct Event<'a> {
    graph: &'a mut Graph,
    elements: &'a [Element],
    /// The elements that take part, and their homes.
    cast: Vec<(usize, Option<Edge>)>,
    /// What is the same in every round: the level of the event's own clock.
    fixed: Substitution,
    /// The moment before the last round. For the first, that depends on an element's home.
    before: HashMap<Option<Edge>, Moment>,
    now: Moment,
    causes: BTreeMap<NodeId, Cause>,
    /// The last round stored, or was none.
    has_other_causes: bool,
    words_under: HashMap<NodeId, BTreeSet<WordId>>,
    outcome: Outcome,
}

impl<'a> Event<'a> {
    pub fn of_edge(
        graph: &'a mut Graph,
        roots: &[Root],
        elements: &'a [Element],
        homes: &Homes,
        edge: Edge,
    ) -> Self {
        let [before, after] = edge.levels(graph, roots);
        let mut event =
            Self::reaction(graph, elements, homes, [(Some(edge), before.into())].into());
        event.cast.retain(|(_, home)| *home == Some(edge));
        Self { now: after.clone().into(), fixed: after, ..event }
    }

    /// `before` has, for each home, what its elements last saw.
    pub fn reaction(
        graph: &'a mut Graph,
        elements: &'a [Element],
        homes: &Homes,
        before: HashMap<Option<Edge>, Moment>,
    ) -> Self {
        let cast = homes.of_elements.iter().copied().enumerate().collect();
        let (fixed, now, causes, words_under, outcome) = Default::default();
        Self {
            graph,
            elements,
            cast,
            fixed,
            before,
            now,
            causes,
            has_other_causes: true,
            words_under,
            outcome,
        }
    }

    pub fn outcome(mut self) -> Result<Outcome, Refusal> {
        let mut stirred = BTreeSet::new();
        for round in 0.. {
            let actor = self.round();
            if let Some(onlooker) = self.onlooker_stirred_again(&mut stirred) {
                return Err(format!(
                    "a pulse of no length may cross from one of its clocks to another, at {}",
                    onlooker.location
                ));
            }
            match actor {
                None => break,
                Some(element) if round == MOST_ROUNDS || self.graph.ids().len() > MOST_NODES => {
                    return Err(format!(
                        "its clocks or resets feed back into each other, at {}",
                        element.location
                    ));
                }
                Some(_) => {}
            }
        }
        Ok(self.outcome)
    }

    /// An element of another home sees only how the event ends. So it would miss a trigger that one
    /// round raises and a later one lowers.
    fn onlooker_stirred_again(&mut self, stirred: &mut BTreeSet<NodeId>) -> Option<&'a Element> {
        let (mut now, cast) =
            (BTreeSet::new(), BTreeSet::from_iter(self.cast.iter().map(|it| it.0)));
        for (_, element) in self.elements.iter().enumerate().filter(|it| !cast.contains(&it.0)) {
            for &trigger in &element.triggers {
                if !self.causes_of(trigger).is_empty()
                    && now.insert(trigger)
                    && stirred.contains(&trigger)
                {
                    return Some(element);
                }
            }
        }
        stirred.extend(now);
        None
    }

    /// Gives an element that may have acted, if any may.
    fn round(&mut self) -> Option<&'a Element> {
        let (mut risen, mut supposed) = (HashMap::new(), HashMap::new());
        let (mut causes, mut stores, mut actor) =
            (BTreeMap::<NodeId, Cause>::new(), self.now.stores.clone(), None);
        let mut words = self.outcome.words.clone();
        for (index, home) in self.cast.clone() {
            let (element, mut risers) = (&self.elements[index], Vec::new());
            for &trigger in &element.triggers {
                let (rises, cause) = *risen
                    .entry((trigger, home))
                    .or_insert_with(|| self.rise_of(trigger, home, &mut supposed));
                if self.graph.constant(rises) != Some(0) {
                    risers.push((trigger, rises, cause));
                }
            }
            let (acts, trigger, premise) = match risers[..] {
                [] => continue,
                [(trigger, rises, _)]
                    if element.triggers.len() > 1 && self.graph.constant(rises).is_none() =>
                {
                    (rises, Some(trigger), Some(Premise::High(trigger)))
                }
                [(trigger, rises, cause)] => (rises, Some(trigger), cause),
                _ => (
                    risers.iter().fold(risers[0].1, |any, riser| self.graph.or(any, riser.1)),
                    None,
                    None,
                ),
            };
            actor = Some(element);
            let moment = match (&element.work, premise) {
                (Work::Hold(..), _) => {
                    self.before.get_mut(&home).expect("it was used for the trigger")
                }
                (_, Some(premise)) => {
                    supposed.entry(premise).or_insert_with(|| self.supposing(premise))
                }
                (_, None) => &mut self.now,
            };
            let graph = &mut *self.graph;
            match element.work {
                Work::Set(word, value) | Work::Hold(word, value) => {
                    let new = moment.value(graph, value);
                    let old = words
                        .get(&word)
                        .copied()
                        .unwrap_or_else(|| graph.add(Node::Word(word), graph.width(new)));
                    words.insert(word, graph.mux(acts, new, old));
                    causes.entry(acts).or_insert((trigger, BTreeMap::new())).1.insert(word, new);
                }
                Work::Store { memory, enable, address, data, ones } => {
                    let [enable, address, data, ones] =
                        [enable, address, data, ones].map(|it| moment.value(graph, it));
                    let old = graph.add(Node::Load(memory, address), graph.width(data));
                    let (old, zeros) =
                        (forwarded(graph, &stores, memory, address, old), graph.not(ones));
                    let (new, kept) = (graph.and(data, ones), graph.and(old, zeros));
                    let (acts, data) = (graph.and(acts, enable), graph.or(new, kept));
                    stores.push((acts, memory, address, data));
                    self.outcome.effects.push((
                        index,
                        acts,
                        Some(Action::Store { memory, address, data }),
                    ));
                }
                Work::Print(enable, _) | Work::Check(_, enable) => {
                    let enable = moment.value(graph, enable);
                    let print = match &element.work {
                        Work::Print(_, print) => Some(print.map(&mut |id| moment.value(graph, id))),
                        _ => None,
                    };
                    self.outcome.effects.push((index, graph.and(acts, enable), print));
                }
            }
        }
        self.has_other_causes = stores.len() > self.now.stores.len();
        (self.outcome.words, self.causes) = (words, causes);
        let next = Moment { stores, ..self.moment_with(&BTreeMap::new()) };
        let last = std::mem::replace(&mut self.now, next);
        self.before.values_mut().for_each(|moment| moment.clone_from(&last));
        actor
    }

    /// The moment now, if some words are known to have these values.
    fn moment_with(&mut self, known: &BTreeMap<WordId, NodeId>) -> Moment {
        let mut values = self.fixed.clone();
        for (&word, &value) in self.outcome.words.iter().chain(known) {
            values.0.insert(self.graph.add(Node::Word(word), self.graph.width(value)), value);
        }
        Moment { values, stores: self.now.stores.clone() }
    }

    /// A bit that says whether a trigger has just risen. If only one cause can have made it, that is
    /// given too. Supposing that cause leaves much less logic.
    fn rise_of(
        &mut self,
        trigger: NodeId,
        home: Option<Edge>,
        supposed: &mut HashMap<Premise, Moment>,
    ) -> (NodeId, Option<Premise>) {
        let (never, graph) = (self.graph.number(0, 1), &mut *self.graph);
        let old = self.before.entry(home).or_default().value(graph, trigger);
        let (mut new, was_low) = (self.now.value(graph, trigger), graph.not(old));
        let cause = self.sole_cause_of(trigger);
        // Nothing rises in two rounds running.
        if old == new || cause.is_some_and(|it| self.causes[&it].0 == Some(trigger)) {
            return (never, None);
        }
        if let Some(cause) = cause {
            let premise = Premise::Caused(cause);
            let moment = supposed.entry(premise).or_insert_with(|| self.supposing(premise));
            let level = moment.value(self.graph, trigger);
            new = self.graph.and(cause, level);
        }
        (self.graph.and(was_low, new), cause.map(Premise::Caused))
    }

    fn sole_cause_of(&mut self, trigger: NodeId) -> Option<NodeId> {
        let mut causes = self.causes_of(trigger);
        let has_load = || {
            self.graph
                .cone([trigger])
                .iter()
                .any(|&it| matches!(self.graph.node(it), Node::Load(..)))
        };
        if causes.len() == 1 && !(self.has_other_causes && has_load()) {
            causes.pop()
        } else {
            None
        }
    }

    fn causes_of(&mut self, trigger: NodeId) -> Vec<NodeId> {
        let words =
            self.words_under.entry(trigger).or_insert_with(|| self.graph.words_under([trigger]));
        let causes = self
            .causes
            .iter()
            .filter(|(_, (_, set))| words.iter().any(|word| set.contains_key(word)));
        causes.map(|(&cause, _)| cause).collect()
    }

    fn supposing(&mut self, premise: Premise) -> Moment {
        let (mut known, mut high) = match premise {
            Premise::Caused(cause) => (self.causes[&cause].1.clone(), self.causes[&cause].0),
            Premise::High(trigger) => (BTreeMap::new(), Some(trigger)),
        };
        known.retain(|word, _| {
            self.causes.values().filter(|other| other.1.contains_key(word)).count() == 1
        });
        // What rose before the last round is still high, unless that round may have changed it.
        if let (Premise::Caused(_), Some(trigger)) = (premise, high)
            && (self.has_other_causes || !self.causes_of(trigger).is_empty())
        {
            high = None;
        }
        let mut moment = self.moment_with(&known);
        moment.values.0.extend(high.map(|trigger| super::storage::high(self.graph, trigger)));
        moment
    }
}
