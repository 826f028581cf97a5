//! Finds Yosys and ABC, and runs them.

use crate::interrupt;
use anyhow::{Context, Result, bail};
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

const HOW_TO_INSTALL: &str = "install conda-forge's `yosys`, or the OSS CAD Suite \
    (github.com/YosysHQ/oss-cad-suite-build)";

/// How often a running tool is looked in on.
const GLANCE: Duration = Duration::from_millis(4);

pub struct Tools {
    yosys: PathBuf,
    abc: PathBuf,
    solver_seconds: u32,
    is_called_off: AtomicBool,
}

impl Tools {
    /// Each run of ABC will get this many seconds of a processor's time.
    pub fn find(solver_seconds: u32) -> Result<Self> {
        let missing = |name| format!("{name} is not on PATH; {HOW_TO_INSTALL}");
        Ok(Self {
            yosys: dino_rig::yosys::program().with_context(|| missing("yosys"))?,
            abc: std::path::absolute(
                which::which("yosys-abc").ok().with_context(|| missing("yosys-abc"))?,
            )?,
            solver_seconds,
            is_called_off: AtomicBool::new(false),
        })
    }

    /// Ends every tool that is running, and fails each later run.
    pub fn call_off(&self) {
        self.is_called_off.store(true, Ordering::Relaxed);
    }

    /// Fails once the work is no longer wanted.
    pub fn go_on(&self) -> Result<()> {
        if interrupt::is_requested() || self.is_called_off.load(Ordering::Relaxed) {
            bail!("interrupted, so the proofs are not finished");
        }
        Ok(())
    }

    /// Runs a script that is in `folder`. It has no time limit, since it only translates.
    pub fn yosys(&self, folder: &Path, script: &str) -> Result<()> {
        let mut command = Command::new(&self.yosys);
        command.args(["-q", "-s", script]);
        let (status, printed) = self.run(command, folder, None)?;
        if !status.is_some_and(|status| status.success()) {
            bail!("{} failed: {}", self.yosys.display(), last_line(&printed));
        }
        Ok(())
    }

    /// Runs `commands`, and gives what they printed, or `None` if their time ran out.
    pub fn abc(&self, folder: &Path, commands: &str) -> Result<Option<String>> {
        let (mut command, wall_limit) = limited(&self.abc, self.solver_seconds);
        command.args(["-s", "-q", commands]);
        match self.run(command, folder, wall_limit)? {
            (Some(status), printed) if status.success() => Ok(Some(printed)),
            (Some(status), printed) if !is_out_of_time(status) => {
                bail!("{} failed ({status}): {}", self.abc.display(), last_line(&printed))
            }
            _ => Ok(None),
        }
    }

    /// Gives how it ended, unless it was ended at `wall_limit`, and what it printed.
    fn run(
        &self,
        mut command: Command,
        folder: &Path,
        wall_limit: Option<Duration>,
    ) -> Result<(Option<ExitStatus>, String)> {
        self.go_on()?;
        let mut output = tempfile::tempfile_in(folder)?;
        // Whatever a tool leaves when it is ended then goes with the folder.
        command.current_dir(folder).env("TMPDIR", folder);
        command.stdin(Stdio::null()).stdout(output.try_clone()?).stderr(output.try_clone()?);
        let mut child = command
            .spawn()
            .with_context(|| format!("cannot run {}", command.get_program().display()))?;
        let start = Instant::now();
        let status = loop {
            if let Some(status) = child.try_wait()? {
                break Some(status);
            }
            if self.go_on().is_err() || wall_limit.is_some_and(|limit| start.elapsed() > limit) {
                child.kill()?;
                child.wait()?;
                break None;
            }
            std::thread::sleep(GLANCE);
        };
        self.go_on()?;
        let mut printed = Vec::new();
        output.rewind()?;
        output.read_to_end(&mut printed)?;
        Ok((status, String::from_utf8_lossy(&printed).into()))
    }
}

pub fn last_line(printed: &str) -> &str {
    printed.trim().lines().last().unwrap_or("it printed nothing")
}

/// The system counts the time that the program really runs for, so other work takes none of it.
#[cfg(unix)]
fn limited(program: &Path, seconds: u32) -> (Command, Option<Duration>) {
    let mut command = Command::new("/bin/sh");
    command.args(["-c", r#"ulimit -c 0; ulimit -S -t "$0"; exec "$@""#]);
    command.arg(seconds.to_string()).arg(program);
    (command, None)
}

#[cfg(unix)]
fn is_out_of_time(status: ExitStatus) -> bool {
    use signal_hook::consts::SIGXCPU;
    use std::os::unix::process::ExitStatusExt;
    // The second is how a script around the program reports the first.
    status.signal() == Some(SIGXCPU) || status.code() == Some(128 + SIGXCPU)
}

/// Windows has no such limit that a command can set, so the time is the clock's.
#[cfg(not(unix))]
fn limited(program: &Path, seconds: u32) -> (Command, Option<Duration>) {
    (Command::new(program), Some(Duration::from_secs(seconds.into())))
}

#[cfg(not(unix))]
fn is_out_of_time(_: ExitStatus) -> bool {
    false
}
