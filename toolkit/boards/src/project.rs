//! Gathers the files of a project.

use crate::board::role::Role;
use crate::flow::{self, TOP, Target};
use crate::folder::{self, Overwrite, WriteError};
use crate::top::{self, Blocks};
use crate::{Board, Clocks, readme};
use dino_files::InputError;
use dino_netlist::{Design, Port};
use std::collections::BTreeMap;
use std::path::Path;

/// The text files of a project, by name. They name one another and nothing outside.
#[derive(Clone, Debug)]
pub struct Project {
    files: BTreeMap<String, String>,
    core_ports: Vec<Port>,
    memory_use: Option<String>,
}

/// A testbench that can join a [`Project`].
pub trait TestbenchFile {
    /// Its name and its Verilog, for a core with these ports.
    fn file(&self, core_ports: &[Port]) -> (String, String);
}

impl Project {
    /// `dino_core` alone, for a top level of the user's own.
    pub fn for_core(core: &Design) -> Self {
        Self { files: core.verilog(), core_ports: core.ports(), memory_use: None }
    }

    /// All that a board's tools need. `core` must have been made for the mode and the game
    /// frequency of `clocks`.
    ///
    /// # Errors
    ///
    /// If the core has more memory than the FPGA, or needs pins that the board file lacks.
    pub fn for_board(core: &Design, board: &Board, clocks: &Clocks) -> Result<Self, InputError> {
        let mut project = Self::for_core(core);
        let memory_use = board.fit(core)?;
        let has_mat = project.core_ports.iter().any(|port| port.name.starts_with("mat_"));
        if has_mat {
            check_mat_pins(board)?;
        }

        let blocks = Blocks::of(board);
        let mut list = project.files[&format!("{}.f", core.name())].clone();
        for block in blocks.all() {
            let mut files = block.verilog();
            list.extend(files.remove(&format!("{}.f", block.name())));
            project.files.extend(files);
        }
        list += &format!("board_clocks.v\n{TOP}.v\n");

        let is_used = |role: &Role| has_mat || !Role::MAT.contains(role);
        let names = project.files.keys().map(String::as_str);
        let target = Target {
            board,
            clocks,
            ports: board.ports.iter().filter(|port| is_used(&port.role)).collect(),
            verilog_files: list.lines().collect(),
            memory_files: names.filter(|name| name.ends_with(".mem")).collect(),
            has_word_crossings: project.files.values().any(|text| text.contains("cdc_word")),
        };
        let (top_file, list_file) = (format!("{TOP}.v"), format!("{TOP}.f"));
        let mut files = flow::of(board).files(&target);
        files.push(("README.md", readme::write(&target, &memory_use)));
        files.push((folder::GIT_ATTRIBUTES, "*.sh text eol=lf\n*.mem text eol=lf\n".to_owned()));
        files.push(("board_clocks.v", clocks.verilog()));
        let mut files: Vec<_> = files.into_iter().map(|(name, text)| (name.into(), text)).collect();
        files.push((top_file, top::write(&target, &project.core_ports, &blocks)));
        files.push((list_file, list));
        project.files.extend(files);
        Ok(Self { memory_use: Some(memory_use), ..project })
    }

    /// Adds a testbench for the core.
    pub fn add_testbench(&mut self, testbench: &dyn TestbenchFile) {
        self.files.extend([testbench.file(&self.core_ports)]);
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
        folder::write(folder, &self.files, overwrite)
    }
}

fn check_mat_pins(board: &Board) -> Result<(), InputError> {
    let missing = Role::MAT.into_iter().filter(|&role| board.port(role).is_none());
    let missing: Vec<_> = missing
        .map(|role| match role.pin_counts().end() {
            1 => format!("{} (1 pin)", role.key()),
            count => format!("{} ({count} pins)", role.key()),
        })
        .collect();
    if missing.is_empty() {
        return Ok(());
    }
    let (name, keys) = (board.name(), missing.join(", "));
    let file = match board.verified() {
        Some(_) => format!("a copy of its file (`dino boards {name} > my-board.toml`)"),
        None => "its file".to_owned(),
    };
    Err(InputError::new(format!(
        "{name} has no pins set aside for the pressure mat; choose free header pins and add \
         {keys} to [pins] in {file}"
    )))
}
