//! Runs only the part of a design that some signals and its checks depend on.

use super::freeze::{freeze, words_outside};
use super::power_up::set_seed;
use super::{Checkpoint, Rig, RigOptions};
use crate::Error;
use dino_engine::engine::{Engine, node_named};
use dino_netlist::check::Claim;
use dino_video::Presses;

/// A design with the same clocks, reset and presses as on its rig, and no monitor.
pub struct Pruned {
    rig: Rig,
    at_power_up: Checkpoint,
    /// For each word, whether it stays at its first value. The others are as in a whole run.
    pub is_frozen: Vec<bool>,
}

impl Pruned {
    /// For a new rig on the engine, and the signals at `paths`.
    pub fn new(whole: &Rig, paths: &[String]) -> Result<Self, Error> {
        let rust = whole.design.rust().expect("it runs on the engine");
        let mut netlist = rust.flatten_with_checks(true);
        let mut roots = Vec::new();
        for path in paths {
            roots.push(node_named(&netlist, path)?);
        }
        roots.extend(netlist.checks.iter().filter(|it| !it.is_toolkit).map(|it| it.is_broken));

        // What the toolkit's blocks assert is proved. What they assume counts if they run.
        let is_frozen = words_outside(&netlist, &roots);
        let running = netlist.words.iter().zip(&is_frozen).filter(|(_, is_frozen)| !**is_frozen);
        let running =
            Vec::from_iter(running.map(|(it, _)| format!("{}.{}", netlist.name, it.path)));
        netlist.checks.retain(|it| {
            let runs = || running.iter().any(|word| word.starts_with(&format!("{}.", it.instance)));
            !it.is_toolkit || (it.check.claim == Claim::Assume && runs())
        });
        roots.extend(netlist.checks.iter().map(|it| it.is_broken));

        let is_frozen = words_outside(&netlist, &roots);
        freeze(&mut netlist, &is_frozen);
        let mut rig = whole.round(Box::new(Engine::of_netlist(netlist, &whole.clocks.setup())?));
        let at_power_up = rig.checkpoint().expect("it is at power-up");
        Ok(Self { rig, at_power_up, is_frozen })
    }

    /// Starts again, and goes to the first pixel of frame 0, in which `presses` will be down.
    pub fn power_up(&mut self, seed: u64, presses: &Presses) -> Result<(), Error> {
        self.rig.restore(&self.at_power_up)?;
        let options = RigOptions { seed, ..RigOptions::default() };
        set_seed(&mut *self.rig.back_end, &self.rig.design, &options)?;
        self.rig.power_up(presses, &mut None)
    }

    /// Goes to the first pixel of the next frame.
    pub fn frame(&mut self, presses: &Presses) -> Result<(), Error> {
        self.rig.run_frame(presses, &mut None)?;
        self.rig.now.next_frame += 1;
        Ok(())
    }

    pub fn engine(&mut self) -> &Engine {
        self.rig.engine().expect("it runs on the engine")
    }
}
