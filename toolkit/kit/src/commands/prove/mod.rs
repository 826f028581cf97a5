//! `prove`: each block's checks, for all inputs and all time.
//!
//! [`plan`] makes a [`job`] of each module. Yosys turns its Verilog into [`gates`], the [`model`]
//! asks ABC about those, and the engine [`replay`]s the answers. [`prover`] directs that, and
//! [`verdicts`] reports it. A user's Verilog is one job ([`own_verilog`]), whose gates [`blast`] makes.

mod blast;
mod exists;
mod games;
mod gates;
mod job;
mod model;
mod outcome;
mod own_verilog;
mod plan;
mod prover;
mod replay;
mod tools;
mod verdicts;

pub use outcome::{Outcome, Proofs, Verdict};

use crate::verilog_flags::{VerilogFlags, VerilogSource};
use crate::{console, interrupt};
use anyhow::{Context, Result, bail};
use dino_files::{FolderClaim, InputError};
use dino_netlist::Design;
use dino_netlist::check::{Check, Claim};
use job::{Harness, Job, Subject};
use plan::Plan;
use std::path::PathBuf;
use std::sync::{Mutex, mpsc};
use tools::Tools;

/// The flags of `prove`.
#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The folder for the Verilog, the jobs and the waveforms of failures
    #[arg(long, value_name = "DIR", default_value = "proofs")]
    out: PathBuf,
    /// Only the modules with this in their names, or in the message of a check
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
    /// The processor time that the solver gets for each try
    #[arg(long, value_name = "SECONDS", default_value_t = 120, value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,
    /// How many steps from power-up to try every input for, in the search for a cover, and for an
    /// assertion that is not proved in time
    #[arg(long, value_name = "STEPS", default_value_t = 40, value_parser = clap::value_parser!(u32).range(1..=1_000_000_000))]
    depth: u32,
    #[command(flatten)]
    pub(crate) verilog: VerilogFlags,
}

pub fn run(args: &Args, circuit: Design, proofs: &dyn Proofs) -> Result<()> {
    interrupt::catch();
    let mut verdicts = Vec::new();
    let open_assumptions = settle(args, circuit, proofs, &mut |outcome| {
        verdicts.push(outcome.verdict);
        console::result(outcome)
    })?;
    open_assumptions.iter().for_each(console::note);
    sum_up(&verdicts)
}

/// The assertions of a user's Verilog are proved of its top module as a whole.
pub(crate) fn run_on_verilog(args: &Args, source: &VerilogSource) -> Result<()> {
    let (tools, (verilog, mut netlist)) = (Tools::find(args.timeout)?, source.read_plain(true)?);
    let is_wanted = |check: &Check| {
        check.claim == Claim::Assume
            || [check.message, &check.location]
                .iter()
                .any(|it| plan::is_wanted(args.only.as_deref(), it))
    };
    netlist.checks.retain(|placed| is_wanted(&placed.check));
    let unit = own_verilog::unit_of(&verilog, &mut netlist)?;
    interrupt::catch();
    let _claim = FolderClaim::new(&args.out)?;
    let (subject, harness) = (Subject::Netlist(&netlist), Harness::new(&unit, &[]));
    let job = Job {
        subject,
        unit: &unit,
        name: verilog.name,
        folder: args.out.clone(),
        files: &[],
        harness,
    };
    let outcomes = verdicts::of_job(&job, &tools, args.depth, &())?;
    outcomes.iter().try_for_each(console::result)?;
    sum_up(&Vec::from_iter(outcomes.iter().map(|outcome| outcome.verdict)))
}

fn sum_up(verdicts: &[Verdict]) -> Result<()> {
    use Verdict::{Bounded, Failed, Proved, Unknown};
    let count = |wanted| verdicts.iter().filter(|&&verdict| verdict == wanted).count();
    let [proved, bounded, failed, unknown] = [Proved, Bounded, Failed, Unknown].map(count);
    let summary = format!("{proved} proved, {bounded} bounded, {failed} failed, {unknown} unknown");
    if failed + unknown > 0 {
        bail!(summary);
    }
    console::note(summary);
    Ok(())
}

/// Gives `report` each outcome as it comes. Returns a line for each assumption that nobody proves.
pub fn settle(
    args: &Args,
    circuit: Design,
    proofs: &dyn Proofs,
    report: &mut dyn FnMut(Outcome) -> Result<()>,
) -> Result<Vec<String>> {
    let (tools, only) = (Tools::find(args.timeout)?, args.only.as_deref());
    let designs = [vec![circuit], proofs.harnesses()?].concat();
    let plans = designs.iter().enumerate();
    let plans: Vec<Plan> =
        plans.map(|(place, design)| Plan::new(design, place > 0, &args.out, only)).collect();
    let jobs: Vec<Job> = plans.iter().flat_map(Plan::jobs).collect();
    let other_outcomes = || proofs.outcomes(&|text| plan::is_wanted(only, text));
    if jobs.is_empty() {
        let outcomes = other_outcomes()?;
        if outcomes.is_empty() {
            bail!(nothing_to_prove(&plans, only));
        }
        outcomes.into_iter().try_for_each(report)?;
    } else {
        let _claim = FolderClaim::new(&args.out)?;
        plans.iter().try_for_each(publish)?;
        let prove = |job: &Job| verdicts::of_job(job, &tools, args.depth, proofs);
        in_parallel(jobs, &tools, &prove, &other_outcomes, report)?;
    }
    Ok(plans.iter().flat_map(Plan::open_assumptions).collect())
}

fn nothing_to_prove(plans: &[Plan], only: Option<&str>) -> InputError {
    let names: Vec<&str> = plans.iter().flat_map(Plan::all_names).collect();
    InputError::new(match only {
        Some(only) if !names.is_empty() => format!(
            "no proof has `{only}` in its module's name or its message; the modules are {}",
            names.join(", ")
        ),
        _ => "there is nothing to prove; give a block an `assert!`".into(),
    })
}

/// Leaves the Verilog and the jobs for the user. The tools work on a copy, so an edit to these
/// changes no verdict.
fn publish(plan: &Plan) -> Result<()> {
    let jobs = plan.jobs().map(|job| (format!("{}.sby", job.name), job.for_symbiyosys()));
    let jobs: Vec<(String, String)> = jobs.collect();
    if !jobs.is_empty() {
        dino_files::prepare_folder(&plan.folder)?;
        for (name, text) in plan.files.iter().chain(&jobs) {
            dino_files::write_whole(&plan.folder.join(name), text.as_bytes())?;
        }
    }
    Ok(())
}

/// Proves each job on a thread of a pool, and does the work of `meanwhile` on this one.
fn in_parallel(
    jobs: Vec<Job>,
    tools: &Tools,
    prove: &(dyn Fn(&Job) -> Result<Vec<Outcome>> + Sync),
    meanwhile: &dyn Fn() -> Result<Vec<Outcome>>,
    report: &mut dyn FnMut(Outcome) -> Result<()>,
) -> Result<()> {
    let (waiting, (sender, results)) = (Mutex::new(jobs), mpsc::channel());
    let next_job = || waiting.lock().ok()?.pop();
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            let sender = sender.clone();
            scope.spawn(move || {
                while let Some(job) = next_job() {
                    let outcomes =
                        prove(&job).with_context(|| format!("cannot prove {}", job.name));
                    if sender.send(outcomes).is_err() || tools.go_on().is_err() {
                        break;
                    }
                }
            });
        }
        drop(sender);
        let mut all = [meanwhile()].into_iter().chain(results);
        let reported =
            all.try_for_each(|outcomes| outcomes?.into_iter().try_for_each(&mut *report));
        // An interruption is the cause of any other failure, and may have left jobs undone.
        let reported = tools.go_on().and(reported);
        tools.call_off();
        reported
    })
}
