//! Turns a maker's constraint file into a board file, with its guesses marked and its gaps named.

mod guess;
mod properties;
mod read;
mod recognize;
mod standards;
mod statements;
#[cfg(test)]
mod tests;

pub use recognize::{PinUse, Recognized};

use crate::Board;
use crate::board::role::Role;
use crate::board::text::{Name, Part};
use crate::family::{self, Family};
use dino_files::{InputError, read_text};
use guess::{Group, Guesses};
use read::{Constraints, Pin, SETTINGS, Vendor};
use standards::Standards;
use std::path::Path;

const LARGEST_FILE_BYTES: u64 = 1 << 20;
const ENDINGS: [&str; 4] = ["xdc", "qsf", "lpf", "cst"];
/// A board file that was made from a maker's.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Imported {
    /// The board file.
    pub text: String,
    /// What the user must add before it can be used. Each has a comment in the text.
    pub missing: Vec<String>,
    /// What was left out, or guessed with little to go on. Each has a comment too.
    pub warnings: Vec<String>,
}

impl Imported {
    /// Reads an `.xdc`, a `.qsf`, an `.lpf` or a `.cst` of up to 1 MiB and 2,000 pins. Only a
    /// `.qsf` is sure to name the FPGA's `part`.
    ///
    /// # Errors
    ///
    /// If the file cannot be read or places no pins, or `part` is no part number.
    pub fn from_file(path: &Path, part: Option<&str>) -> Result<Self, InputError> {
        let part = part.map(|it| Part::try_from(it.to_owned())).transpose();
        let part = part.map_err(|why| InputError::new(format!("--part: {why}")))?;
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let text = read_text(path, LARGEST_FILE_BYTES)?;
        Self::from_text(&text, &name, part.as_deref()).map_err(|error| error.in_file(path))
    }

    fn from_text(text: &str, name: &str, part: Option<&str>) -> Result<Self, InputError> {
        let file = Constraints::read(text)?;
        let vendor = file.vendor.ok_or_else(|| why_there_are_no_pins(&file))?;
        let named = file.property("", &["DEVICE"]).filter(|it| !it.eq_ignore_ascii_case("auto"));
        let part = part.or(named);
        let family = family::of_part(part.unwrap_or(vendor.usual_part()));
        let guesses = guess::guess(&file, family);
        let mut page = Self { text: String::new(), missing: Vec::new(), warnings: Vec::new() };
        page.head(name, &file, &guesses);
        let standards = Standards::of(&file, guesses.all_pins(), vendor);
        page.fpga(family, part, vendor);
        page.usual_standard(&standards);
        page.settings(&file, family);
        page.pins(&guesses, family);
        page.exceptions(&standards);
        if page.missing.is_empty() {
            page.missing.extend(Board::parse(&page.text).err().map(|error| error.to_string()));
        }
        Ok(page)
    }

    fn line(&mut self, line: impl AsRef<str>) {
        self.text += line.as_ref();
        self.text.push('\n');
    }

    /// A line that is commented out, so that the file is refused until it has been filled in.
    fn gap(&mut self, key: &str, example: &str, what: &str) {
        self.line(format!("# {key} = {example}  # MISSING: {what}"));
        self.missing.push(format!("{key}: {what}"));
    }

    fn warn(&mut self, warning: String) {
        self.line(format!("# {warning}."));
        self.warnings.push(warning);
    }

    fn head(&mut self, name: &str, file: &Constraints, guesses: &Guesses) {
        let words = name.split(|letter: char| !letter.is_ascii_alphanumeric());
        let is_of_the_board = |word: &String| !["", "master", "golden", "top"].contains(&&**word);
        let words: Vec<_> = words.map(str::to_lowercase).filter(is_of_the_board).collect();
        let name = Name::try_from(words.join("-")).map_or("my-board".into(), |it| it.to_string());
        self.line("# Imported from a maker's file. What each pin is for is guessed from the name after it.");
        self.line("# Check each guess against the board's manual: a wrong pin can damage a board.");
        if let [first, rest @ ..] = &file.unread_lines[..] {
            let count = rest.len() + 1;
            self.warn(format!("Placements that could not be read: {count}, from line {first} on"));
        }
        if !guesses.unused_video.is_empty() {
            let names = guesses.unused_video.join(", ");
            self.warn(format!(
                "These may be needed for a picture, but have no line below: {names}"
            ));
        }
        self.line(format!("version = 1\nname = \"{name}\""));
        match guesses.clock_hz {
            Some(hertz) => self.line(format!("clock_hz = {hertz}  # guess")),
            None => self.gap("clock_hz", "50_000_000", "the oscillator's rate, in hertz"),
        }
        self.line("mode = \"640x480\"  # guess: nearly every monitor takes it");
    }

    fn fpga(&mut self, family: &Family, part: Option<&str>, vendor: Vendor) {
        let note = match part {
            None => "  # guess",
            Some(_) if family.is_generic() => {
                "  # dino does not know its PLL, so you will supply that"
            }
            Some(_) => "",
        };
        self.line(format!("\n[fpga]\nfamily = \"{}\"{note}", family.key()));
        match part {
            Some(part) => self.line(format!("part = \"{part}\"")),
            None => self.gap(
                "part",
                &format!("\"{}\"", vendor.usual_part()),
                "the FPGA's whole part number, which --part also takes",
            ),
        }
        let is_same = |board: &Board| part.is_some_and(|it| it.eq_ignore_ascii_case(board.part()));
        match Board::built_in().into_iter().find(is_same) {
            Some(board) => self.line(format!("block_rams = {}", board.fpga.block_rams)),
            None => self.gap(
                "block_rams",
                "50",
                &format!("how many {} blocks the FPGA has", family.block_ram.unit),
            ),
        }
    }

    fn usual_standard(&mut self, standards: &Standards) {
        let Standards { usual, by_comment, guessed, unknown, volts, .. } = standards;
        if *by_comment > 0 {
            self.warn(format!("The I/O standard of {by_comment} pins is that of the bank that a comment puts them in"));
        }
        if !unknown.is_empty() {
            let volts = Vec::from_iter(volts.iter().map(|it| format!("{it} V"))).join(", ");
            let what = format!(
                "the standard of {}, which the file does not say in a way that dino can read; it \
                 speaks of {}",
                unknown.join(" "),
                volts.replace("? V", "one that dino cannot tell")
            );
            return self.gap("io_standard", "\"\"", &what);
        }
        match (guessed, volts.first()) {
            (0, _) => {}
            (_, Some(volts)) => self.warn(format!(
                "{guessed} pins have no I/O standard of their own; {volts} V is the file's only voltage"
            )),
            (_, None) => self.warn(format!(
                "The file gives no voltage for {guessed} pins; 3.3 V is usual, but see the board's manual"
            )),
        }
        let note = if guessed + by_comment > 0 { "  # guess" } else { "" };
        self.line(format!("io_standard = \"{usual}\"{note}"));
    }

    fn settings(&mut self, file: &Constraints, family: &Family) {
        let keys = family.is_generic().then_some("FAMILY").into_iter().chain(SETTINGS);
        let line = |key| Some(format!("{key} = \"{}\"", file.property("", &[key])?));
        let lines: Vec<_> = keys.filter_map(line).collect();
        if !lines.is_empty() {
            self.line(format!("\n[settings]\n{}", lines.join("\n")));
        }
    }

    fn pins(&mut self, guesses: &Guesses, family: &Family) {
        self.line("\n[pins]");
        guesses.pins.iter().for_each(|group| self.group(group, false));
        let negative = family.dvi.as_ref().filter(|dvi| dvi.names_negative_pins);
        let video = match guesses.has(Role::Tmds) {
            true => Vec::from_iter(negative.map(|_| Role::TmdsNegative)),
            false => Role::PARALLEL_VIDEO.into(),
        };
        for role in [Role::Clock].into_iter().chain(video).filter(|&role| !guesses.has(role)) {
            let order = if *role.pin_counts().end() > 1 { ", lowest bit first" } else { "" };
            self.gap(role.key(), "\"\"", &format!("{}{order}", role.purpose()));
        }
        self.line("\n# A design's buttons, switches and LEDs take these in order.\n[controls]");
        guesses.controls.iter().for_each(|group| self.group(group, true));
        let count =
            |key| guesses.controls.iter().find(|it| it.key == key).map_or(0, |it| it.pins.len());
        if count("buttons") == 0 {
            self.gap("buttons", "\"\"", "the push buttons, for a design that needs any");
        } else if count("buttons") > 1 && count("switches") == 0 {
            self.line("chord = true  # guess: there are no switches");
        }
    }

    fn group(&mut self, Group { key, pins, is_active_low, pull }: &Group, is_labelled: bool) {
        let joined =
            |text: fn(&Pin) -> &str, between| Vec::from_iter(pins.iter().map(text)).join(between);
        let (at, names) =
            (joined(|it| &it.at, " "), joined(|it| &it.name, ", ").replace(['[', ']'], ""));
        let has_label = (is_labelled || *key == Role::Reset.key()) && names.len() <= 100;
        let fields = has_label.then(|| format!("label = \"{names}\"")).into_iter();
        let fields = fields.chain(is_active_low.then(|| "active_low = true".into()));
        let fields: Vec<_> = fields.chain(pull.map(|pull| format!("pull = \"{pull}\""))).collect();
        let value = match fields.join(", ") {
            fields if fields.is_empty() => format!("\"{at}\""),
            fields => format!("{{ at = \"{at}\", {fields} }}"),
        };
        let source = match &pins[..] {
            [first, .., last] => format!("{} to {}", first.name, last.name),
            _ => joined(|it| &it.name, ""),
        };
        self.line(format!("{key} = {value}  # guess: {source}"));
    }

    fn exceptions(&mut self, standards: &Standards) {
        let others = standards
            .pins
            .iter()
            .filter(|(standard, _)| **standard != standards.usual || !standards.unknown.is_empty());
        let lines: Vec<_> =
            others.map(|(name, pins)| format!("\"{name}\" = \"{}\"", pins.join(" "))).collect();
        if !lines.is_empty() {
            self.line(format!("\n[io_standards]\n{}", lines.join("\n")));
        }
    }
}

fn why_there_are_no_pins(file: &Constraints) -> InputError {
    match (&file.elsewhere, file.unread_lines.first()) {
        (Some((line, why)), _) => InputError::new(why).at_line(*line),
        (None, Some(&line)) => InputError::new(
            "this placement cannot be read, and nor can any other; write out each port's name and \
             its pin, with no variables",
        )
        .at_line(line),
        (None, None) => {
            InputError::new("this places no pins; give the board's .xdc, .qsf, .lpf or .cst")
        }
    }
}

impl Vendor {
    /// One of the family that such a file is most often for.
    fn usual_part(self) -> &'static str {
        match self {
            Self::Amd => "xc7a35tcpg236-1",
            Self::Intel => "EP4CE115F29C7",
            Self::Lattice => "LFE5U-85F-6BG381C",
            Self::Gowin => "GW1NR-LV9QN88PC6/I5",
        }
    }
}

/// What to say if a file that was given as a board file is a maker's.
pub(crate) fn advice(path: &Path) -> Option<InputError> {
    let ending = path.extension().unwrap_or_default();
    let places_pins = || Constraints::read(&read_text(path, LARGEST_FILE_BYTES).ok()?).ok()?.vendor;
    let is_a_makers =
        ENDINGS.iter().any(|it| ending.eq_ignore_ascii_case(it)) || places_pins().is_some();
    let why = format!(
        "this is a file of constraints, not a board file; make one of it with `dino boards --import \
         \"{}\" > my-board.toml`, check that, and give it to --board",
        path.display()
    );
    (is_a_makers && path.is_file()).then(|| InputError::new(why).in_file(path))
}
