use crate::Error;
use crate::back_end::BackEnd;
use crate::verilator::Verilator;
use dino_engine::engine::{Change, ClockTiming, Engine, Setup, clock_named, node_named};
use dino_netlist::flat::mask;

/// Runs the engine and Verilator side by side, and stops where a watched signal first differs.
pub struct Lockstep {
    engine: Engine,
    verilator: Verilator,
    watches: Vec<Watch>,
}

struct Watch {
    clock: String,
    timing: ClockTiming,
    /// Each signal and its width, lowest first.
    signals: Vec<(String, u32)>,
    /// The value on which both last agreed.
    value: u64,
    agreed: Vec<Change>,
    engine_runs: &'static str,
}

impl Lockstep {
    /// Both must be at power-up, and have been made with `setup`.
    pub fn new(
        engine: Engine,
        verilator: Verilator,
        setup: &Setup,
        engine_runs: &'static str,
    ) -> Result<Self, Error> {
        let netlist = engine.netlist();
        let timings = setup.timings(netlist)?;
        let mut watches = Vec::new();
        for (clock, paths) in &setup.watches {
            let sized =
                |path: &String| Ok((path.clone(), netlist.graph.width(node_named(netlist, path)?)));
            let signals = paths.iter().map(sized).collect::<Result<_, Error>>()?;
            let timing = timings[clock_named(netlist, clock)?];
            watches.push(Watch {
                clock: clock.clone(),
                timing,
                signals,
                value: 0,
                agreed: Vec::new(),
                engine_runs,
            });
        }
        Ok(Self { engine, verilator, watches })
    }
}

impl Watch {
    /// Keeps what the two lists agree on. If they part, gives the time and the difference.
    fn compare(&mut self, rust: &[Change], verilog: &[Change]) -> Option<(u64, Error)> {
        let same = rust.iter().zip(verilog).take_while(|(a, b)| a == b).count();
        self.agreed.extend(&rust[..same]);
        self.value = rust[..same].last().map_or(self.value, |change| change.value);
        let next = [rust.get(same), verilog.get(same)];
        let edge = next.iter().flatten().map(|change| change.edge).min()?;
        let [mut rust, mut verilog] =
            next.map(|c| c.filter(|c| c.edge == edge).map_or(self.value, |c| c.value));
        for (pin, width) in &self.signals {
            if (rust ^ verilog) & mask(*width) != 0 {
                let (rust, verilog) = (rust & mask(*width), verilog & mask(*width));
                let departure = Error::Departure {
                    clock: self.clock.clone(),
                    edge,
                    pin: pin.clone(),
                    verilog,
                    rust,
                    engine_runs: self.engine_runs,
                };
                return Some((self.timing.time_of(edge), departure));
            }
            (rust, verilog) = (rust >> width, verilog >> width);
        }
        unreachable!("two changes that differ have a bit that differs")
    }
}

impl BackEnd for Lockstep {
    fn set(&mut self, input: &str, value: u64) -> Result<(), Error> {
        self.engine.set(input, value)?;
        self.verilator.set(input, value)
    }

    fn peek(&mut self, path: &str) -> Result<u64, Error> {
        self.verilator.peek(path)
    }

    fn run_until(&mut self, time_ps: u64) -> Result<(), Error> {
        self.engine.run_until(time_ps)?;
        self.verilator.run_until(time_ps)?;
        let departures = self.watches.iter_mut().enumerate().filter_map(|(index, watch)| {
            watch.compare(&self.engine.take_changes(index), &self.verilator.take_changes(index))
        });
        departures
            .min_by_key(|(time_ps, _)| *time_ps)
            .map_or(Ok(()), |(_, departure)| Err(departure))
    }

    fn take_printed(&mut self) -> String {
        self.verilator.take_printed();
        self.engine.take_printed()
    }

    fn take_changes(&mut self, watch: usize) -> Vec<Change> {
        std::mem::take(&mut self.watches[watch].agreed)
    }
}
