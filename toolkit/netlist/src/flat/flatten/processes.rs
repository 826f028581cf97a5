//! What one instance does at each clock's edge.

use super::Flattener;
use crate::Error;
use crate::flat::{Action, BinaryOp, ClockId, Memory, Node, NodeId, Process};
use crate::ir::{self, Expr, ExprKind, Kind, MemoryPort, SignalId, Statement, assignments_to};

/// One port of a memory.
#[derive(Clone, Copy)]
struct Access {
    clock: ClockId,
    enable: NodeId,
    address: NodeId,
}

impl Flattener<'_> {
    pub(super) fn add_processes(&mut self, site: usize) -> Result<(), Error> {
        let module = self.sites[site].module;
        let mut by_clock = Vec::new();
        for clock in 0..self.netlist.clocks.len() {
            let is_on_this_clock = |id: SignalId| match module.signals[id].kind {
                Kind::Register { clock: own, .. } => self.clock((site, own)) == clock,
                _ => false,
            };
            let statements = assignments_to(&module.body, &is_on_this_clock);
            by_clock.push(self.actions(site, &statements)?);
        }
        for memory in &module.memories {
            self.add_memory(site, memory, &mut by_clock)?;
        }
        let processes = by_clock.into_iter().enumerate().filter(|(_, actions)| !actions.is_empty());
        self.netlist.processes.extend(processes.map(|(clock, actions)| Process { clock, actions }));
        Ok(())
    }

    /// Adds what each port does to the actions of its clock.
    fn add_memory(
        &mut self,
        site: usize,
        own: &ir::Memory,
        by_clock: &mut [Vec<Action>],
    ) -> Result<(), Error> {
        let (memory, read) = (self.netlist.memories.len(), self.access(site, &own.read)?);
        let read_data = self.word((site, own.read.data[0]));
        let word = self.netlist.graph.add(Node::Load(memory, read.address), own.width);
        let mut ports = vec![(read, vec![Action::Set(read_data, word)])];
        if let Some(port) = &own.write {
            let (write, signals) = (self.access(site, port)?, &self.sites[site].module.signals);
            let fields = port.data.iter().map(|&id| Expr::signal(id, signals[id].width));
            let data = self.node(site, &Expr::concat(fields), None)?;
            ports.push((write, vec![Action::Store { memory, address: write.address, data }]));
            if write.clock != read.clock {
                let graph = &mut self.netlist.graph;
                let meet = graph.add(Node::Binary(BinaryOp::Equal, read.address, write.address), 1);
                for ((_, actions), other) in ports.iter_mut().zip([write, read]) {
                    let test = graph.add(Node::Binary(BinaryOp::And, other.enable, meet), 1);
                    actions.push(Action::Collide { memory, other: other.clock, test });
                }
            }
        }
        for (port, actions) in ports {
            by_clock[port.clock].push(Action::If(port.enable, actions, Vec::new()));
        }
        self.netlist.memories.push(Memory {
            path: self.netlist.words[read_data].path.clone(),
            width: own.width,
            depth: own.depth,
            contents: own.contents.clone(),
            is_rom: own.write.is_none(),
            read_data: Some(read_data),
        });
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
                actions.extend(self.setting(site, *target, value)?);
                continue;
            }
            let (arms, default) = self.branches(site, statement)?;
            let mut rest = self.actions(site, default)?;
            for (test, arm) in arms.into_iter().rev() {
                let taken = self.actions(site, arm)?;
                rest = self.either(test, taken, rest);
            }
            actions.extend(rest);
        }
        Ok(actions)
    }

    /// A `?:` becomes an `If`, where a simulator can see that one side counts.
    fn setting(
        &mut self,
        site: usize,
        target: SignalId,
        value: &Expr,
    ) -> Result<Vec<Action>, Error> {
        let ExprKind::Select(parts) = &value.kind else {
            return Ok(vec![Action::Set(self.word((site, target)), self.node(site, value, None)?)]);
        };
        let [test, yes, no] = &**parts;
        let test = self.node(site, test, None)?;
        let (yes, no) = (self.setting(site, target, yes)?, self.setting(site, target, no)?);
        Ok(self.either(test, yes, no))
    }

    fn either(&self, test: NodeId, yes: Vec<Action>, no: Vec<Action>) -> Vec<Action> {
        let graph = &self.netlist.graph;
        match graph.constant(test) {
            Some(0) if graph.simplifies => no,
            Some(_) if graph.simplifies => yes,
            _ => vec![Action::If(test, yes, no)],
        }
    }
}
