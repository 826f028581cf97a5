//! Gathers the files of a project.

use crate::board::role::Role;
use crate::family::Kind;
use crate::flow::{TOP, Target};
use crate::placement::Placement;
use crate::top::{self, Blocks};
use crate::vendor::generic;
use crate::{Board, Clocks, readme};
use dino_files::{InputError, Overwrite, WriteError, read_text};
use dino_video::{Vendor, Verilog};
use dino_video::{VideoDesign, VideoMode};
use std::collections::BTreeMap;
use std::path::Path;

const CLOCKS: &str = "board_clocks.v";
const LARGEST_PLL_BYTES: u64 = 1 << 20;

/// The text files of a project, by name. They name one another and nothing outside.
#[derive(Clone, Debug)]
pub struct Project {
    files: BTreeMap<String, String>,
    memory_use: Option<String>,
    warnings: Vec<String>,
    /// The files that give way to the user's own of the same name.
    stand_ins: Vec<&'static str>,
    /// What the user has to do, if the PLL is theirs to supply.
    pll_task: Option<String>,
}

impl Project {
    /// A design alone, for a top level of the user's own.
    pub fn alone(verilog: &Verilog) -> Self {
        let mut files = verilog.files.clone();
        files.insert(format!("{}.f", verilog.name), verilog.sources.join("\n") + "\n");
        Self {
            files,
            memory_use: None,
            warnings: Vec::new(),
            stand_ins: Vec::new(),
            pll_task: None,
        }
    }

    /// All that a board's tools need. `design` must have been made for the mode and the game
    /// frequency of `clocks`.
    ///
    /// # Errors
    ///
    /// If the design has more memory than the FPGA or needs pins that the board file lacks, or a
    /// line of that file reaches nothing.
    pub fn for_design(
        design: &VideoDesign,
        board: &Board,
        clocks: &Clocks,
    ) -> Result<Self, InputError> {
        let (verilog, pins) = (design.verilog(), design.pins());
        let mut project = Self::alone(&verilog);
        let rust = design.rust().filter(|_| !design.has_own_verilog());
        project.memory_use = rust.map(|core| board.fit(core)).transpose()?;
        check_parts(&verilog, board)?;
        check_pixel_rate(design, board, clocks.mode())?;
        let placement = Placement::new(pins, board)?;
        if !placement.unplaced.is_empty() {
            project.warnings.push(format!(
                "{} has no button or switch for {}, which will stay at 0; to change that, give each a \
                 line in [pins] of a board file",
                board.name(),
                placement.unplaced.join(", ")
            ));
        }

        let (blocks, mut ours) = (
            Blocks::of(board, pins, &placement, clocks, !verilog.made_clocks.is_empty()),
            Vec::new(),
        );
        let mut sources = verilog.sources.clone();
        for block in blocks.all().map(Verilog::of) {
            sources.extend(block.sources);
            ours.extend(block.files);
        }
        sources.extend([CLOCKS.into(), format!("{TOP}.v")]);
        let names = verilog.files.keys().map(String::as_str);
        let target = Target {
            board,
            clocks,
            ports: placement.ports.iter().collect(),
            verilog_files: sources
                .iter()
                .map(|it| (&**it, verilog.system_verilog.contains(it)))
                .collect(),
            has_game_clock: pins.named("game_clock").is_some(),
            memory_files: names.filter(|name| name.ends_with(".mem")).collect(),
            cores: &verilog.cores,
            are_inputs_synchronized: design.rust().is_some(),
            has_word_crossings: verilog.files.values().any(|text| text.contains("cdc_word")),
        };
        let mut files = (board.flow().files)(&target);
        files.push(("README.md", readme::write(&target, pins, &placement, project.memory_use())));
        files.push((".gitattributes", "*.sh text eol=lf\n*.mem text eol=lf\n".to_owned()));
        files.push((".gitignore", board.flow().git_ignore()));
        project.stand_ins = vec![".gitattributes", ".gitignore"];
        project.pll_task = target.own_pll();
        if let Some(task) = &project.pll_task {
            project.stand_ins.push(CLOCKS);
            project
                .warnings
                .push(format!("unless you have done so, {task}; dino keeps your edits there"));
        }
        files.push((CLOCKS, clocks.verilog()));
        ours.extend(files.into_iter().map(|(name, text)| (name.into(), text)));
        ours.push((
            format!("{TOP}.v"),
            top::write(&target, &verilog.top, pins, &placement, &blocks),
        ));
        ours.push((format!("{TOP}.f"), sources.join("\n") + "\n"));

        // Each of our modules has a file of its name.
        let modules: Vec<_> = verilog.modules.keys().map(|module| format!("{module}.v")).collect();
        for (name, text) in ours {
            if modules.contains(&name) || project.files.insert(name.clone(), text).is_some() {
                let why = format!("a project has a {name} of its own; rename your file or module");
                return Err(InputError::new(why));
            }
        }
        Ok(project)
    }

    /// What will not work on the board as it does in simulation.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Adds a file that the tools do not read.
    pub fn add_file(&mut self, name: &str, text: &str) {
        self.files.insert(name.into(), text.into());
    }

    /// Each file's name and text, in the order of the names.
    pub fn files(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.files.iter().map(|(name, text)| (name.as_str(), text.as_str()))
    }

    /// The most block RAM that a board's project can take, such as "30 of 50 RAMB36 blocks".
    pub fn memory_use(&self) -> Option<&str> {
        self.memory_use.as_deref()
    }

    /// Writes the files into `folder`, creating it if need be.
    ///
    /// Files that an earlier project left there are replaced or removed, unless they have been
    /// edited. See [`Overwrite`] for the others.
    pub fn write(&self, folder: &Path, overwrite: Overwrite) -> Result<(), WriteError> {
        if overwrite == Overwrite::OnlyOurs {
            self.check_own_pll(&folder.join(CLOCKS)).map_err(WriteError::Refused)?;
        }
        dino_files::write_project(folder, &self.files, &self.stand_ins, overwrite)
    }

    /// The user's PLL is kept, so it must not be one that was made for another video mode.
    fn check_own_pll(&self, path: &Path) -> Result<(), InputError> {
        let (Some(task), Ok(theirs)) = (&self.pll_task, read_text(path, LARGEST_PLL_BYTES)) else {
            return Ok(());
        };
        match (Clocks::mode_of_own_pll(&theirs), Clocks::mode_of_own_pll(&self.files[CLOCKS])) {
            (Some(old), Some(new)) if old != new && !theirs.contains(generic::MISSING_PLL) => {
                let why = format!(
                    "your PLL is for {old}, and this project is for {new}; {task}, and change the \
                     mode in this line"
                );
                Err(InputError::new(why).in_file(path).at_line(1))
            }
            _ => Ok(()),
        }
    }
}

/// A vendor's part stays in the project as it is, so the FPGA must be that vendor's.
fn check_parts(verilog: &Verilog, board: &Board) -> Result<(), InputError> {
    if let Some(module) = verilog.missing_modules.first() {
        return Err(InputError::new(format!("a board needs `{module}`; add it, in Verilog")));
    }
    let own = match board.family().kind {
        Kind::CycloneIv | Kind::CycloneV | Kind::Max10 | Kind::AnyIntel => Vendor::Intel,
        Kind::Artix7 | Kind::AnyAmd => Vendor::Amd,
        Kind::Ecp5 => Vendor::Lattice,
        Kind::Gw1nr9 | Kind::Gw2ar18 => Vendor::Gowin,
        Kind::Any => return Ok(()),
    };
    let (name, family) = (&verilog.name, board.family().name);
    if let Some((part, _)) = verilog.parts.iter().find(|(_, vendor)| *vendor != own) {
        return Err(InputError::new(format!(
            "{name} has `{part}`, which the {family} of {} lacks; choose a board with that vendor's FPGA, or \
             name as --top a module that does without it",
            board.name()
        )));
    }
    let has_own_clock = verilog.ports.iter().any(|port| port.name == "video_clock");
    let needs_clock = board.port(Role::VideoClock).is_some() && !has_own_clock
        || board.timed_video_clock().is_some();
    if verilog.video_clock.is_some() && (needs_clock || board.port(Role::Tmds).is_some()) {
        return Err(InputError::new(format!(
            "the video of {} needs the pixel clock, which {name} makes in a PLL of its own; name as --top the module inside that",
            board.name()
        )));
    }
    Ok(())
}

/// A VGA connector does not care how many clocks a pixel takes, but a digital link does.
fn check_pixel_rate(
    design: &VideoDesign,
    board: &Board,
    mode: VideoMode,
) -> Result<(), InputError> {
    match VideoMode::standard(mode.name).map(|standard| standard.pixel_hz) {
        Some(pixel_hz) if pixel_hz != mode.pixel_hz && board.port(Role::Tmds).is_some() => {
            Err(InputError::new(format!(
                "the DVI of {} needs one pixel a clock, and a line of {} has {} clocks; make it run \
                 straight from {:.3} MHz, or use a board with VGA",
                board.name(),
                design.name(),
                mode.horizontal.total(),
                pixel_hz as f64 / 1e6
            )))
        }
        _ => Ok(()),
    }
}
