//! All that is worked out about a netlist before any code is generated.

use super::counters::{self, Counter};
use super::layout::Layout;
use super::plan::Domain;
use crate::Error;
use dino_netlist::flat::{Netlist, WordId};

pub struct Program {
    pub netlist: Netlist,
    /// One for each clock.
    pub domains: Vec<Domain>,
    pub layout: Layout,
    pub watches: Vec<WordId>,
    /// For each word, whether a clock other than its own reads it.
    pub is_exported: Vec<bool>,
    /// For each clock, its counters.
    pub counters: Vec<Vec<Counter>>,
    pub skips: bool,
}

impl Program {
    pub fn new(netlist: Netlist, watches: Vec<WordId>, skips: bool) -> Result<Self, Error> {
        let domains: Vec<Domain> =
            (0..netlist.clocks.len()).map(|clock| Domain::plan(&netlist, clock)).collect();
        let is_read_elsewhere = |id: WordId| {
            domains.iter().any(|domain| {
                netlist.words[id].clock != Some(domain.clock) && domain.readers[id] != 0
            })
        };
        let is_exported: Vec<bool> = (0..netlist.words.len()).map(is_read_elsewhere).collect();
        let mut all = counters::find(&netlist, |word| is_exported[word] || !skips);
        let own = |domain: &Domain| {
            all.extract_if(.., |c| netlist.words[c.word].clock == Some(domain.clock)).collect()
        };
        let counters = domains.iter().map(own).collect();
        let layout = Layout::new(&netlist, watches.len())?;
        Ok(Self { netlist, domains, layout, watches, is_exported, counters, skips })
    }
}
