//! The clocks that come from outside the logic, and which of their edges each element belongs to.

use super::json::Refusal;
use super::storage::{Element, Work};
use dino_netlist::flat::{Graph, NodeId, Substitution, WordId};
use std::collections::{BTreeSet, HashMap};

/// A clock input, or an output of a PLL.
pub struct Root {
    pub name: String,
    /// A word that stands for its level, until the events are worked out.
    pub level: NodeId,
}

/// A rise or a fall of one of the roots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edge {
    pub root: usize,
    pub is_fall: bool,
}

impl Edge {
    /// The root's level just before it, and just after.
    pub fn levels(self, graph: &mut Graph, roots: &[Root]) -> [Substitution; 2] {
        [self.is_fall, !self.is_fall].map(|is_high| {
            Substitution([(roots[self.root].level, graph.number(is_high.into(), 1))].into())
        })
    }
}

/// The edge whose event runs each element and sets each word. With none, only the reaction does.
pub struct Homes {
    pub of_elements: Vec<Option<Edge>>,
    pub of_words: HashMap<WordId, Edge>,
}

impl Homes {
    pub fn find(graph: &mut Graph, roots: &[Root], elements: &[Element]) -> Result<Self, Refusal> {
        let mut triggers: HashMap<NodeId, (Vec<Edge>, BTreeSet<WordId>)> = HashMap::new();
        for &trigger in elements.iter().flat_map(|element| &element.triggers) {
            let about = || (edges_that_raise(graph, roots, trigger), graph.words_under([trigger]));
            triggers.entry(trigger).or_insert_with(about);
        }
        // A clock made by logic is at home where the registers that make it are.
        let mut homes = Self { of_elements: vec![None; elements.len()], of_words: HashMap::new() };
        let mut is_done = false;
        while !std::mem::replace(&mut is_done, true) {
            for (element, home) in
                elements.iter().zip(&mut homes.of_elements).filter(|it| it.1.is_none())
            {
                let own = element.triggers.iter().map(|trigger| &triggers[trigger]);
                let mut words = own.clone().flat_map(|(_, words)| words);
                *home = match element.work {
                    Work::Set(word, _) if element.is_reset => homes.of_words.get(&word).copied(),
                    _ => own
                        .flat_map(|(edges, _)| edges)
                        .next()
                        .or_else(|| words.find_map(|it| homes.of_words.get(it)))
                        .copied(),
                };
                if let (Some(home), Work::Set(word, _) | Work::Hold(word, _)) =
                    (*home, &element.work)
                {
                    homes.of_words.insert(*word, home);
                    is_done = false;
                }
            }
        }
        for (element, home) in elements.iter().zip(&homes.of_elements) {
            if element
                .triggers
                .iter()
                .flat_map(|it| &triggers[it].0)
                .any(|edge| Some(*edge) != *home)
            {
                return Err(format!(
                    "it has logic on both edges of a clock, or on two clocks, at {}",
                    element.location
                ));
            }
        }
        Ok(homes)
    }
}

fn edges_that_raise(graph: &mut Graph, roots: &[Root], trigger: NodeId) -> Vec<Edge> {
    let all = (0..roots.len()).flat_map(|root| [false, true].map(|is_fall| Edge { root, is_fall }));
    let may_raise = |edge: &Edge| {
        let [before, after] = edge.levels(graph, roots).map(|mut levels| levels.of(graph, trigger));
        before != after && graph.constant(before) != Some(1) && graph.constant(after) != Some(0)
    };
    all.filter(may_raise).collect()
}
