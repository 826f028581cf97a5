//! Reads the pins out of a constraint file: an `.xdc`, a `.qsf`, an `.lpf` or a `.cst`.
//!
//! The four are told apart by their statements, so a file's name does not matter. Nothing is run:
//! a line of Tcl that needs a variable is only counted.

use super::properties::{Properties, Property};
use super::statements::{self, Line};
use crate::board::text::{Locations, Words};
use dino_files::InputError;
use std::collections::{BTreeMap, HashSet};

const MOST_PINS: usize = 2000;
const MOST_BANKS: usize = 8;
/// Those of a file's global settings that are about the board, and not about one project.
pub const SETTINGS: [&str; 8] = [
    "CFGBVS",
    "CONFIG_VOLTAGE",
    "CYCLONEII_RESERVE_NCEO_AFTER_CONFIGURATION",
    "ENABLE_CONFIGURATION_PINS",
    "RESERVE_ALL_UNUSED_PINS_WEAK_PULLUP",
    "RESERVE_DATA0_AFTER_CONFIGURATION",
    "RESERVE_DATA1_AFTER_CONFIGURATION",
    "RESERVE_FLASH_NCE_AFTER_CONFIGURATION",
];
/// What each vendor calls a port's I/O standard.
pub(super) const STANDARD_KEYS: [&str; 3] = ["IOSTANDARD", "IO_STANDARD", "IO_TYPE"];
/// With those and the settings, these are all the properties that are looked at.
const OTHER_KEYS: [&str; 12] = [
    "BANK_VCCIO",
    "DEVICE",
    "FAMILY",
    "HZ",
    "PULLDOWN",
    "PULLMODE",
    "PULLTYPE",
    "PULLUP",
    "PULL_MODE",
    "STRATIX_DEVICE_IO_STANDARD",
    "VCCIO",
    "WEAK_PULL_UP_RESISTOR",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Vendor {
    Amd,
    Intel,
    Lattice,
    Gowin,
}

/// One port that the file places.
#[derive(Clone, Debug)]
pub(super) struct Pin {
    /// As the file has it, such as `VGA_R[3]`.
    pub name: String,
    pub at: String,
    /// The other pin of a pair, which a `.cst` gives on the same line.
    pub negative_at: Option<String>,
    /// The banks that a comment says it may be in. No statement ever says.
    pub banks: Vec<String>,
    pub is_commented: bool,
}

impl Pin {
    /// A pin with another's name.
    pub fn at(at: String, named_as: &Self) -> Self {
        Self { at, ..named_as.clone() }
    }
}

/// What a statement is about.
#[derive(Clone, Copy)]
enum Target<'a> {
    /// Ports, buses or patterns. The whole design has an empty name.
    Ports(&'a [&'a str]),
    Banks(&'a [&'a str]),
    /// Some ports that only the tools can tell, such as those of a variable or a group.
    Unknown,
}

const DESIGN: Target = Target::Ports(&[""]);

#[derive(Debug, Default)]
pub(super) struct Constraints {
    pub vendor: Option<Vendor>,
    pub pins: Vec<Pin>,
    pub properties: Properties,
    /// The same, by the banks' numbers.
    pub banks: Properties,
    /// The I/O standards that are given to ports that cannot be told, or that cannot be read.
    pub loose_standards: Vec<String>,
    /// The numbers of the lines that place a pin in a way that could not be read.
    pub unread_lines: Vec<usize>,
    /// The first line that shows why the pins may not be here, and what it shows.
    pub elsewhere: Option<(usize, String)>,
    /// The banks that the last heading named.
    heading_banks: Vec<String>,
}

impl Constraints {
    /// Makers ship files with every line commented out, so those count too, unless a live line
    /// has the same port or pin.
    pub fn read(text: &str) -> Result<Self, InputError> {
        let (mut all, mut has_pins_under_heading) = (Self::default(), false);
        for line in statements::lines(text) {
            let pins_before = all.pins.len();
            all.take_line(&line)?;
            // A heading holds until the first comment or gap after its pins.
            if all.pins.len() > pins_before {
                has_pins_under_heading = true;
            } else if line.is_commented || line.code.is_empty() {
                let banks = banks_in(&line.code);
                if std::mem::take(&mut has_pins_under_heading) || !banks.is_empty() {
                    all.heading_banks = banks;
                }
            }
        }
        all.properties.does_the_last_win = all.vendor == Some(Vendor::Amd);
        // Of two live lines the later wins, as it would in the tools. Of two comments, the earlier.
        let (commented, live): (Vec<_>, Vec<_>) =
            all.pins.drain(..).partition(|it| it.is_commented);
        let (mut names, mut places) = (HashSet::new(), HashSet::new());
        all.pins = live.into_iter().rev().filter(|it| names.insert(it.name.clone())).collect();
        all.pins.reverse();
        places.extend(all.pins.iter().map(|it| it.at.clone()));
        let is_free = |it: &Pin| !places.contains(&it.at) && names.insert(it.name.clone());
        all.pins.extend(commented.into_iter().filter(is_free));
        if all.pins.len() > MOST_PINS {
            return Err(InputError::new("this places over 2,000 pins; keep only one board's"));
        }
        Ok(all)
    }

    fn take_line(&mut self, line: &Line) -> Result<(), InputError> {
        if let Some(part) = line.code.strip_prefix("Part Number:") {
            self.set(DESIGN, &["DEVICE", part.trim()], line);
        }
        for statement in line.code.split(';') {
            let words = statements::words(statement);
            let words: Vec<&str> = words.iter().map(String::as_str).collect();
            if self.take(&words, line).is_none() && !line.is_commented {
                self.unread_lines.push(line.number);
            }
            if let Some(excess) = self.properties.excess().or(self.banks.excess()) {
                let why = format!("{excess}; keep only the lines about the board's pins");
                return Err(InputError::new(why).at_line(line.number));
            }
        }
        Ok(())
    }

    /// `None` if the statement places a pin, and that cannot be read.
    fn take(&mut self, words: &[&str], line: &Line) -> Option<()> {
        let is = |word: &str, wanted: &str| word.eq_ignore_ascii_case(wanted);
        let after = |option: &str| words.iter().skip_while(|it| !is(it, option)).nth(1).copied();
        let Some((command, rest)) = words.split_first() else { return Some(()) };
        match (&*command.to_lowercase(), rest) {
            ("set_property", _) => {
                let (pairs, target) = parts_of_set_property(rest);
                self.set(target, &pairs, line);
                if let Some(at) = after("PACKAGE_PIN").or(after("LOC"))
                    && !rest.contains(&"get_cells")
                {
                    let Target::Ports([port, ..]) = target else { return None };
                    self.place(Vendor::Amd, port, &[at], line)?;
                }
            }
            ("create_clock", _) => {
                let hertz = after("-period").and_then(|it| it.parse().ok()).map(|ns: f64| 1e9 / ns);
                if let Some((port, hertz)) = after("get_ports").zip(hertz) {
                    // A period is given to a hundredth of a nanosecond or so.
                    let hertz = ((hertz / 1e4).round() * 1e4).to_string();
                    self.set(Target::Ports(&[port]), &["HZ", &hertz], line);
                }
            }
            ("set_location_assignment", _) => {
                let is_pin =
                    |word: &&&str| word.to_uppercase().starts_with("PIN_") || word.contains('$');
                if let Some(at) = rest.iter().find(is_pin) {
                    self.place(Vendor::Intel, after("-to")?, &[at], line)?;
                }
            }
            ("set_instance_assignment" | "set_global_assignment", _) => {
                let named = rest.iter().position(|word| *word == "-name");
                match named.and_then(|at| rest.get(at + 1..at + 3)).unwrap_or_default() {
                    ["IOBANK_VCCIO", volts] => {
                        let bank = after("-section_id").unwrap_or_default();
                        self.set(Target::Banks(&[bank]), &["VCCIO", volts], line);
                    }
                    ["SOURCE_TCL_SCRIPT_FILE", file] => self.runs_another(file, line),
                    pair => self.set(Target::Ports(&[after("-to").unwrap_or("")]), pair, line),
                }
            }
            ("source", [file, ..]) => self.runs_another(file, line),
            ("locate", [comp, port, site, at, ..]) if is(comp, "COMP") && is(site, "SITE") => {
                self.place(Vendor::Lattice, port, &[at], line)?;
            }
            ("locate", _) => return None,
            ("frequency", [_, port, rate, unit, ..]) if is(unit, "MHZ") => {
                let hertz = rate.parse().map_or(0.0, |megahertz: f64| (megahertz * 1e6).round());
                self.set(Target::Ports(&[port]), &["HZ", &hertz.to_string()], line);
            }
            ("iobuf", [all, pairs @ ..]) if is(all, "ALLPORTS") => {
                self.set(Target::Ports(&["*"]), pairs, line)
            }
            ("iobuf", [group, _, pairs @ ..]) if is(group, "GROUP") => {
                self.set(Target::Unknown, pairs, line)
            }
            ("iobuf", [_, port, pairs @ ..]) | ("io_port", [port, pairs @ ..]) => {
                self.set(Target::Ports(&[port]), pairs, line);
            }
            ("bank", [bank, key, volts, ..]) if is(key, "VCCIO") => {
                self.set(Target::Banks(&[bank]), &[key, volts], line);
            }
            ("io_loc", [port, places @ ..]) => self.place(Vendor::Gowin, port, places, line)?,
            ("set_io", [_, _, ..]) => self.is_of_another_kind("a .pcf", line),
            ("net", _) if after("LOC").is_some() => self.is_of_another_kind("ISE's .ucf", line),
            ("ldc_set_location", _) => self.is_of_another_kind("Radiant's .pdc", line),
            _ => {}
        }
        Some(())
    }

    fn runs_another(&mut self, file: &str, line: &Line) {
        if !line.is_commented {
            // That file may have the standards.
            self.loose_standards.push(String::new());
            let file = file.escape_debug();
            let why = format!(
                "the pins may be in {file:.80}, and dino runs no other file; import that one, with --part"
            );
            self.elsewhere.get_or_insert((line.number, why));
        }
    }

    fn is_of_another_kind(&mut self, kind: &str, line: &Line) {
        let why = format!(
            "this is {kind}, which dino does not import; print the nearest board's file with \
             `dino boards NAME`, and put these pins in it"
        );
        self.elsewhere.get_or_insert((line.number, why));
    }

    fn place(&mut self, vendor: Vendor, port: &str, places: &[&str], line: &Line) -> Option<()> {
        let location = |word: &&str| Locations::try_from(toml::Value::from(*word)).ok()?.0.pop();
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "_[]".contains(letter);
        if !(1..64).contains(&port.len()) || !port.chars().all(is_plain) {
            return None;
        }
        let at = location(places.first()?)?;
        let negative_at = places.get(1).and_then(location);
        let banks = match banks_in(line.remark.get(..200).unwrap_or(&line.remark)) {
            own if own.is_empty() => self.heading_banks.clone(),
            own => own,
        };
        let (name, is_commented) = (port.into(), line.is_commented);
        self.pins.push(Pin { name, at, negative_at, banks, is_commented });
        self.vendor = Some(vendor);
        Some(())
    }

    /// `pairs` has keys and values in turn. A value that a board file could not hold is dropped.
    fn set(&mut self, target: Target, pairs: &[&str], line: &Line) {
        let known = |word: &str| {
            let mut keys = STANDARD_KEYS.into_iter().chain(OTHER_KEYS).chain(SETTINGS);
            keys.find(|key| key.eq_ignore_ascii_case(word))
        };
        let said: BTreeMap<_, _> =
            pairs.windows(2).filter_map(|pair| Some((known(pair[0])?, pair[1]))).collect();
        for (key, value) in said {
            let (properties, names, words) = match (target, Words::try_from(value.to_owned())) {
                (Target::Ports(names), Ok(words)) => (&mut self.properties, names, words),
                (Target::Banks(names), Ok(words)) => (&mut self.banks, names, words),
                _ if STANDARD_KEYS.contains(&key) => {
                    self.loose_standards.push(value.into());
                    continue;
                }
                _ => continue,
            };
            let (value, is_commented) = (words.to_string(), line.is_commented);
            let property = Property { key, value, line: line.number, is_commented };
            for name in names {
                if properties.excess().is_none() {
                    properties.add(name, property.clone());
                }
            }
        }
    }

    /// The value of a port's property under any of these keys, or with no name, of the design's.
    pub fn property(&self, port: &str, keys: &[&str]) -> Option<&str> {
        self.properties.of(port, keys).map(|property| property.value.as_str())
    }
}

/// The keys and values, and what they are given to.
fn parts_of_set_property<'a>(words: &'a [&'a str]) -> (Vec<&'a str>, Target<'a>) {
    let is_query = |word: &&str| word.starts_with("get_") || *word == "current_design";
    let (pairs, query) = words.split_at(words.iter().position(is_query).unwrap_or(words.len()));
    let target = match query {
        ["current_design", ..] => DESIGN,
        ["get_ports"] => Target::Ports(&["*"]),
        ["get_ports", "-of_objects" | "-of", "get_iobanks", banks @ ..]
        | ["get_iobanks", banks @ ..] => Target::Banks(banks),
        ["get_ports", "-quiet", ports @ ..] | ["get_ports", ports @ ..] => Target::Ports(ports),
        _ => Target::Unknown,
    };
    let target = match target {
        Target::Ports(names) | Target::Banks(names)
            if names.is_empty() || names.iter().any(|name| name.starts_with('-')) =>
        {
            Target::Unknown
        }
        known => known,
    };
    (pairs.into(), target)
}

/// The numbers after the word `bank` in a comment, such as `Switches - Bank 34 and 35`.
fn banks_in(comment: &str) -> Vec<String> {
    let comment = comment.to_lowercase();
    let Some((_, after)) = comment.split_once("bank") else { return Vec::new() };
    let words = after.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '.');
    let words = words.filter(|word| !["", "s", "and", "bank"].contains(word));
    let numbers = words.map_while(|word| word.trim_end_matches('.').parse::<u8>().ok());
    numbers.take(MOST_BANKS).map(|number| number.to_string()).collect()
}
