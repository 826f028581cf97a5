//! Reads a board file and checks that a project can be made of it.

use super::fpga::{Family, Fpga, nextpnr_options};
use super::port::{Port, Pull, ShortOrLong, Wiring};
use super::role::Role;
use super::text::{Label, Locations, Name, Words};
use super::{Board, Loader};
use dino_files::{InputError, parse_toml};
use dino_video::VideoMode;
use serde::Deserialize;
use std::collections::{BTreeMap, HashMap};
use toml::Spanned;

const VERSION: u32 = 1;

/// Read first, so that a newer file is called newer and not full of unknown keys.
#[derive(Deserialize)]
struct Versioned {
    version: Option<Spanned<u32>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BoardFile {
    #[serde(rename = "version")]
    _version: Option<u32>,
    name: Name,
    title: Option<Label>,
    clock_hz: Spanned<u64>,
    connector: Option<Label>,
    mode: Option<Spanned<String>>,
    loader: Option<Loader>,
    fpga: Fpga,
    #[serde(default)]
    settings: BTreeMap<Spanned<Name>, Words>,
    pins: BTreeMap<Spanned<Role>, ShortOrLong>,
    #[serde(default)]
    io_standards: BTreeMap<Spanned<Words>, Locations>,
}

/// What is wrong, and at which byte of the file if any one is at fault.
type Fault = (Option<usize>, String);

fn fault<T, U>(place: &Spanned<T>, message: String) -> Result<U, Fault> {
    Err((Some(place.span().start), message))
}

pub(super) fn parse(text: &str) -> Result<Board, InputError> {
    let locate = |(offset, message): Fault| match offset {
        Some(offset) => InputError::new(message).at_offset(text, offset),
        None => InputError::new(message),
    };
    check_version(parse_toml(text)?).map_err(locate)?;
    into_board(parse_toml(text)?, text).map_err(locate)
}

fn check_version(file: Versioned) -> Result<(), Fault> {
    match file.version {
        Some(version) if *version.get_ref() != VERSION => fault(
            &version,
            format!("this dino reads board files of version {VERSION}, not {version}; update dino"),
        ),
        _ => Ok(()),
    }
}

fn into_board(file: BoardFile, text: &str) -> Result<Board, Fault> {
    check_fpga(&file)?;
    check_roles(&file)?;
    let mode = match &file.mode {
        Some(name) => VideoMode::named(name.get_ref()).map_or_else(|| unknown_mode(name), Ok)?,
        None => VideoMode::default(),
    };
    Ok(Board {
        ports: ports(&file)?,
        title: file.title.map_or(file.name.to_string(), |title| title.to_string()),
        name: file.name,
        clock_hz: file.clock_hz.into_inner(),
        connector: file.connector,
        mode,
        loader: file.loader,
        fpga: file.fpga,
        settings: file.settings.into_iter().map(|(key, value)| (key.into_inner(), value)).collect(),
        text: text.to_owned(),
        verified: None,
    })
}

fn unknown_mode(name: &Spanned<String>) -> Result<VideoMode, Fault> {
    let names: Vec<_> = VideoMode::ALL.iter().map(|mode| mode.name).collect();
    fault(name, format!("unknown mode {:.40?}; use one of {}", name.get_ref(), names.join(", ")))
}

fn check_fpga(file: &BoardFile) -> Result<(), Fault> {
    let Fpga { family, part, .. } = &file.fpga;
    let prefixes = family.part_prefixes();
    if !prefixes.iter().any(|prefix| part.get_ref().to_uppercase().starts_with(prefix)) {
        let (family, prefix) = (family.name(), prefixes[0]);
        return fault(part, format!("{family} parts begin with {prefix}; check the family"));
    }
    if *family == Family::Ecp5 && nextpnr_options(part.get_ref()).is_none() {
        return fault(part, "give the whole part number, such as LFE5U-85F-6BG381C".to_owned());
    }
    let limits = family.pll_input_hz();
    if !limits.contains(file.clock_hz.get_ref()) {
        let (lowest, highest) = limits.into_inner();
        let message = format!("this PLL takes {lowest} to {highest} Hz; give clock_hz in hertz");
        return fault(&file.clock_hz, message);
    }
    Ok(())
}

/// Checks that the roles add up to a game: a clock, a button, one kind of video, whole digits.
fn check_roles(file: &BoardFile) -> Result<(), Fault> {
    let find = |role: Role| file.pins.iter().find(|(key, _)| *key.get_ref() == role);
    let mut needed = vec![Role::Clock, Role::Jump];
    if let Some((tmds, _)) = find(Role::Tmds) {
        if file.fpga.family != Family::Ecp5 {
            let remedy = "give red, green, blue, hsync and vsync instead";
            return fault(tmds, format!("only an ECP5 can have `tmds` pins; {remedy}"));
        }
    } else {
        needed.extend(Role::PARALLEL_VIDEO);
    }
    if find(Role::DigitSelect).is_some() {
        needed.push(Role::Segments);
    }
    if let Some(missing) = needed.into_iter().find(|&role| find(role).is_none()) {
        return Err((None, format!("[pins] has no `{}`; add it", missing.key())));
    }
    if let Some((key, ShortOrLong(segments))) = find(Role::Segments) {
        let count = segments.at.0.len();
        if count % 7 != 0 || (count != 7 && find(Role::DigitSelect).is_some()) {
            let rule = "give 7 (a to g, no point) with `digit_select`, or else 7 for each digit";
            return fault(key, format!("`segments` has {count} pins; {rule}"));
        }
    }
    Ok(())
}

fn ports(file: &BoardFile) -> Result<Vec<Port>, Fault> {
    let mut exceptions = HashMap::new();
    for (standard, pins) in &file.io_standards {
        for pin in &pins.0 {
            if exceptions.insert(pin, standard.get_ref()).is_some() {
                return fault(standard, format!("pin {pin} is listed twice; keep one"));
            }
        }
    }
    let mut owners = HashMap::new();
    let mut ports = Vec::new();
    for (key, ShortOrLong(wiring)) in &file.pins {
        let role = *key.get_ref();
        check_wiring(role, wiring, file.fpga.family).or_else(|message| fault(key, message))?;
        for pin in &wiring.at.0 {
            if let Some(owner) = owners.insert(pin, role.key()) {
                let both = format!("`{owner}` and `{}`", role.key());
                return fault(key, format!("{both} both use pin {pin}; give each its own"));
            }
        }
        let standard_of = |pin| exceptions.get(pin).copied().unwrap_or(&file.fpga.io_standard);
        let io_standards = wiring.at.0.iter().map(standard_of).cloned().collect();
        ports.push(Port { role, wiring: wiring.clone(), io_standards });
    }
    Ok(ports)
}

fn check_wiring(role: Role, wiring: &Wiring, family: Family) -> Result<(), String> {
    let (key, count) = (role.key(), wiring.at.0.len());
    let has_no_polarity = matches!(role, Role::Clock | Role::Tmds | Role::HoldHigh | Role::HoldLow);
    if !role.pin_counts().contains(&count) {
        Err(match role.pin_counts().into_inner() {
            (fewest, most) if fewest == most => format!("`{key}` has {count} pins; give {most}"),
            (fewest, most) => format!("`{key}` has {count} pins; give {fewest} to {most}"),
        })
    } else if wiring.active_low && has_no_polarity {
        Err(format!("`{key}` cannot be inverted; remove active_low"))
    } else if wiring.open_drain && (role.is_input() || has_no_polarity) {
        Err(format!("`{key}` cannot be open drain; remove open_drain"))
    } else if wiring.drive_ma.is_some() && role.is_input() {
        Err(format!("`{key}` is an input; remove drive_ma"))
    } else if wiring.chip.is_some() && (role, family) != (Role::VideoClock, Family::CycloneIvE) {
        Err("only the `video_clock` of a Cyclone IV E can be timed; remove chip".to_owned())
    } else if wiring.chip.is_some() && (wiring.active_low || wiring.open_drain) {
        Err("a timed clock suits either edge as it is; remove active_low and open_drain".to_owned())
    } else if wiring.chip.is_some_and(|chip| {
        [chip.setup_ns, chip.hold_ns].iter().any(|time_ns| !(0.0..=10.0).contains(time_ns))
    }) {
        Err("give setup_ns and hold_ns in nanoseconds, from 0 to 10".to_owned())
    } else if wiring.pull == Some(Pull::Down) && family.is_intel() {
        Err(format!("a {} has no pull-downs; fit a resistor and remove pull", family.name()))
    } else {
        Ok(())
    }
}
