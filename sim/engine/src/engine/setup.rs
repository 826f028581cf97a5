use crate::Error;
use crate::suggestions::lacks;
use dino_netlist::flat::{Action, ClockId, FALLING, Netlist, NodeId, Process, Word, WordId};

const PICOSECONDS_PER_SECOND: u64 = 1_000_000_000_000;

/// When a clock rises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClockTiming {
    period_ps: u64,
    first_edge_ps: u64,
}

impl ClockTiming {
    /// A clock that first rises at time 0. A period of 0 is taken as 1.
    pub fn from_period_ps(period_ps: u64) -> Self {
        Self { period_ps: period_ps.max(1), first_edge_ps: 0 }
    }

    /// The same, with the period rounded to a whole picosecond. A rate of 0 is taken as 1.
    pub fn from_hz(hz: u64) -> Self {
        Self::from_period_ps((PICOSECONDS_PER_SECOND + hz / 2) / hz.max(1))
    }

    /// Sets the phase.
    #[must_use]
    pub fn first_rising_at(self, first_edge_ps: u64) -> Self {
        Self { first_edge_ps, ..self }
    }

    /// The time from one rising edge to the next.
    pub fn period_ps(self) -> u64 {
        self.period_ps
    }

    /// The time of a rising edge, counting them from 0.
    pub fn time_of(self, edge: u64) -> u64 {
        edge.saturating_mul(self.period_ps).saturating_add(self.first_edge_ps)
    }

    /// The last edge whose time has a number.
    pub(super) fn last_edge(self) -> u64 {
        (u64::MAX - self.first_edge_ps) / self.period_ps
    }

    /// How many rising edges come before `time_ps`.
    pub fn edges_before(self, time_ps: u64) -> u64 {
        time_ps.saturating_sub(self.first_edge_ps).div_ceil(self.period_ps)
    }
}

/// A watch saw a new value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change {
    /// The first rising edge that found this value, counting the watch's clock from 0.
    pub edge: u64,
    /// The watched signals side by side, the first in the lowest bits.
    pub value: u64,
}

/// How to run a design. By default every clock is 100 MHz, nothing is watched, and the blocks'
/// checks are run: one that has not held at an edge gives [`Error::Broken`].
#[derive(Clone, Debug)]
pub struct Setup {
    clocks: Vec<(String, ClockTiming)>,
    /// Each watch's clock, and its signals.
    pub watches: Vec<(String, Vec<String>)>,
    pub(super) skips: bool,
    pub(super) checks: bool,
}

impl Default for Setup {
    fn default() -> Self {
        Self { clocks: Vec::new(), watches: Vec::new(), skips: true, checks: true }
    }
}

impl Setup {
    /// Times the clock input `name`.
    #[must_use]
    pub fn clock(mut self, name: &str, timing: ClockTiming) -> Self {
        self.clocks.push((name.into(), timing));
        self
    }

    /// Samples `signals` at every edge of `clock`, as a register would, and keeps each [`Change`].
    ///
    /// They may have 64 bits between them. Before the first edge they count as 0.
    #[must_use]
    pub fn watch(mut self, clock: &str, signals: &[&str]) -> Self {
        self.watches.push((clock.into(), signals.iter().map(|&name| name.into()).collect()));
        self
    }

    /// Works out all of the logic, unsimplified, at every edge. The results are the same.
    #[must_use]
    pub fn without_skipping(self) -> Self {
        Self { skips: false, ..self }
    }

    /// Runs the circuit alone, as a board would. Its checks then cost nothing.
    #[must_use]
    pub fn without_checks(self) -> Self {
        Self { checks: false, ..self }
    }

    /// The timing of each of the netlist's clocks.
    pub fn timings(&self, netlist: &Netlist) -> Result<Vec<ClockTiming>, Error> {
        self.clocks.iter().try_for_each(|(name, _)| clock_named(netlist, name).map(drop))?;
        Ok(netlist.clocks.iter().map(|name| self.timing_of(name)).collect())
    }

    /// The timing of the clock with this name.
    pub fn timing_of(&self, clock: &str) -> ClockTiming {
        if let Some(rising) = clock.strip_prefix(FALLING) {
            let timing = self.timing_of(rising);
            return timing.first_rising_at(timing.time_of(0) + timing.period_ps.div_ceil(2));
        }
        let given = self.clocks.iter().rfind(|(name, _)| name == clock);
        given.map_or(ClockTiming::from_hz(100_000_000), |&(_, timing)| timing)
    }

    /// The clocks that have been timed.
    pub fn clock_names(&self) -> Vec<String> {
        self.clocks.iter().map(|(name, _)| name.clone()).collect()
    }

    /// Adds each watch to the netlist as one more register, so that it needs no rules of its own.
    pub(crate) fn add_watches(&self, netlist: &mut Netlist) -> Result<Vec<WordId>, Error> {
        let mut words = Vec::new();
        for (clock, paths) in &self.watches {
            let clock = clock_named(netlist, clock)?;
            let nodes: Vec<NodeId> =
                paths.iter().map(|path| node_named(netlist, path)).collect::<Result<_, _>>()?;
            let width = nodes.iter().map(|&node| netlist.graph.width(node)).sum();
            if !(1..=64).contains(&width) {
                return Err(Error::Usage(format!("a watch takes 1 to 64 bits, not {width}")));
            }
            let value =
                nodes[1..].iter().fold(nodes[0], |low, &high| netlist.graph.concat(low, high));
            words.push(netlist.words.len());
            let actions = vec![Action::Set(netlist.words.len(), value)];
            netlist.processes.push(Process { clock, actions });
            netlist.words.push(Word::new(paths.join(","), width, Some(clock)));
        }
        Ok(words)
    }
}

/// The clock with this name, or an error that suggests the near ones.
pub fn clock_named(netlist: &Netlist, name: &str) -> Result<ClockId, Error> {
    let missing = || lacks(&netlist.name, "clock", name, &netlist.clocks);
    netlist.clocks.iter().position(|clock| clock == name).ok_or_else(missing)
}

/// The signal at this path, or an error that suggests the near ones.
pub fn node_named(netlist: &Netlist, path: &str) -> Result<NodeId, Error> {
    let paths = netlist.signals.iter().map(|signal| &signal.path);
    let missing = || lacks(&netlist.name, "signal", path, paths);
    netlist.signal(path).map(|signal| signal.node).ok_or_else(missing)
}
