//! Chooses the settings, makes the design of them, and gives it to the command that was asked for.

use super::command_line::{Command, preset_names};
use crate::blueprint::{Blueprint, Hookup};
use crate::commands::{boards, generate, play, prove, signals, sim, web};
use crate::console;
use crate::session::Session;
use crate::settings::{Chosen, config_file, flags};
use crate::verilog_flags::{VerilogFlags, VerilogSource};
use anyhow::Result;
use clap::parser::ValueSource;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Subcommand};
use dino_boards::Board;
use dino_files::InputError;
use dino_rig::ScriptText;
use dino_video::Choice;
use std::path::Path;

const OTHER_DESIGN: &str = "--verilog gives another design, which has none of this one's options";

pub struct Program<'a, B> {
    pub name: &'a str,
    pub command_line: clap::Command,
    pub line: &'a ArgMatches,
    pub chosen: Chosen<B>,
}

impl<'a, B: Blueprint> Program<'a, B> {
    pub fn run(&mut self) -> Result<()> {
        if !Command::has_subcommand(self.command_name()) {
            self.choose(Vec::new())?;
            return B::run_own_command(&self.chosen, self.line);
        }
        match Command::from_arg_matches(self.line)? {
            Command::Sim(args) => {
                sim::run(&args, self.session(args.script.as_deref(), &args.verilog)?)
            }
            Command::Play(args) => {
                play::run(&args, self.session(args.script.as_deref(), &args.verilog)?)
            }
            Command::Web(args) => {
                let session = self.session(args.script.as_deref(), &args.verilog)?;
                let settings = match self.other_design(session.source.as_ref()) {
                    Some(_) => web::Settings::none(),
                    None => web::Settings::of(self.chosen.defaults()),
                };
                web::run(&args, session, &settings)
            }
            Command::Signals(args) => match args.verilog.source(self.top())? {
                Some(source) => signals::run_on_verilog(&args, &source),
                None => signals::run(&args, &self.choose(Vec::new())?.circuit()?),
            },
            Command::Generate(args) => self.generate(&args.project, args.board()?.as_ref()),
            Command::Build(args) => args.run(|board| self.generate(&args.project, Some(board))),
            Command::Prove(args) if let Some(source) = args.verilog.source(self.top())? => {
                self.refuse_own_flags(OTHER_DESIGN)?;
                prove::run_on_verilog(&args, &source)
            }
            Command::Prove(args) => {
                let settings = self.choose(Vec::new())?;
                prove::run(&args, settings.circuit()?, settings.proofs())
            }
            Command::Boards(args) => boards::run(&args),
            Command::Config => self.print_config(),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut self.command_line, self.name, &mut script);
                console::result(String::from_utf8_lossy(&script).trim_end())
            }
        }
    }

    fn print_config(&mut self) -> Result<()> {
        let mut own = self.choose(Vec::new())?.clone();
        let (mut defaults, presets) = (self.chosen.defaults(), preset_names::<B>());
        let text =
            config_file::commented(self.name, &own.settings(), &defaults.settings(), &presets);
        console::result(text)
    }

    fn command_name(&self) -> &'a str {
        self.line.subcommand_name().unwrap_or_default()
    }

    /// Those of the innermost command.
    fn flags(&self) -> &'a ArgMatches {
        let mut flags = self.line;
        while let Some((_, inner)) = flags.subcommand() {
            flags = inner;
        }
        flags
    }

    /// Applies a script's choices, and then those of the command line.
    fn choose(&mut self, mut choices: Vec<Choice>) -> Result<&B, InputError> {
        choices.extend(flags::choices(self.flags(), &self.chosen.settings.settings())?);
        self.chosen.choose(choices, B::presets())?;
        self.chosen.settings.check()?;
        Ok(&self.chosen.settings)
    }

    /// Refuses the flags that are this design's own, since the circuit comes from elsewhere.
    fn refuse_own_flags(&self, why: &str) -> Result<(), InputError> {
        let flags_in = |line: &clap::Command| {
            let command = line.find_subcommand(self.command_name()).expect("it was parsed");
            Vec::from_iter(command.get_arguments().map(|flag| flag.get_id().to_string()))
        };
        let (usual, flags) = (flags_in(&Command::command()), self.flags());
        for id in flags_in(&self.command_line) {
            let is_given = flags.try_contains_id(&id).is_ok()
                && flags.value_source(&id) == Some(ValueSource::CommandLine);
            if is_given && !usual.contains(&id) {
                let flag = id.replace('_', "-");
                return Err(InputError::new(format!("{why}; leave out --{flag}")));
            }
        }
        Ok(())
    }

    fn top(&self) -> &'a str {
        B::TOP.unwrap_or(self.name)
    }

    fn other_design<'s>(&self, source: Option<&'s VerilogSource>) -> Option<&'s VerilogSource> {
        source.filter(|source| source.top != self.top())
    }

    /// Takes the settings that the Verilog in `folder` was generated with, and says whether it has
    /// any. A folder from an earlier release has none.
    fn adopt_generated(&mut self, folder: &Path) -> Result<bool, InputError> {
        let file = folder.join(format!("{}.toml", self.top()));
        if !file.exists() || self.chosen.settings.settings().is_empty() {
            return Ok(false);
        }
        self.chosen.adopt(config_file::read(&file)?, &file)?;
        self.chosen.settings.check().map(|()| true)
    }

    fn session(&mut self, script: Option<&Path>, verilog: &VerilogFlags) -> Result<Session> {
        let text = script.map(ScriptText::read).transpose()?;
        let choices = text.as_ref().map(ScriptText::choices).unwrap_or_default();
        let mut source = verilog.source(self.top())?;
        let mut session = if let Some(source) = self.other_design(source.as_ref()) {
            self.refuse_own_flags(OTHER_DESIGN)?;
            Chosen::new((), |()| Vec::new()).choose(choices, Vec::new())?;
            Session::new(self.name, &source.top, source.read()?, Hookup::default())
        } else {
            self.choose(choices)?;
            if let Some(source) = &source {
                self.adopt_generated(source.folder())?;
            }
            let (command, flags) = (self.command_name(), self.flags());
            let hookup = B::hook_up(&mut self.chosen, command, flags)?;
            let mut design = self.chosen.settings.video()?;
            if let Some(source) = &mut source {
                source.edited = Some(design);
                design = source.read()?;
            }
            design.files.extend(self.chosen.files());
            let settings = self.chosen.script_lines()?;
            Session { settings, ..Session::new(self.name, self.name, design, hookup) }
        };
        if let Some((text, path)) = text.zip(script) {
            session.load_script(&text, path)?;
        }
        Ok(Session { source, ..session })
    }

    /// A block that does not even try to make video is written as it is.
    fn generate_plain(&self, args: &generate::ProjectArgs, refusal: anyhow::Error) -> Result<()> {
        match self.chosen.settings.circuit() {
            Ok(block) if block.ports().iter().all(|port| port.name != "pixel_clock") => {
                args.write_plain(&block)
            }
            _ => Err(refusal),
        }
    }

    fn generate(&mut self, args: &generate::ProjectArgs, board: Option<&Board>) -> Result<()> {
        let source = args.verilog.source(self.top())?;
        if let Some(source) = self.other_design(source.as_ref()) {
            self.refuse_own_flags(OTHER_DESIGN)?;
            return args.write(source.read()?, board, None);
        }
        self.choose(Vec::new())?;
        let (design, are_settings_known) = match (source, board) {
            (Some(source), _) => {
                self.refuse_own_flags("--verilog takes the circuit as it was generated")?;
                let are_known = self.adopt_generated(source.folder())?;
                (
                    VerilogSource { edited: Some(self.chosen.settings.video()?), ..source }
                        .read()?,
                    are_known,
                )
            }
            (None, Some(board)) => (B::video_for_board(&mut self.chosen, board)?, true),
            (None, None) => match self.chosen.settings.video() {
                Ok(design) => (design, true),
                Err(refusal) => return self.generate_plain(args, refusal),
            },
        };
        let settings = self.chosen.settings.settings();
        let has_settings = are_settings_known && !settings.is_empty();
        args.write(design, board, has_settings.then(|| config_file::built_in(&settings)))
    }
}
