//! Dissolves the hierarchy, and refuses combinational loops on the way.

use super::{
    Access, Action, ClockId, Memory, NamedSignal, Netlist, Node, NodeId, Process, Word, WordId,
};
use crate::ir::{
    BinaryOp, Case, Expr, ExprKind, Kind, Meaning, MemoryPort, Module, SignalId, Statement,
    assignments_to, mask,
};
use crate::{Error, Fault};
use std::collections::HashMap;

/// One instance of a module.
struct Site<'a> {
    module: &'a Module,
    /// Its path, with a dot after it unless it is the top.
    prefix: String,
}

/// A signal of the site with this index.
type Net = (usize, SignalId);

/// Where a net that no statement assigns gets its value.
#[derive(Clone, Copy)]
enum Source {
    /// This word, from this bit up.
    Word(WordId, u32),
    Net(Net),
    Clock(ClockId),
}

#[derive(Default)]
struct Flattener<'a> {
    netlist: Netlist,
    sites: Vec<Site<'a>>,
    sources: HashMap<Net, Source>,
    values: HashMap<Net, NodeId>,
    /// The nets being worked out, each waiting for the next.
    trail: Vec<Net>,
}

/// Flattens the last of `modules`.
pub fn flatten(modules: &[Module], simplify: bool) -> Result<Netlist, Error> {
    let top = &modules[modules.len() - 1];
    let mut flattener = Flattener::default();
    flattener.netlist.name = top.name.clone();
    flattener.netlist.graph.simplifies = simplify;
    flattener.add_inputs(top);
    flattener.add_site(modules, top, String::new());
    for site in 0..flattener.sites.len() {
        flattener.add_names(site)?;
        flattener.add_processes(site)?;
    }
    Ok(flattener.netlist)
}

impl<'a> Flattener<'a> {
    fn add_inputs(&mut self, top: &Module) {
        for (id, input) in top.signals.iter().enumerate().filter(|(_, s)| s.kind == Kind::Input) {
            let source = if input.meaning == Meaning::Clock {
                self.netlist.clocks.push(input.name.clone());
                Source::Clock(self.netlist.clocks.len() - 1)
            } else {
                Source::Word(self.add_word(Word::new(input.name.clone(), input.width, None)), 0)
            };
            self.sources.insert((0, id), source);
        }
    }

    fn add_site(&mut self, modules: &'a [Module], module: &'a Module, prefix: String) {
        let site = self.sites.len();
        self.sites.push(Site { module, prefix: prefix.clone() });
        for (id, signal) in module.signals.iter().enumerate() {
            if let Kind::Register { clock, initial, role } = signal.kind {
                let (path, clock) = (self.path((site, id)), Some(self.clock((site, clock))));
                let word = self.add_word(Word { path, width: signal.width, initial, clock, role });
                self.sources.insert((site, id), Source::Word(word, 0));
            }
        }
        for memory in &module.memories {
            let clock = Some(self.clock((site, memory.read.clock)));
            let word = self.add_word(Word::new(prefix.clone() + &memory.name, memory.width, clock));
            let mut low = 0;
            for &field in &memory.read.data {
                self.sources.insert((site, field), Source::Word(word, low));
                low += module.signals[field].width;
            }
        }
        for instance in &module.instances {
            let (inner, child) = (&modules[instance.module], self.sites.len());
            for &(port, wire) in &instance.connections {
                match inner.signals[port].kind {
                    Kind::Input => self.sources.insert((child, port), Source::Net((site, wire))),
                    _ => self.sources.insert((site, wire), Source::Net((child, port))),
                };
            }
            self.add_site(modules, inner, format!("{prefix}{}.", instance.name));
        }
    }

    fn add_word(&mut self, word: Word) -> WordId {
        self.netlist.words.push(word);
        self.netlist.words.len() - 1
    }

    fn add_names(&mut self, site: usize) -> Result<(), Error> {
        for (id, signal) in self.sites[site].module.signals.iter().enumerate() {
            let is_named = !matches!(
                signal.kind,
                Kind::Helper | Kind::ToChild | Kind::FromChild | Kind::Removed
            );
            if is_named && signal.meaning != Meaning::Clock {
                let (path, node) = (self.path((site, id)), self.value((site, id))?);
                self.netlist.signals.push(NamedSignal {
                    path,
                    node,
                    meaning: signal.meaning.clone(),
                });
            }
        }
        Ok(())
    }

    fn add_processes(&mut self, site: usize) -> Result<(), Error> {
        let module = self.sites[site].module;
        let mut by_clock = Vec::new();
        for clock in 0..self.netlist.clocks.len() {
            let statements = assignments_to(
                &module.body,
                &|id| matches!(module.signals[id].kind, Kind::Register { clock: own, .. } if self.clock((site, own)) == clock),
            );
            by_clock.push(self.actions(site, &statements)?);
        }
        for memory in &module.memories {
            let (index, read) = (self.netlist.memories.len(), self.access(site, &memory.read)?);
            by_clock[read.clock].push(Action::If(
                read.enable,
                vec![Action::Read(index)],
                Vec::new(),
            ));
            let mut write = None;
            if let Some(port) = &memory.write {
                let access = self.access(site, port)?;
                let fields = port.data.iter().map(|&id| Expr::signal(id, module.signals[id].width));
                write = Some((access, self.node(site, &Expr::concat(fields), None)?));
                by_clock[access.clock].push(Action::If(
                    access.enable,
                    vec![Action::Write(index)],
                    Vec::new(),
                ));
            }
            let read_data = self.word((site, memory.read.data[0]));
            self.netlist.memories.push(Memory {
                path: self.netlist.words[read_data].path.clone(),
                width: memory.width,
                depth: memory.depth,
                contents: memory.contents.clone(),
                read,
                read_data,
                write,
            });
        }
        let processes = by_clock.into_iter().enumerate().filter(|(_, actions)| !actions.is_empty());
        self.netlist.processes.extend(processes.map(|(clock, actions)| Process { clock, actions }));
        Ok(())
    }

    fn access(&mut self, site: usize, port: &MemoryPort) -> Result<Access, Error> {
        let (enable, address) =
            (self.value((site, port.enable))?, self.value((site, port.address))?);
        Ok(Access { clock: self.clock((site, port.clock)), enable, address })
    }

    fn actions(&mut self, site: usize, statements: &[Statement]) -> Result<Vec<Action>, Error> {
        let mut actions = Vec::new();
        for statement in statements {
            if let Statement::Assign(target, value) = statement {
                actions
                    .push(Action::Set(self.word((site, *target)), self.node(site, value, None)?));
                continue;
            }
            let (arms, default) = self.branches(site, statement)?;
            let mut rest = self.actions(site, default)?;
            for (test, arm) in arms.into_iter().rev() {
                let taken = self.actions(site, arm)?;
                rest = match self
                    .netlist
                    .graph
                    .constant(test)
                    .filter(|_| self.netlist.graph.simplifies)
                {
                    Some(0) => rest,
                    Some(_) => taken,
                    None => vec![Action::If(test, taken, rest)],
                };
            }
            actions.extend(rest);
        }
        Ok(actions)
    }

    /// An `if` or a `case` as tests to try in order, and what to do if none holds.
    #[expect(clippy::type_complexity, reason = "the doc comment names the parts")]
    fn branches<'s>(
        &mut self,
        site: usize,
        statement: &'s Statement,
    ) -> Result<(Vec<(NodeId, &'s [Statement])>, &'s [Statement]), Error> {
        match statement {
            Statement::If(test, yes, no) => Ok((vec![(self.node(site, test, None)?, yes)], no)),
            Statement::Case(Case { subject, arms, default, .. }) => {
                let mut tests = Vec::new();
                for (label, arm) in arms {
                    let test = Expr::binary(BinaryOp::Equal, subject.clone(), label.clone());
                    tests.push((self.node(site, &test, None)?, arm.as_slice()));
                }
                Ok((tests, default))
            }
            Statement::Assign(..) | Statement::Comment(_) => Ok((Vec::new(), &[])),
        }
    }

    fn value(&mut self, net: Net) -> Result<NodeId, Error> {
        if let Some(&known) = self.values.get(&net) {
            return Ok(known);
        } else if let Some(start) = self.trail.iter().position(|&waiting| waiting == net) {
            return Err(self.loop_from(start));
        }
        self.trail.push(net);
        let (site, id) = net;
        let module = self.sites[site].module;
        let width = module.signals[id].width;
        let value = match self.sources.get(&net) {
            Some(&Source::Word(word, low)) => {
                let whole =
                    self.netlist.graph.add(Node::Word(word), self.netlist.words[word].width);
                self.slice(whole, low, width)
            }
            Some(&Source::Net(other)) => self.value(other)?,
            Some(Source::Clock(_)) => return Err(self.fault(net, Fault::DerivedClock)),
            None => {
                // Latches have been refused, so this starting value is overwritten on every path.
                let unassigned = self.netlist.graph.add(Node::Constant(0), width);
                self.run(net, &assignments_to(&module.body, &|target| target == id), unassigned)?
            }
        };
        self.trail.pop();
        self.values.insert(net, value);
        Ok(value)
    }

    /// A wire's value after `statements`, which assign nothing else.
    fn run(
        &mut self,
        net: Net,
        statements: &[Statement],
        mut so_far: NodeId,
    ) -> Result<NodeId, Error> {
        for statement in statements {
            if let Statement::Assign(_, value) = statement {
                so_far = self.node(net.0, value, Some((net.1, so_far)))?;
                continue;
            }
            let (arms, default) = self.branches(net.0, statement)?;
            let mut rest = self.run(net, default, so_far)?;
            for (test, arm) in arms.into_iter().rev() {
                let taken = self.run(net, arm, so_far)?;
                rest = self
                    .netlist
                    .graph
                    .add(Node::Mux(test, taken, rest), self.netlist.graph.width(rest));
            }
            so_far = rest;
        }
        Ok(so_far)
    }

    /// `own` is the wire being assigned, if it is a wire, and its value so far.
    fn node(
        &mut self,
        site: usize,
        expr: &Expr,
        own: Option<(SignalId, NodeId)>,
    ) -> Result<NodeId, Error> {
        let node = match &expr.kind {
            ExprKind::Constant { value, .. } => Node::Constant(*value),
            ExprKind::Bits { signal, low } => {
                let whole = match own {
                    Some((target, so_far)) if target == *signal => so_far,
                    _ => self.value((site, *signal))?,
                };
                return Ok(self.slice(whole, *low, expr.width));
            }
            ExprKind::Repeat(bit) => {
                let [ones, zeros] = [mask(expr.width), 0]
                    .map(|v| self.netlist.graph.add(Node::Constant(v), expr.width));
                Node::Mux(self.node(site, bit, own)?, ones, zeros)
            }
            ExprKind::Concat(parts) => {
                let mut joined = self.node(site, &parts[0], own)?;
                for part in &parts[1..] {
                    let high = self.node(site, part, own)?;
                    joined = self.netlist.graph.concat(joined, high);
                }
                return Ok(joined);
            }
            ExprKind::Unary(op, a) => Node::Unary(*op, self.node(site, a, own)?),
            ExprKind::Binary(op, a, b) => {
                Node::Binary(*op, self.node(site, a, own)?, self.node(site, b, own)?)
            }
        };
        Ok(self.netlist.graph.add(node, expr.width))
    }

    fn slice(&mut self, whole: NodeId, low: u32, width: u32) -> NodeId {
        let graph = &mut self.netlist.graph;
        if graph.width(whole) == width { whole } else { graph.add(Node::Slice(whole, low), width) }
    }

    fn word(&self, net: Net) -> WordId {
        match self.sources[&net] {
            Source::Word(word, _) => word,
            _ => unreachable!("every register and read port was given a word"),
        }
    }

    fn clock(&self, net: Net) -> ClockId {
        match self.sources[&net] {
            Source::Clock(clock) => clock,
            Source::Net(above) => self.clock(above),
            Source::Word(..) => unreachable!("every clock was traced to a clock input"),
        }
    }

    fn path(&self, (site, id): Net) -> String {
        self.sites[site].prefix.clone() + &self.sites[site].module.signals[id].name
    }

    fn fault(&self, net: Net, fault: Fault) -> Error {
        fault.at(format!("{}.{}", self.netlist.name, self.path(net)))
    }

    /// The loop in the direction that values flow, without the wires between modules.
    fn loop_from(&self, start: usize) -> Error {
        let is_named = |&&(site, id): &&Net| {
            !matches!(self.sites[site].module.signals[id].kind, Kind::ToChild | Kind::FromChild)
        };
        let mut nets: Vec<Net> = self.trail[start..].iter().filter(is_named).copied().collect();
        nets.push(nets[0]);
        self.fault(nets[0], Fault::Loop(nets.iter().rev().map(|&net| self.path(net)).collect()))
    }
}
