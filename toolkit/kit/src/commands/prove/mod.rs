//! `prove`: each block's checks, for all inputs and all time.

mod sby;

use crate::console;
use anyhow::{Result, bail};
use dino_boards::{Overwrite, Project};
use dino_files::InputError;
use dino_netlist::Design;
use dino_netlist::check::{Check, Claim, Unit};
use sby::{DEPTH, Mode, Tools};
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, mpsc};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The folder for the Verilog, the jobs and the waveforms of failures
    #[arg(long, value_name = "DIR", default_value = "proofs")]
    out: PathBuf,
    /// Only the modules with this in their names
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
    /// How long to try each module, before settling for a bounded check
    #[arg(long, value_name = "SECONDS", default_value_t = 120, value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Proved,
    Bounded,
    Failed,
    Unknown,
}

/// One line of the report.
pub struct Outcome {
    pub verdict: Verdict,
    pub module: String,
    pub text: String,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{:8}{}: {}",
            format!("{:?}", self.verdict).to_lowercase(),
            self.module,
            self.text
        )
    }
}

/// What a design can add to its proofs.
pub trait Extras: Sync {
    /// A script that breaks the check with this message, if one can be found.
    fn script_for(&self, _message: &str) -> Option<String> {
        None
    }

    /// Properties that are settled some other way, of the modules that are `wanted`.
    fn outcomes(&self, _wanted: &dyn Fn(&str) -> bool) -> Result<Vec<Outcome>> {
        Ok(Vec::new())
    }
}

impl Extras for () {}

/// A unit, and where its Verilog is.
struct Task<'a> {
    unit: Unit,
    name: String,
    folder: PathBuf,
    files: Vec<String>,
    tools: &'a Tools,
    extras: &'a dyn Extras,
}

/// The first of `designs` is the circuit, and any others are test benches around its blocks.
pub fn run(args: &Args, designs: &[Design], extras: &dyn Extras) -> Result<()> {
    let tools = Tools::find(args.timeout)?;
    let is_wanted = |module: &str| args.only.as_ref().is_none_or(|text| module.contains(text));
    let mut tasks: Vec<Task> = Vec::new();
    for (position, design) in designs.iter().enumerate() {
        let mut units = design.units();
        units.retain(|unit| {
            is_wanted(&unit.module) && (position == 0 || unit.module == design.name())
        });
        let (folder, project) = (args.out.join(design.name()), Project::for_core(design));
        if !units.is_empty() {
            project.write(&folder, Overwrite::OnlyOurs)?;
        }
        let files: Vec<String> = design.verilog().into_keys().collect();
        for unit in units {
            let values: String =
                unit.parameters.iter().map(|(_, value)| format!("_{value}")).collect();
            let name = unit.module.clone() + &values.replace(|it: char| !it.is_alphanumeric(), "_");
            tasks.push(Task {
                unit,
                name,
                folder: folder.clone(),
                files: files.clone(),
                tools: &tools,
                extras,
            });
        }
    }

    let (waiting, (sender, results)) = (Mutex::new(tasks), mpsc::channel());
    let mut verdicts = Vec::new();
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            let (sender, next) = (sender.clone(), || waiting.lock().ok()?.pop());
            scope.spawn(move || {
                std::iter::from_fn(next).try_for_each(|task| sender.send(task.run()))
            });
        }
        drop(sender);
        for outcomes in [extras.outcomes(&is_wanted)].into_iter().chain(results) {
            for outcome in outcomes? {
                verdicts.push(outcome.verdict);
                console::result(outcome)?;
            }
        }
        anyhow::Ok(())
    })?;
    summarize(&verdicts)
}

fn summarize(verdicts: &[Verdict]) -> Result<()> {
    use Verdict::{Bounded, Failed, Proved, Unknown};
    let count = |wanted| verdicts.iter().filter(|&&verdict| verdict == wanted).count();
    let [proved, bounded, failed, unknown] = [Proved, Bounded, Failed, Unknown].map(count);
    let summary = format!("{proved} proved, {bounded} bounded, {failed} failed, {unknown} unknown");
    if verdicts.is_empty() {
        bail!(InputError::new(
            "there is nothing to prove; give a block an `assert!`, or check --only"
        ));
    } else if failed + unknown > 0 {
        bail!(summary);
    }
    console::note(summary);
    Ok(())
}

impl Task<'_> {
    fn run(&self) -> Result<Vec<Outcome>> {
        let with = |claim| Vec::from_iter(self.unit.checks.iter().filter(|it| it.claim == claim));
        let (assumed, covers, mut open) =
            (with(Claim::Assume), with(Claim::Cover), with(Claim::Assert));
        let job = |suffix: &str, checks: &[&Check], mode| {
            let (name, checks) = (format!("{}{suffix}", self.name), [&assumed, checks].concat());
            self.tools.run(&self.folder, &self.files, &name, &self.unit, &checks, mode)
        };
        let (mut outcomes, mut mode) = (Vec::new(), Mode::Prove);
        // A failure hides the other assertions, so they get another run without it.
        for attempt in 1.. {
            if open.is_empty() {
                break;
            }
            let found = job(&format!("_run{attempt}"), &open, mode)?;
            let failed: Vec<_> =
                open.extract_if(.., |it| found.named.contains(&it.label)).collect();
            for check in &failed {
                outcomes.push(self.outcome(
                    Verdict::Failed,
                    check,
                    &self.evidence(check, &found.waveform)?,
                ));
            }
            let (verdict, remark) = match mode {
                _ if !failed.is_empty() => continue,
                Mode::Prove if found.has_passed => (Verdict::Proved, String::new()),
                Mode::Prove => {
                    mode = Mode::Bounded;
                    continue;
                }
                _ if found.has_passed => {
                    (Verdict::Bounded, format!(" (to a depth of {DEPTH} steps)"))
                }
                _ => (Verdict::Unknown, " (try a longer --timeout)".into()),
            };
            outcomes.extend(open.drain(..).map(|check| self.outcome(verdict, check, &remark)));
        }
        if !covers.is_empty() {
            let found = job("_covers", &covers, Mode::Cover)?;
            outcomes.extend(covers.iter().map(|cover| match found.named.contains(&cover.label) {
                true => self.outcome(Verdict::Proved, cover, " (a cover, reached)"),
                false => self.outcome(
                    Verdict::Unknown,
                    cover,
                    &format!(" (a cover, not reached in {DEPTH} steps)"),
                ),
            }));
        }
        Ok(outcomes)
    }

    fn outcome(&self, verdict: Verdict, check: &Check, remark: &str) -> Outcome {
        Outcome { verdict, module: self.name.clone(), text: format!("{}{remark}", check.message) }
    }

    fn evidence(&self, check: &Check, waveform: &Path) -> Result<String> {
        let mut evidence = format!(" ({}); see {}", check.location, waveform.display());
        if let Some(script) = self.extras.script_for(check.message) {
            let path = self.folder.join(format!("{}.txt", check.label));
            dino_files::write_whole(&path, script.as_bytes())?;
            evidence += &format!(", or `sim --check --script {}`", path.display());
        }
        Ok(evidence)
    }
}
