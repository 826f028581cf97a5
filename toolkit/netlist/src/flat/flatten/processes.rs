//! What one instance does at each clock's edge.

use super::Flattener;
use crate::Error;
use crate::flat::{Access, Action, Memory, Process};
use crate::ir::{Expr, Kind, MemoryPort, SignalId, Statement, assignments_to};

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
}
