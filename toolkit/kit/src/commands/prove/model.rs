//! A unit as the solver sees it, and the questions that can be asked of that.

use super::blast::{Blasted, blast};
use super::exists;
use super::gates::{Bit, Gates, HIGH, Import, LOW};
use super::job::{Job, Subject};
use super::replay::{Move, make_clocks_inputs};
use super::tools::{Tools, last_line};
use anyhow::{Context, Result, bail};
use dino_netlist::check::{Claim, Input};
use dino_netlist::flat::Netlist;
use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::Path;
use tempfile::TempDir;

const EDGES_FILE: &str = "edges.map";
const SCRIPT_FILE: &str = "script.ys";
const FROM_YOSYS_FILE: &str = "unit.aag";
const TO_ABC_FILE: &str = "question.aig";
const FROM_ABC_FILE: &str = "answer.txt";

/// What PDR prints if its target is a constant 0. It has no limit on time, so none has run out.
const NOTHING_LEFT_FOR_PDR: &str = "All outputs solved or timed out in frame 1.";

/// What a RAM, and the data of a memory that has not been read, hold at first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PowerUp {
    /// As in hardware.
    Anything,
    /// As on the engine, unless the data is of an enum whose first variant is not 0.
    Zeros,
}

#[derive(Clone, Copy, Debug)]
pub enum Search {
    ForAllTime,
    Steps(u32),
}

/// Whether a bit can be high.
pub enum Answer {
    Never,
    /// Not in the steps that were searched.
    NotSoFar,
    /// At the last of these steps. It is only the model's word, until the engine has replayed it.
    After(Vec<Move>),
    OutOfTime,
}

pub struct Model<'a> {
    tools: &'a Tools,
    scratch: TempDir,
    gates: Gates,
    /// The bits of each of the unit's inputs, lowest first.
    inputs: Vec<Vec<Bit>>,
    power_up_inputs: Vec<Bit>,
    /// For each goal, whether any of its wires is high.
    goals: Vec<Bit>,
    /// This step keeps to the assumptions, and gives each enum a real code.
    is_allowed: Bit,
    /// An earlier step did not.
    has_strayed: Bit,
    /// Each question and what ABC said to it.
    pub log: String,
}

impl<'a> Model<'a> {
    /// Makes gates of the unit, without the memories whose paths are `left_out`.
    pub fn new(job: &Job, tools: &'a Tools, left_out: &[String]) -> Result<Self> {
        let scratch = tempfile::Builder::new().prefix("dino-prove-").tempdir();
        let scratch = scratch.context("cannot make a temporary folder")?;
        let Import { mut gates, ports, power_up_inputs } = match job.subject {
            Subject::Rust(_) => by_yosys(job, tools, scratch.path(), left_out)?,
            Subject::Netlist(netlist) => of_netlist(job, netlist, left_out),
        };
        let port = |name: String| {
            ports.get(&name).copied().with_context(|| format!("Yosys left out the wire {name}"))
        };
        let mut inputs = Vec::new();
        for input in &job.unit.inputs {
            inputs.push(bit_names(input).map(port).collect::<Result<_>>()?);
        }
        let mut goals = Vec::new();
        for goal in &job.unit.goals {
            let wires = goal.wires.iter();
            let wires = wires.map(|wire| port(format!("{}.{wire}", job.harness.instance)));
            goals.push(gates.any(wires.collect::<Result<Vec<_>>>()?));
        }
        let broken = job.unit.goals_that(Claim::Assume).into_iter().map(|goal| goals[goal]);
        let is_allowed = !gates.any(broken.chain([!port(job.harness.has_real_codes.clone())?]));
        let has_strayed = gates.latch();
        let will_have_strayed = gates.any([has_strayed, !is_allowed]);
        gates.feed(has_strayed, will_have_strayed);
        // ABC wants at least one input.
        gates.input();
        let log = format!("Memories left out: [{}]\n", left_out.join(", "));
        Ok(Self {
            tools,
            scratch,
            gates,
            inputs,
            power_up_inputs,
            goals,
            is_allowed,
            has_strayed,
            log,
        })
    }

    /// High when one of these goals is met, on a way that has kept to the assumptions.
    pub fn any_of(&mut self, goals: &[usize]) -> Bit {
        let is_met = self.gates.any(goals.iter().map(|&goal| self.goals[goal]));
        let is_met = self.gates.and(is_met, self.is_allowed);
        self.gates.and(is_met, !self.has_strayed)
    }

    /// High where the assumptions end time: they have been kept, but no input can keep them now.
    /// `None` if they are too intricate for that to be worked out.
    pub fn dead_end(&mut self) -> Option<Bit> {
        let mut inputs = self.inputs.concat();
        inputs.retain(|&input| input != HIGH);
        let can_go_on = exists::for_some(&mut self.gates, self.is_allowed, &inputs)?;
        Some(self.gates.and(!can_go_on, !self.has_strayed))
    }

    /// High at a step that keeps to the assumptions.
    pub fn is_allowed(&self) -> Bit {
        self.is_allowed
    }

    /// High where the assumptions have been kept, but the inputs of `choice` would not keep them.
    /// Every dead end is such a place.
    pub fn rules_out(&mut self, choice: &Move) -> Bit {
        let mut values = Vec::new();
        for (bits, value) in self.inputs.iter().zip(&choice.inputs) {
            for (place, &bit) in bits.iter().enumerate().filter(|&(_, &bit)| bit != HIGH) {
                values.push((bit, if value >> place & 1 == 1 { HIGH } else { LOW }));
            }
        }
        let can_go_on = self.gates.given(self.is_allowed, &values);
        self.gates.and(!can_go_on, !self.has_strayed)
    }

    /// Asks ABC whether `target` can be high. `topic` is for the log.
    pub fn ask(
        &mut self,
        topic: &str,
        target: Bit,
        search: Search,
        power_up: PowerUp,
    ) -> Result<Answer> {
        if target == LOW {
            return Ok(Answer::Never);
        }
        let held_low = if power_up == PowerUp::Zeros { &self.power_up_inputs[..] } else { &[] };
        let (question, abc_inputs) = self.gates.write(target, held_low);
        let (folder, answer_path) = (self.scratch.path(), self.scratch.path().join(FROM_ABC_FILE));
        fs::write(folder.join(TO_ABC_FILE), question)?;
        fs::write(&answer_path, "")?;
        // None of these has a limit on its time, which ABC would take from the wall clock.
        let method = match search {
            // Induction settles the arithmetic, and merges the registers that are always equal.
            // PDR finds the invariants for the rest.
            Search::ForAllTime => "scorr; pdr".into(),
            Search::Steps(steps) => format!("bmc3 -F {steps}"),
        };
        let commands =
            format!("read_aiger {TO_ABC_FILE}; strash; {method}; write_status {FROM_ABC_FILE}");
        let printed = self.tools.abc(folder, &commands)?;
        let said = printed.as_deref().unwrap_or("Out of time.\n");
        self.log += &format!("\n{topic}\nPower-up: {power_up:?}. Method: {method}\n{said}");
        let Some(printed) = printed else { return Ok(Answer::OutOfTime) };

        let answer = fs::read_to_string(answer_path)?;
        let lines: Vec<&str> = answer.lines().collect();
        match (answer.split(' ').next(), search) {
            (Some("snl_UNSAT"), _) => Ok(Answer::Never),
            (Some("snl_SAT"), _) if let [_, _latches, bits] = lines[..] => {
                Ok(Answer::After(self.moves(bits, &abc_inputs)))
            }
            (Some("snl_UNK"), Search::Steps(steps))
                if printed.contains(&format!("No output asserted in {steps} frames")) =>
            {
                Ok(Answer::NotSoFar)
            }
            (Some("snl_UNK"), Search::ForAllTime) if printed.contains(NOTHING_LEFT_FOR_PDR) => {
                self.log += "Induction proved it, and left PDR nothing to decide.\n";
                Ok(Answer::Never)
            }
            (Some("snl_UNK"), Search::ForAllTime) => Ok(Answer::OutOfTime),
            _ => bail!("yosys-abc gave no answer: {}", last_line(&printed)),
        }
    }

    /// `bits` has a digit for each of `abc_inputs` at the first step, then at the second, and so on.
    fn moves(&self, bits: &str, abc_inputs: &[Bit]) -> Vec<Move> {
        let mut moves = Vec::new();
        for digits in bits.as_bytes().chunks(abc_inputs.len()) {
            let ones = abc_inputs.iter().zip(digits).filter(|(_, digit)| **digit == b'1');
            let high: HashSet<Bit> = ones.map(|(&input, _)| input).chain([HIGH]).collect();
            let value = |bits: &Vec<Bit>| {
                bits.iter().rev().fold(0, |value, bit| value << 1 | u64::from(high.contains(bit)))
            };
            moves.push(Move { inputs: self.inputs.iter().map(value).collect(), steps: 1 });
        }
        moves
    }
}

fn bit_names(input: &Input) -> impl Iterator<Item = String> {
    (0..input.width).map(|bit| {
        if input.width == 1 { input.name.clone() } else { format!("{}[{bit}]", input.name) }
    })
}

/// A unit's only clock rises at every step.
fn only_clock<'a>(job: &'a Job) -> Option<&'a str> {
    if let [clock] = job.clocks()[..] { Some(&*clock.name) } else { None }
}

fn by_yosys(job: &Job, tools: &Tools, folder: &Path, left_out: &[String]) -> Result<Import> {
    let own_files = [
        job.harness_file(),
        (EDGES_FILE.into(), super::job::EDGES_AS_STEPS.into()),
        (SCRIPT_FILE.into(), job.script(left_out, EDGES_FILE, FROM_YOSYS_FILE)),
    ];
    for (name, text) in job.files.iter().chain(&own_files) {
        let path = folder.join(name);
        fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
    }
    tools.yosys(folder, SCRIPT_FILE)?;
    let text = fs::read_to_string(folder.join(FROM_YOSYS_FILE))?;
    Gates::read(&text, only_clock(job)).context("cannot read the gates that Yosys wrote")
}

/// With the ports that Yosys would give it.
fn of_netlist(job: &Job, netlist: &Netlist, left_out: &[String]) -> Import {
    let (mut gates, mut inputs) = (Gates::default(), HashMap::new());
    let mut ports = HashMap::from([(job.harness.has_real_codes.clone(), HIGH)]);
    for input in &job.unit.inputs {
        let is_held = only_clock(job) == Some(&input.name);
        let bits =
            Vec::from_iter((0..input.width).map(|_| if is_held { HIGH } else { gates.input() }));
        ports.extend(bit_names(input).zip(bits.clone()));
        inputs.insert(&*input.name, bits);
    }
    let mut stepped = netlist.clone();
    make_clocks_inputs(&mut stepped);
    let wires =
        Vec::from_iter(job.unit.goals.iter().flat_map(|goal| &goal.wires).map(String::as_str));
    let Blasted { gates, signals } = blast(&stepped, gates, &inputs, left_out, &wires);
    ports.extend(
        signals
            .into_iter()
            .map(|(wire, bits)| (format!("{}.{wire}", job.harness.instance), bits[0])),
    );
    Import { gates, ports, power_up_inputs: Vec::new() }
}
