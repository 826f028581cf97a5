//! Settles a unit's goals, with the solver and the engine together.
//!
//! The solver's model allows more than the engine does: a large memory is left out of it, and RAMs
//! start with anything. So what cannot happen in the model cannot happen at all, but what happens
//! there must be replayed. If it does not replay, the model is brought nearer to the truth.

use super::games;
use super::job::{Job, SMALL_MEMORY_WORDS};
use super::model::{Answer, Model, PowerUp, Search};
use super::replay::{Replay, Witness};
use super::tools::Tools;
use anyhow::Result;
use dino_netlist::check::Claim;
use dino_netlist::flat::{Memory, Netlist};
use std::collections::BTreeSet;

/// The largest memories that a model can be given. A RAM takes a latch for each bit.
const MOST_ROM_BITS: usize = 1 << 18;
const MOST_RAM_BITS: usize = 1 << 15;

const OUT_OF_TIME: &str = "the solver ran out of time; try a longer --timeout";

/// Whether a goal can be met: an assertion broken, or a cover reached.
pub enum Finding {
    Never,
    NotWithinDepth,
    Met(Witness),
    /// With the cause.
    Unsettled(String),
}

#[derive(Clone, Copy)]
enum Target<'a> {
    AnyOf(&'a [usize]),
    /// A step at which no input keeps to the assumptions.
    DeadEnd,
}

pub struct Prover<'a> {
    job: &'a Job<'a>,
    tools: &'a Tools,
    depth: u32,
    pub replay: Replay<'a>,
    /// The narrowest choice that includes the engine's own power-up.
    engine_power_up: PowerUp,
    /// The memories that each model leaves out, from the roughest model to the truest.
    tiers: Vec<Vec<String>>,
    /// Those that have been needed so far.
    models: Vec<Model<'a>>,
}

impl<'a> Prover<'a> {
    pub fn new(job: &'a Job<'a>, tools: &'a Tools, depth: u32) -> Result<Self> {
        let replay = Replay::new(job)?;
        let tiers = tiers_for(&replay.netlist().memories);
        // A memory's data starts as its type's default, which for an enum need not be 0.
        let Netlist { memories, words, .. } = replay.netlist();
        let is_all_zeros =
            memories.iter().filter_map(|it| it.read_data).all(|it| words[it].initial == 0);
        let engine_power_up = if is_all_zeros { PowerUp::Zeros } else { PowerUp::Anything };
        Ok(Self { job, tools, depth, replay, engine_power_up, tiers, models: Vec::new() })
    }

    /// Each question that the solver was asked, and what it said.
    pub fn log(&self) -> String {
        Vec::from_iter(self.models.iter().map(|model| &*model.log)).join("\n")
    }

    /// Whether the assumptions can come to a step that no input gets past. A proof says nothing of
    /// the time after that. The witness ends at that step.
    pub fn dead_end(&mut self) -> Result<Finding> {
        if self.job.unit.goals_that(Claim::Assume).is_empty() {
            return Ok(Finding::Never);
        } else if self.model(0)?.dead_end().is_some() {
            return self.rule_out(Target::DeadEnd);
        }
        // They are too intricate for that. But if one choice of inputs always keeps to them, some does.
        let (model, topic) = (self.model(0)?, "Can the assumptions always be met?");
        if let Answer::After(moves) =
            model.ask(topic, model.is_allowed(), Search::Steps(1), PowerUp::Anything)?
            && let Some(choice) = moves.first()
        {
            let target = model.rules_out(choice);
            if let Answer::Never =
                model.ask(topic, target, Search::ForAllTime, PowerUp::Anything)?
            {
                return Ok(Finding::Never);
            }
        }
        Ok(Finding::Unsettled("they are too intricate; make them simpler".into()))
    }

    /// Settles every assertion, in their order.
    pub fn assertions(&mut self) -> Result<Vec<(usize, Finding)>> {
        let (mut open, mut findings) = (self.job.unit.goals_that(Claim::Assert), Vec::new());
        // They are tried together first, since one often helps to prove another.
        while open.len() > 1 {
            match self.ask(0, Target::AnyOf(&open), Search::ForAllTime, PowerUp::Anything)? {
                Answer::Never => findings.extend(open.drain(..).map(|it| (it, Finding::Never))),
                Answer::After(moves) => {
                    let broken = self.replay.play(&moves, &open)?;
                    if broken.is_empty() {
                        break;
                    }
                    for (goal, witness) in broken {
                        open.retain(|&other| other != goal);
                        findings.push((goal, Finding::Met(witness)));
                    }
                }
                Answer::NotSoFar | Answer::OutOfTime => break,
            }
        }
        for goal in open {
            let finding = match self.rule_out(Target::AnyOf(&[goal]))? {
                settled @ (Finding::Never | Finding::Met(_)) => settled,
                other => {
                    games::search(&mut self.replay, goal, self.tools)?.map_or(other, Finding::Met)
                }
            };
            findings.push((goal, finding));
        }
        findings.sort_by_key(|&(goal, _)| goal);
        Ok(findings)
    }

    /// Looks for a way to a cover: near power-up, then in games, and then at any depth.
    pub fn cover(&mut self, goal: usize) -> Result<Finding> {
        let target = Target::AnyOf(&[goal]);
        for tier in 0..self.tiers.len() {
            for search in [Search::Steps(self.depth), Search::ForAllTime] {
                let answer = self.ask(tier, target, search, self.engine_power_up)?;
                if let Answer::Never = answer {
                    return Ok(Finding::Never);
                } else if let Some(witness) = self.replayed(&answer, target)? {
                    return Ok(Finding::Met(witness));
                }
                if let (0, Search::Steps(_)) = (tier, search)
                    && let Some(witness) = games::search(&mut self.replay, goal, self.tools)?
                {
                    return Ok(Finding::Met(witness));
                }
                match (answer, search) {
                    (Answer::After(_), _) => break,
                    (_, Search::Steps(_)) => {}
                    (_, Search::ForAllTime) => {
                        let advice = "try a greater --depth, or a longer --timeout; for what takes whole frames, use a `Trial`";
                        return Ok(Finding::Unsettled(advice.into()));
                    }
                }
            }
        }
        Ok(Finding::Unsettled(self.why_it_did_not_replay()))
    }

    /// Tries to prove that `target` is never met.
    fn rule_out(&mut self, target: Target) -> Result<Finding> {
        let mut cause = String::new();
        for tier in 0..self.tiers.len() {
            let mut search = Search::ForAllTime;
            let mut answer = self.ask(tier, target, search, PowerUp::Anything)?;
            if let Answer::OutOfTime = answer {
                search = Search::Steps(self.depth);
                answer = self.ask(tier, target, search, PowerUp::Anything)?;
            }
            match answer {
                Answer::Never => return Ok(Finding::Never),
                Answer::NotSoFar => return Ok(Finding::NotWithinDepth),
                Answer::OutOfTime => return Ok(Finding::Unsettled(OUT_OF_TIME.into())),
                Answer::After(_) => {}
            }
            if let Some(witness) = self.replayed(&answer, target)? {
                return Ok(Finding::Met(witness));
            }
            // That way may rest on what a memory starts with, and hide one that does not.
            let answer = self.ask(tier, target, search, self.engine_power_up)?;
            if let Some(witness) = self.replayed(&answer, target)? {
                return Ok(Finding::Met(witness));
            }
            cause = match answer {
                Answer::Never | Answer::NotSoFar => self.rests_on_power_up(),
                Answer::After(_) => self.why_it_did_not_replay(),
                Answer::OutOfTime => OUT_OF_TIME.into(),
            };
        }
        Ok(Finding::Unsettled(cause))
    }

    fn model(&mut self, tier: usize) -> Result<&mut Model<'a>> {
        while self.models.len() <= tier {
            self.models.push(Model::new(self.job, self.tools, &self.tiers[self.models.len()])?);
        }
        Ok(&mut self.models[tier])
    }

    fn ask(
        &mut self,
        tier: usize,
        target: Target,
        search: Search,
        power_up: PowerUp,
    ) -> Result<Answer> {
        let unit = self.job.unit;
        let model = self.model(tier)?;
        let (topic, bit) = match target {
            Target::AnyOf(goals) => {
                let messages = goals.iter().map(|&goal| unit.goals[goal].check.message);
                (Vec::from_iter(messages).join("; "), Some(model.any_of(goals)))
            }
            Target::DeadEnd => ("Can the assumptions end time?".into(), model.dead_end()),
        };
        bit.map_or(Ok(Answer::OutOfTime), |bit| model.ask(&topic, bit, search, power_up))
    }

    /// The solver's way to `target`, if it has one and the engine bears it out.
    fn replayed(&mut self, answer: &Answer, target: Target) -> Result<Option<Witness>> {
        let Answer::After(moves) = answer else { return Ok(None) };
        let goals = match target {
            Target::AnyOf(goals) => goals.into(),
            Target::DeadEnd => self.job.unit.goals_that(Claim::Assume),
        };
        Ok(self.replay.play(moves, &goals)?.pop().map(|(_, witness)| witness))
    }

    fn rests_on_power_up(&self) -> String {
        let memories = either_of(self.replay.netlist().memories.iter().map(|it| &it.path));
        format!("it rests on the power-up values of {memories}, which hardware does not promise")
    }

    /// Of the last way that was replayed, if that was from the truest model.
    fn why_it_did_not_replay(&self) -> String {
        let left_out = either_of(self.tiers[self.tiers.len() - 1].iter());
        let cause = if let Some(memory) = &self.replay.collision {
            format!("it reads and writes one word of `{memory}` on two clocks at once")
        } else if !left_out.is_empty() {
            format!("it rests on what {left_out} holds, which is too large for the solver")
        } else if self.engine_power_up == PowerUp::Anything {
            self.rests_on_power_up()
        } else {
            "the engine and Yosys disagree about this block, which is a fault of the tools".into()
        };
        format!("the solver's way there does not replay on the engine: {cause}")
    }
}

/// The first model has only the small memories. Each later one adds those of the next size that fit.
fn tiers_for(memories: &[Memory]) -> Vec<Vec<String>> {
    let mut sizes_words = BTreeSet::from([SMALL_MEMORY_WORDS]);
    let fits = |memory: &Memory| {
        let most_bits = if memory.is_rom { MOST_ROM_BITS } else { MOST_RAM_BITS };
        memory.depth <= SMALL_MEMORY_WORDS || memory.depth * memory.width as usize <= most_bits
    };
    for memory in memories.iter().filter(|memory| fits(memory)) {
        sizes_words.insert(memory.depth.max(SMALL_MEMORY_WORDS));
    }
    let left_out = |most_words: usize| {
        let too_large = memories.iter().filter(|it| it.depth > most_words || !fits(it));
        too_large.map(|memory| memory.path.clone()).collect()
    };
    sizes_words.into_iter().map(left_out).collect()
}

fn either_of<'p>(paths: impl Iterator<Item = &'p String>) -> String {
    Vec::from_iter(paths.map(|path| format!("`{path}`"))).join(" or ")
}
