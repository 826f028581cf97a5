//! A unit on the engine, with its real memories. Nothing that the solver finds is believed until it
//! has happened here.
//!
//! Time goes in the solver's steps. Each clock becomes an input that says whether it rises at the
//! end of this step, so the clocks can rise in any order, or together.

use super::job::{Job, Subject};
use anyhow::Result;
use dino_engine::Error;
use dino_engine::engine::{Engine, Setup, Snapshot};
use dino_netlist::check::{Claim, Unit};
use dino_netlist::flat::{
    Action, BinaryOp, Meaning, NamedSignal, Netlist, Node, NodeId, Process, UnaryOp, Word,
};
use dino_rig::output::write_rows;
use std::path::Path;

/// The signals that are added. No signal of a design has a space in its name.
const BREAKS_AN_ASSUMPTION: &str = "breaks an assumption";
const HAS_STRAYED: &str = "has strayed";
const STEP_NUMBER: &str = "step number";

/// A waveform shows no more than the last of these steps, each of them this long.
const MOST_STEPS_SHOWN: u64 = 500;
const STEP_PS: u64 = 10_000;

/// A value for each of a unit's inputs, and how many steps they are held for.
#[derive(Clone, Debug)]
pub struct Move {
    pub inputs: Vec<u64>,
    pub steps: u64,
}

/// Moves that meet a goal on the engine, and the first step at which they do, counting from 0.
pub struct Witness {
    pub moves: Vec<Move>,
    pub step: u64,
}

pub struct Replay<'a> {
    pub unit: &'a Unit,
    engine: Engine,
    power_up: Snapshot,
    /// The path and width of each of the unit's own signals.
    signals: Vec<(String, u32)>,
    /// For each goal, a register that is 0 until it is met, and then 1 more than that step.
    met_at: Vec<String>,
    /// The RAM whose two ports met at one address, if that ended the last run.
    pub collision: Option<String>,
}

impl<'a> Replay<'a> {
    pub fn new(job: &Job<'a>) -> Result<Self> {
        let mut netlist = match job.subject {
            Subject::Rust(design) => design.flatten_unit(job.unit),
            Subject::Netlist(netlist) => netlist.clone(),
        };
        let signals = netlist.signals.iter().filter(|signal| !signal.path.contains(' '));
        let signals = signals.map(|it| (it.path.clone(), netlist.graph.width(it.node))).collect();
        netlist.checks.clear();
        make_clocks_inputs(&mut netlist);
        let met_at = add_lookouts(&mut netlist, job.unit);
        let engine = Engine::of_netlist(netlist, &Setup::default())?;
        let power_up = engine.snapshot();
        Ok(Self { unit: job.unit, engine, power_up, signals, met_at, collision: None })
    }

    pub fn netlist(&self) -> &Netlist {
        self.engine.netlist()
    }

    pub fn restart(&mut self) -> Result<()> {
        self.collision = None;
        Ok(self.engine.restore(&self.power_up)?)
    }

    /// Sets the inputs, and says whether they keep to the assumptions at this step.
    pub fn offer(&mut self, inputs: &[u64]) -> Result<bool> {
        for (input, &value) in self.unit.inputs.iter().zip(inputs) {
            self.engine.set(&input.name, value)?;
        }
        Ok(self.engine.peek(BREAKS_AN_ASSUMPTION)? == 0)
    }

    /// Runs on, and says whether there is any use in running further.
    pub fn run(&mut self, steps: u64) -> Result<bool> {
        let clock = self.netlist().clocks[0].clone();
        match self.engine.step(&clock, steps) {
            Err(Error::Collision { memory, .. }) => self.collision = Some(memory),
            outcome => outcome?,
        }
        Ok(self.collision.is_none() && self.engine.peek(HAS_STRAYED)? == 0)
    }

    /// The first step that met a goal. For an assumption, that is the step that broke it.
    pub fn step_that_met(&mut self, goal: usize) -> Result<Option<u64>> {
        Ok(self.engine.peek(&self.met_at[goal])?.checked_sub(1))
    }

    /// Plays `moves` from power-up, and gives each of `goals` that they meet.
    pub fn play(&mut self, moves: &[Move], goals: &[usize]) -> Result<Vec<(usize, Witness)>> {
        self.restart()?;
        for Move { inputs, steps } in moves {
            self.offer(inputs)?;
            if !self.run(*steps)? {
                break;
            }
        }
        let mut met = Vec::new();
        for &goal in goals {
            if let Some(step) = self.step_that_met(goal)? {
                met.push((goal, Witness { moves: moves.into(), step }));
            }
        }
        Ok(met)
    }

    /// Writes every signal, at the steps that lead up to the witness's.
    pub fn write_waveform(&mut self, witness: &Witness, path: &Path) -> Result<()> {
        let unit = self.unit;
        let clocks: Vec<usize> = (0..unit.inputs.len())
            .filter(|&it| unit.inputs[it].meaning == Meaning::Clock)
            .collect();
        let first_shown = (witness.step + 1).saturating_sub(MOST_STEPS_SHOWN);
        let (mut step, mut rows, mut have_risen) = (0, Vec::new(), vec![0; clocks.len()]);
        self.restart()?;
        for Move { inputs, steps } in &witness.moves {
            self.offer(inputs)?;
            let end = (step + steps).min(witness.step + 1);
            while step < end {
                if step >= first_shown {
                    let values = self.signals.iter().map(|(path, _)| self.engine.peek(path));
                    let values: Vec<u64> = values.collect::<Result<_, _>>()?;
                    rows.push((step * STEP_PS, [&have_risen[..], &values].concat()));
                    // The clocks come first in a row, and all fall half way through the step.
                    rows.push((step * STEP_PS + STEP_PS / 2, vec![0; clocks.len()]));
                }
                let stride = first_shown.clamp(step + 1, end) - step;
                self.run(stride)?;
                step += stride;
                have_risen = clocks.iter().map(|&clock| inputs[clock]).collect();
            }
        }
        let clocks = clocks.iter().map(|&clock| (unit.inputs[clock].name.clone(), 1));
        let signals: Vec<_> = clocks.chain(self.signals.iter().cloned()).collect();
        Ok(write_rows(path, &unit.module, &signals, &rows, step * STEP_PS)?)
    }
}

/// The engine's clocks all rise at every step. What is on each is made to wait for an input that
/// has that clock's name.
pub fn make_clocks_inputs(netlist: &mut Netlist) {
    let rises = Vec::from_iter((0..netlist.clocks.len()).map(|clock| rise_of(netlist, clock)));
    for process in &mut netlist.processes {
        let mut actions = std::mem::take(&mut process.actions);
        collide_only_at_edges(&mut actions, &rises);
        process.actions = vec![Action::If(rises[process.clock], actions, Vec::new())];
    }
    if netlist.clocks.is_empty() {
        netlist.clocks.push("each step".into());
    }
}

/// That input.
pub fn rise_of(netlist: &mut Netlist, clock: usize) -> NodeId {
    let name = &netlist.clocks[clock];
    let known = netlist.words.iter().position(|word| word.clock.is_none() && word.path == *name);
    let word = known.unwrap_or(netlist.words.len());
    if known.is_none() {
        netlist.words.push(Word::new(name.clone(), 1, None));
    }
    netlist.graph.add(Node::Word(word), 1)
}

fn collide_only_at_edges(actions: &mut [Action], rises: &[NodeId]) {
    for action in actions {
        match action {
            Action::If(_, yes, no) => {
                collide_only_at_edges(yes, rises);
                collide_only_at_edges(no, rises);
            }
            Action::Collide { other, .. } => {
                *action = Action::If(rises[*other], vec![action.clone()], Vec::new());
            }
            _ => {}
        }
    }
}

/// Adds a register for each goal, as [`Replay::met_at`] describes, and gives their names.
fn add_lookouts(netlist: &mut Netlist, unit: &Unit) -> Vec<String> {
    let mut wires = Vec::new();
    for goal in &unit.goals {
        let signals = goal.wires.iter().map(|path| netlist.signal(path));
        let nodes = signals.map(|it| it.expect("a check's wire has a name").node).collect();
        wires.push(any(netlist, nodes));
    }
    let assumptions = unit.goals_that(Claim::Assume).into_iter().map(|goal| wires[goal]);
    let breaks_one = any(netlist, assumptions.collect());
    name(netlist, BREAKS_AN_ASSUMPTION, breaks_one);

    let (strayed_word, has_strayed) = register(netlist, HAS_STRAYED, 1);
    let strays = any(netlist, vec![has_strayed, breaks_one]);
    let (step_word, step) = register(netlist, STEP_NUMBER, 64);
    let one = netlist.graph.add(Node::Constant(1), 64);
    let next_step = netlist.graph.add(Node::Binary(BinaryOp::Add, step, one), 64);
    let mut actions = vec![Action::Set(strayed_word, strays), Action::Set(step_word, next_step)];
    let mut names = Vec::new();
    for (index, goal) in unit.goals.iter().enumerate() {
        names.push(format!("goal {index}"));
        let (word, met_at) = register(netlist, &names[index], 64);
        let was_met = netlist.graph.add(Node::Unary(UnaryOp::Any, met_at), 1);
        let is_astray = if goal.check.claim == Claim::Assume { has_strayed } else { strays };
        let is_too_late = any(netlist, vec![was_met, is_astray]);
        let keep = Action::If(is_too_late, Vec::new(), vec![Action::Set(word, next_step)]);
        actions.push(Action::If(wires[index], vec![keep], Vec::new()));
    }
    netlist.processes.push(Process { clock: 0, actions });
    names
}

fn any(netlist: &mut Netlist, bits: Vec<NodeId>) -> NodeId {
    let none = netlist.graph.add(Node::Constant(0), 1);
    let or = |a, b| netlist.graph.add(Node::Binary(BinaryOp::Or, a, b), 1);
    bits.into_iter().fold(none, or)
}

fn name(netlist: &mut Netlist, path: &str, node: NodeId) {
    let (path, rust_path) = (path.into(), path.into());
    netlist.signals.push(NamedSignal { path, rust_path, node, meaning: Meaning::Unsigned });
}

/// Adds a register that can be peeked at. Gives its word and its value.
fn register(netlist: &mut Netlist, path: &str, width: u32) -> (usize, NodeId) {
    let word = netlist.words.len();
    netlist.words.push(Word::new(path.into(), width, Some(0)));
    let node = netlist.graph.add(Node::Word(word), width);
    name(netlist, path, node);
    (word, node)
}
