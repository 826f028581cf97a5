//! Takes out of a netlist the work that nobody will look at.

use dino_netlist::flat::{Action, Netlist, Node, NodeId, WordId};

/// Removes all that changes a frozen word, or the memory whose read data that is.
pub fn freeze(netlist: &mut Netlist, is_frozen: &[bool]) {
    let is_kept = |action: &Action| match *action {
        Action::Set(word, _) => !is_frozen[word],
        Action::Store { memory, .. } | Action::Collide { memory, .. } => {
            netlist.memories[memory].read_data.is_none_or(|word| !is_frozen[word])
        }
        _ => true,
    };
    netlist.processes.retain_mut(|process| {
        process.actions = Action::only(&process.actions, &is_kept);
        !process.actions.is_empty()
    });
    netlist.reaction.actions = Action::only(&netlist.reaction.actions, &is_kept);
    netlist.reaction.stimuli.retain(|&(_, copy)| !is_frozen[copy]);
}

/// For each word, whether it is a register that can never make a difference to any of `roots`, or to
/// what is printed.
pub fn words_outside(netlist: &Netlist, roots: &[NodeId]) -> Vec<bool> {
    let mut causes = Causes::of(netlist);
    let mut is_outside = Vec::from_iter(netlist.words.iter().map(|word| word.clock.is_some()));
    let mut pending = [roots, &causes.of_rest].concat();
    while !pending.is_empty() {
        for word in netlist.graph.words_under(std::mem::take(&mut pending)) {
            is_outside[word] = false;
            pending.append(&mut causes.of_words[word]);
        }
    }
    is_outside
}

/// For each word, and for each node, whether any of `sources` can make a difference to it.
pub fn words_behind(
    netlist: &Netlist,
    sources: impl Iterator<Item = WordId>,
) -> (Vec<bool>, Vec<bool>) {
    let (causes, mut is_reached) = (Causes::of(netlist), vec![false; netlist.words.len()]);
    sources.for_each(|word| is_reached[word] = true);
    loop {
        let mut nodes: Vec<bool> = Vec::new();
        for node in netlist.graph.ids().map(|id| netlist.graph.node(id)) {
            let is_source = matches!(node, Node::Word(word) if is_reached[word]);
            nodes.push(is_source || node.operands().any(|operand| nodes[operand.index()]));
        }
        let is_new = |&word: &WordId| {
            !is_reached[word] && causes.of_words[word].iter().any(|it| nodes[it.index()])
        };
        let new = Vec::from_iter((0..is_reached.len()).filter(is_new));
        if new.is_empty() {
            return (is_reached, nodes);
        }
        new.into_iter().for_each(|word| is_reached[word] = true);
    }
}

/// The nodes that decide each word. The contents of a block's memory count as part of its read data.
struct Causes<'a> {
    netlist: &'a Netlist,
    of_words: Vec<Vec<NodeId>>,
    of_rest: Vec<NodeId>,
}

impl<'a> Causes<'a> {
    fn of(netlist: &'a Netlist) -> Self {
        let mut causes =
            Self { netlist, of_words: vec![Vec::new(); netlist.words.len()], of_rest: Vec::new() };
        netlist.processes.iter().for_each(|process| causes.add(&process.actions, &[]));
        causes.add(&netlist.reaction.actions, &[]);
        causes
    }

    fn add(&mut self, actions: &[Action], tests: &[NodeId]) {
        for action in actions {
            let word = match *action {
                Action::If(test, ref yes, ref no) => {
                    let tests = [tests, &[test]].concat();
                    self.add(yes, &tests);
                    self.add(no, &tests);
                    continue;
                }
                Action::Collide { .. } | Action::GiveUp => continue,
                Action::Set(word, _) => Some(word),
                Action::Store { memory, .. } => self.netlist.memories[memory].read_data,
                Action::Print(..) => None,
            };
            let causes = word.map_or(&mut self.of_rest, |word| &mut self.of_words[word]);
            causes.extend(tests.iter().copied().chain(action.operands()));
        }
    }
}
