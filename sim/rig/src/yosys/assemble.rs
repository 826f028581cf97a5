//! Makes a netlist of a module's events.

use super::actions::add_assignment;
use super::clocks::{Edge, Homes};
use super::events::{Event, Moment, Outcome};
use super::import::Importer;
use super::json::Refusal;
use super::storage::Work;
use crate::rig::freeze::{freeze, words_behind, words_outside};
use dino_netlist::flat::{Action, BinaryOp, FALLING, Graph, Netlist, Node, NodeId, Process};
use dino_netlist::flat::{Substitution, Word, WordId};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// The engine goes through logic by recursion.
const DEEPEST_LOGIC: usize = 2000;

impl Importer<'_> {
    pub fn assemble(mut self) -> Result<Netlist, Refusal> {
        let homes = Homes::find(&mut self.logic.graph, &self.roots, &self.elements)?;
        self.reset_at_power_up();
        self.netlist.signals = self.names.signals(&mut self.logic);
        let rises = (0..self.roots.len()).map(|root| Edge { root, is_fall: false });
        let mut outcomes = BTreeMap::new();
        for edge in BTreeSet::from_iter(rises.chain(homes.of_elements.iter().flatten().copied())) {
            let event =
                Event::of_edge(&mut self.logic.graph, &self.roots, &self.elements, &homes, edge);
            outcomes.insert(Some(edge), event.outcome()?);
        }
        outcomes.insert(None, self.reaction(&homes)?);
        let mut levels = self.add_levels(&mut outcomes);

        // A PLL has many outputs, of which few are used.
        let busy = BTreeSet::from_iter(
            outcomes
                .iter()
                .filter(|it| !it.1.roots().is_empty())
                .filter_map(|it| Some(it.0.as_ref()?.root)),
        );
        outcomes.retain(|edge, _| {
            edge.is_none_or(|it| {
                busy.contains(&it.root) || self.module.ports.contains_key(&self.roots[it.root].name)
            })
        });
        for edge in self.edges_in_order(&outcomes)? {
            let (clock, name) = (self.netlist.clocks.len(), &self.roots[edge.root].name);
            self.netlist.clocks.push(if edge.is_fall {
                format!("{FALLING}{name}")
            } else {
                name.clone()
            });
            let outcome = &outcomes[&Some(edge)];
            outcome.words.keys().for_each(|&word| self.netlist.words[word].clock = Some(clock));
            let blocks =
                self.blocks(outcome, &mut levels).into_values().filter(|it| !it.is_empty());
            self.netlist.processes.extend(blocks.map(|actions| Process { clock, actions }));
            self.time_checks(outcome, clock, &mut levels);
        }
        self.netlist.reaction.actions =
            self.blocks(&outcomes[&None], &mut levels).into_values().flatten().collect();
        if let Some(&(element, ..)) = outcomes[&None]
            .effects
            .iter()
            .find(|effect| effect.2.is_none() && homes.of_elements[effect.0].is_none())
        {
            return Err(format!(
                "it has an assertion on no clock's edge, at {}",
                self.elements[element].location
            ));
        }
        for signal in &mut self.netlist.signals {
            signal.node = levels.of(&mut self.logic.graph, signal.node);
        }
        self.without_unknowns()
    }

    /// On a board a reset works from power-up, with no edge. That matters where it stops the clock.
    fn reset_at_power_up(&mut self) {
        let graph = &mut self.logic.graph;
        let (mut first_values, mut on_roots) = (Substitution::default(), BTreeSet::new());
        for (id, word) in self.netlist.words.iter().enumerate() {
            first_values.0.insert(
                graph.add(Node::Word(id), word.width),
                graph.number(word.initial, word.width),
            );
        }
        for element in &self.elements {
            let Work::Set(word, value) = element.work else { continue };
            if self.roots.iter().any(|root| element.triggers.contains(&root.level)) {
                on_roots.insert(word);
            } else if element.is_reset && !on_roots.contains(&word) {
                let [is_on, value] =
                    [element.triggers[0], value].map(|it| first_values.of(graph, it));
                if let (Some(1), Some(value)) = (graph.constant(is_on), graph.constant(value)) {
                    self.netlist.words[word].initial = value;
                }
            }
        }
    }

    /// Each word that can raise a trigger away from its own home gets a copy, which is what that
    /// trigger last saw.
    fn reaction(&mut self, homes: &Homes) -> Result<Outcome, Refusal> {
        let mut stimuli = BTreeSet::new();
        let mut words_under = HashMap::new();
        for (element, home) in self.elements.iter().zip(&homes.of_elements) {
            let home_of = |word: &WordId| match self.netlist.words[*word].clock {
                None => Some(None),
                Some(_) => homes.of_words.get(word).filter(|&own| Some(*own) != *home).map(Some),
            };
            let graph = &mut self.logic.graph;
            let mut words = words_under
                .entry(&element.triggers)
                .or_insert_with(|| graph.words_under(element.triggers.clone()))
                .clone();
            let mut sources = BTreeSet::from_iter(words.iter().filter_map(home_of));
            // What is always high before an edge cannot rise at it, as with a latch on a gated clock.
            sources.retain(|source| {
                let Some(edge) = source else { return true };
                let [mut before, _] = edge.levels(graph, &self.roots);
                element.triggers.iter().any(|&trigger| {
                    let level = before.of(graph, trigger);
                    graph.constant(level) != Some(1)
                })
            });
            if let Work::Hold(_, input) = element.work {
                words.extend(graph.words_under([input]));
            }
            words.retain(|word| home_of(word).is_some_and(|it| sources.contains(&it)));
            stimuli.extend(words.into_iter().map(|word| (word, *home)));
        }
        let (mut copies, mut before) = (BTreeMap::new(), HashMap::<_, Substitution>::new());
        for (word, home) in stimuli {
            let mut copy = self.netlist.words[word].clone();
            (copy.path, copy.clock) = (format!("{} as last seen", copy.path), Some(0));
            let now = self.logic.graph.add(Node::Word(word), copy.width);
            let (_, copy, _) = *copies.entry(word).or_insert_with(|| {
                let (id, node) = self.add_word(copy);
                (id, node, now)
            });
            before.entry(home).or_default().0.insert(now, copy);
        }
        let before =
            before.into_iter().map(|(home, values)| (home, Moment::from(values))).collect();
        let mut outcome =
            Event::reaction(&mut self.logic.graph, &self.elements, homes, before).outcome()?;
        for (word, (copy, _, now)) in copies {
            outcome.words.insert(copy, outcome.words.get(&word).copied().unwrap_or(now));
            self.netlist.reaction.stimuli.push((word, copy));
        }
        Ok(outcome)
    }

    /// A clock's level is kept only if something reads it between its edges, since that keeps the engine
    /// from skipping. It is then high while a bit that its rises flip differs from one that its falls do.
    fn add_levels(&mut self, outcomes: &mut BTreeMap<Option<Edge>, Outcome>) -> Substitution {
        let is_output = |path: &str| {
            path != "video_clock"
                && self.module.ports.get(path).is_some_and(|it| it.direction == "output")
        };
        let outputs = self.netlist.signals.iter().filter(|signal| is_output(&signal.path));
        let read = self.logic.graph.words_under(
            outcomes.values().flat_map(Outcome::roots).chain(outputs.map(|it| it.node)),
        );
        let mut levels = Substitution::default();
        for root in 0..self.roots.len() {
            let (level, name) = (self.roots[root].level, self.roots[root].name.clone());
            let word = self.logic.graph.word(level).expect("it was made as one");
            if !read.contains(&word) {
                self.unknowns.insert(word, "it has an assertion that reads a clock".into());
                continue;
            }
            let [rises, falls] = [false, true].map(|is_fall| {
                let (id, flag) = self.add_word(Word::new(format!("{name} edges"), 1, Some(0)));
                outcomes
                    .entry(Some(Edge { root, is_fall }))
                    .or_default()
                    .words
                    .insert(id, self.logic.graph.not(flag));
                flag
            });
            levels.0.insert(level, self.logic.graph.binary(BinaryOp::Xor, rises, falls));
        }
        levels
    }

    /// At one instant, a clock must load from a memory before another stores into it.
    fn edges_in_order(
        &self,
        outcomes: &BTreeMap<Option<Edge>, Outcome>,
    ) -> Result<Vec<Edge>, Refusal> {
        let graph = &self.logic.graph;
        let loads_from = |loader: Edge, storer: Edge| {
            let stores = |memory| {
                let mut effects = outcomes[&Some(storer)].effects.iter();
                effects.any(
                    |it| matches!(it.2, Some(Action::Store { memory: own, .. }) if own == memory),
                )
            };
            let mut cone = graph.cone(outcomes[&Some(loader)].roots()).into_iter();
            loader.root != storer.root
                && cone.any(|id| matches!(graph.node(id), Node::Load(memory, _) if stores(memory)))
        };
        let (mut waiting, mut order) =
            (Vec::from_iter(outcomes.keys().flatten().copied()), Vec::new());
        while !waiting.is_empty() {
            let next = waiting
                .iter()
                .position(|&edge| !waiting.iter().any(|&other| loads_from(other, edge)));
            order.push(
                waiting.remove(
                    next.ok_or("two of its clocks each read a memory that the other writes")?,
                ),
            );
        }
        Ok(order)
    }

    /// An event's actions, by the blocks that they came from.
    fn blocks(
        &mut self,
        outcome: &Outcome,
        levels: &mut Substitution,
    ) -> BTreeMap<String, Vec<Action>> {
        let (mut blocks, mut block_of_word) =
            (BTreeMap::<String, Vec<Action>>::new(), HashMap::new());
        for element in &self.elements {
            if let Work::Set(word, _) | Work::Hold(word, _) = element.work {
                block_of_word.insert(word, &*element.block);
            }
        }
        let graph = &mut self.logic.graph;
        for (word, &value) in &outcome.words {
            let (block, value) =
                (block_of_word.get(word).copied().unwrap_or_default(), levels.of(graph, value));
            add_assignment(
                graph,
                blocks.entry(block.into()).or_default(),
                (*word, value),
                outcome.words.len(),
            );
        }
        for (element, acts, action) in &outcome.effects {
            if let Some(action) = action
                && graph.constant(*acts) != Some(0)
            {
                let guarded = Action::If(*acts, vec![action.clone()], Vec::new());
                let actions = blocks.entry(self.elements[*element].block.clone()).or_default();
                actions.push(guarded.map(&mut |id| levels.of(graph, id)));
            }
        }
        blocks
    }

    /// A check that has a trigger is broken only at the edges that raise it.
    fn time_checks(&mut self, outcome: &Outcome, clock: usize, levels: &mut Substitution) {
        for &(element, is_met, _) in &outcome.effects {
            if let Work::Check(index, _) = self.elements[element].work {
                let (check, graph) = (&mut self.netlist.checks[index], &mut self.logic.graph);
                let earlier =
                    if check.clocks.is_empty() { graph.number(0, 1) } else { check.is_broken };
                let is_met = levels.of(graph, is_met);
                (check.is_broken, check.clocks) = (graph.or(earlier, is_met), vec![clock]);
            }
        }
    }

    /// Refuses the design if an unknown value matters, and else leaves out all that one reaches.
    fn without_unknowns(self) -> Result<Netlist, Refusal> {
        let Self { mut netlist, logic, unknowns, module, .. } = self;
        netlist.graph = logic.graph;
        let outputs = netlist.signals.iter().filter(|it| it.path != "video_clock");
        let outputs = outputs
            .filter(|it| module.ports.get(&it.path).is_some_and(|port| port.direction == "output"));
        let roots = Vec::from_iter(
            outputs.map(|it| it.node).chain(netlist.checks.iter().map(|it| it.is_broken)),
        );
        let is_outside = words_outside(&netlist, &roots);
        if let Some((_, why)) = unknowns.iter().find(|(word, _)| !is_outside[**word]) {
            return Err(why.clone());
        }
        let (is_word_spoilt, is_node_spoilt) = words_behind(&netlist, unknowns.into_keys());
        netlist.signals.retain(|signal| !is_node_spoilt[signal.node.index()]);
        freeze(&mut netlist, &is_word_spoilt);
        for check in &mut netlist.checks {
            let words = netlist.graph.words_under([check.is_broken]);
            let is_read = |node: NodeId, path: &String| {
                netlist
                    .graph
                    .word(node)
                    .is_some_and(|it| words.contains(&it) && netlist.words[it].path == *path)
            };
            check.reads = netlist
                .signals
                .iter()
                .filter(|it| is_read(it.node, &it.path))
                .take(8)
                .cloned()
                .collect();
        }
        if depth(&netlist.graph) > DEEPEST_LOGIC {
            return Err(format!("its logic is over {DEEPEST_LOGIC} operations deep"));
        }
        Ok(netlist)
    }
}

fn depth(graph: &Graph) -> usize {
    let mut depths: Vec<usize> = Vec::new();
    for id in graph.ids() {
        depths.push(1 + graph.node(id).operands().map(|it| depths[it.index()]).max().unwrap_or(0));
    }
    depths.into_iter().max().unwrap_or(0)
}
