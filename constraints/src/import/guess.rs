//! Guesses what each pin is for, from the names that makers give them.

use super::read::{Constraints, Pin};
use crate::board::role::Role;
use crate::family::Family;
use dino_video::names::{self, BUTTONS, COLOURS, DIRECTIONS, PACKED_COLOURS, RESETS, SYNCS};
use dino_video::names::{VIDEO_CHIPS, combined, split};
use std::collections::HashMap;

const DVI_LANES: &str = "gpdidp tmdsdp tmdsdatap tmdsp hdmip hdmidp hdmitxp hdmitxdp";
const DVI_CLOCKS: &str = "tmdsclkp hdmiclkp hdmitxclkp";
const MOST_COLOUR_BITS: usize = 8;
const MOST_DIGITS: usize = 6;
const SEGMENTS: usize = 7;

/// One line of `[pins]` or `[controls]`.
#[derive(Debug)]
pub(super) struct Group {
    pub key: &'static str,
    pub pins: Vec<Pin>,
    pub is_active_low: bool,
    pub pull: Option<&'static str>,
}

#[derive(Debug, Default)]
pub(super) struct Guesses {
    pub clock_hz: Option<u64>,
    pub pins: Vec<Group>,
    pub controls: Vec<Group>,
    /// The names of the pins that look like a video chip's, and were given no use.
    pub unused_video: Vec<String>,
}

impl Guesses {
    pub fn has(&self, role: Role) -> bool {
        self.pins.iter().any(|group| group.key == role.key())
    }

    pub fn all_pins(&self) -> impl Iterator<Item = &Pin> {
        self.pins.iter().chain(&self.controls).flat_map(|group| &group.pins)
    }
}

struct Guesser<'a> {
    file: &'a Constraints,
    by_stem: HashMap<String, Vec<&'a Pin>>,
    guesses: Guesses,
    /// Pins that go to `hold_high`, and to `hold_low`.
    held: [Vec<Pin>; 2],
}

pub(super) fn guess(file: &Constraints, family: &Family) -> Guesses {
    let mut by_stem = HashMap::<_, Vec<_>>::new();
    for pin in &file.pins {
        by_stem.entry(split(&pin.name).0).or_default().push(pin);
    }
    let mut guesser =
        Guesser { file, by_stem, guesses: Guesses::default(), held: Default::default() };
    guesser.clock();
    if !guesser.vga() {
        guesser.dvi(family);
    }
    guesser.digits();
    guesser.controls(family);
    let [high, low] = std::mem::take(&mut guesser.held);
    guesser.add(Role::HoldHigh, high, false);
    guesser.add(Role::HoldLow, low, false);
    if guesser.guesses.has(Role::Hsync) {
        let unused = file.pins.iter().filter(|pin| is_of_a_video_chip(pin) && guesser.is_free(pin));
        guesser.guesses.unused_video = unused.map(|pin| pin.name.clone()).collect();
    }
    guesser.guesses
}

fn is_of_a_video_chip(pin: &Pin) -> bool {
    let stem = split(&pin.name).0;
    VIDEO_CHIPS.iter().any(|chip| stem.starts_with(chip)) || stem.contains("blank")
}

impl Guesser<'_> {
    fn is_free(&self, pin: &Pin) -> bool {
        self.guesses.all_pins().chain(self.held.iter().flatten()).all(|it| it.at != pin.at)
    }

    /// The free pins of the first of these names that the file has, lowest bit first.
    fn bus(&self, stems: &str) -> Vec<Pin> {
        let named = |stem| {
            let pins = self.by_stem.get(stem).into_iter().flatten().copied();
            let mut pins: Vec<_> = pins.filter(|pin| self.is_free(pin)).cloned().collect();
            pins.sort_by_key(|pin| split(&pin.name).1);
            pins
        };
        stems.split(' ').map(named).find(|pins| !pins.is_empty()).unwrap_or_default()
    }

    /// A colour that lacks a bit would have the others in the wrong places.
    fn whole_bus(&self, stems: &str) -> Vec<Pin> {
        let pins = self.bus(stems);
        let follows =
            |pair: &[Pin]| split(&pair[0].name).1.map(|it| it + 1) == split(&pair[1].name).1;
        if pins.windows(2).all(follows) { pins } else { Vec::new() }
    }

    fn one(&self, stems: &str) -> Vec<Pin> {
        self.bus(stems).into_iter().take(1).collect()
    }

    fn add(&mut self, role: Role, pins: Vec<Pin>, is_active_low: bool) {
        let group = Group { key: role.key(), pins, is_active_low, pull: None };
        self.guesses.pins.extend(Some(group).filter(|group| !group.pins.is_empty()));
    }

    /// The fastest oscillator whose rate is known, and of equals, the one with the plainest name.
    fn clock(&mut self) {
        let stated_hz = |pin: &Pin| self.file.property(&pin.name, &["HZ"])?.parse::<u64>().ok();
        let hertz = |pin: &Pin| stated_hz(pin).or(names::hertz_in(&pin.name));
        let oscillators = self.file.pins.iter().filter(|pin| names::is_oscillator(&pin.name));
        let best = oscillators.min_by_key(|pin| (std::cmp::Reverse(hertz(pin)), pin.name.len()));
        let is_single = |pin: &&Pin| !pin.name.to_lowercase().ends_with("_p");
        let timed = || self.file.pins.iter().filter(is_single).find(|pin| stated_hz(pin).is_some());
        if let Some(pin) = best.or_else(timed) {
            self.guesses.clock_hz = hertz(pin);
            self.add(Role::Clock, vec![pin.clone()], false);
        }
    }

    /// Says whether it found any such pin.
    fn vga(&mut self) -> bool {
        let before = self.guesses.pins.len();
        let mut colours = COLOURS.map(|stems| self.whole_bus(stems));
        // Without a sync, `rgb` is more likely an LED.
        if colours.iter().all(Vec::is_empty) && !self.one(SYNCS[0]).is_empty() {
            colours = unpacked(self.whole_bus(PACKED_COLOURS));
        }
        for (role, mut pins) in [Role::Red, Role::Green, Role::Blue].into_iter().zip(colours) {
            self.held[1].extend(pins.drain(..pins.len().saturating_sub(MOST_COLOUR_BITS)));
            self.add(role, pins, false);
        }
        for (role, stems) in [Role::Hsync, Role::Vsync].into_iter().zip(SYNCS) {
            self.add(role, self.one(stems), false);
        }
        if self.guesses.pins.len() == before {
            return false;
        }
        let of_chip = |names| self.one(&combined(&VIDEO_CHIPS, names));
        let mut blanking = of_chip(names::CHIP_BLANKING);
        if blanking.is_empty() {
            blanking = self.one("blankn nblank de");
        }
        let clock = of_chip(names::CHIP_CLOCKS);
        let (sync_on_green, power_save) = (of_chip(names::CHIP_SYNCS), of_chip("psaven npsave"));
        self.add(Role::De, blanking, false);
        // A DAC takes colours on a rising edge, which an inverted clock puts in mid-pixel.
        self.add(Role::VideoClock, clock, true);
        self.held[0].extend(power_save);
        self.held[1].extend(sync_on_green);
        true
    }

    fn dvi(&mut self, family: &Family) {
        let pairs = |sign: char| {
            let named = |stems: &str| format!("{stems} ").replace("p ", &format!("{sign} "));
            [self.whole_bus(named(DVI_LANES).trim()), self.one(named(DVI_CLOCKS).trim())].concat()
        };
        let (positive, mut negative) = (pairs('p'), pairs('n'));
        let (Some(dvi), 4) = (&family.dvi, positive.len()) else { return };
        if negative.is_empty() {
            let other = |pin: &Pin| Some(Pin::at(pin.negative_at.clone()?, pin));
            negative = positive.iter().filter_map(other).collect();
        }
        self.add(Role::Tmds, positive, false);
        if dvi.names_negative_pins {
            self.add(Role::TmdsNegative, negative, false);
        }
    }

    /// Terasic's digits have seven pins each, and Digilent's share theirs. Both light on a 0.
    fn digits(&mut self) {
        let digit = |number| self.whole_bus(&format!("hex{number} hex{number}d"));
        let direct: Vec<_> = (0..8).map(digit).take_while(|pins| pins.len() >= SEGMENTS).collect();
        let by_letter = || "ca cb cc cd ce cf cg".split(' ').flat_map(|it| self.one(it)).collect();
        let shared =
            Some(self.whole_bus("seg")).filter(|it| !it.is_empty()).unwrap_or_else(by_letter);
        let (mut anodes, point) = (self.whole_bus("an"), self.one("dp"));
        let mut segments = Vec::new();
        if !direct.is_empty() {
            for (number, mut pins) in direct.into_iter().enumerate() {
                segments.extend(pins.drain(..if number < MOST_DIGITS { SEGMENTS } else { 0 }));
                self.held[0].extend(pins);
            }
        } else if shared.len() == SEGMENTS && anodes.len() > 1 {
            segments = shared;
            self.held[0].extend(anodes.drain(anodes.len().min(MOST_DIGITS)..).chain(point));
            self.add(Role::DigitSelect, anodes, true);
        }
        self.add(Role::Segments, segments, true);
    }

    fn controls(&mut self, family: &Family) {
        let reset = self.input("reset", self.one(&format!("{RESETS} btnc")), family);
        self.guesses.pins.extend(reset);
        let arrows = DIRECTIONS.iter().flat_map(|names| {
            let stems = combined(&BUTTONS, names);
            self.one(&format!("{stems} {}n", stems.replace(' ', "n ")))
        });
        let buttons = arrows.chain(self.bus(names::BUTTON_ROWS)).collect();
        let buttons = self.input("buttons", buttons, family);
        self.guesses.controls.extend(buttons);
        let switches = self.input("switches", self.bus(names::SWITCH_ROWS), family);
        self.guesses.controls.extend(switches);
        let pins = self.bus(names::LED_ROWS);
        // So are those of Sipeed's boards, which are most of Gowin's.
        let is_active_low = family.name.starts_with("GW") || pins.iter().any(ends_in_n);
        let leds = Group { key: "leds", pins, is_active_low, pull: None };
        self.guesses.controls.extend(Some(leds).filter(|leds| !leds.pins.is_empty()));
    }

    /// Those of `pins` that are pulled the way that the last is. A power button often is not.
    fn input(&self, key: &'static str, mut pins: Vec<Pin>, family: &Family) -> Option<Group> {
        let pull_of = |pin: &Pin| {
            let said = |keys: &[&str], values: &[&str]| {
                let value = self.file.property(&pin.name, keys);
                value.is_some_and(|value| values.contains(&&*value.to_uppercase()))
            };
            let modes = ["PULLMODE", "PULL_MODE", "PULLTYPE"];
            let is_up = said(&modes, &["UP", "PULLUP"])
                || said(&["PULLUP", "WEAK_PULL_UP_RESISTOR"], &["TRUE", "ON", "1"]);
            let is_down =
                said(&modes, &["DOWN", "PULLDOWN"]) || said(&["PULLDOWN"], &["TRUE", "1"]);
            is_up.then_some("up").or((is_down && family.has_pull_downs).then_some("down"))
        };
        let last = pins.last()?.clone();
        let pull = pull_of(&last);
        pins.retain(|pin| {
            pull_of(pin) == pull && (pull.is_some() || ends_in_n(pin) == ends_in_n(&last))
        });
        let is_active_low = pull.map_or(names::is_usually_low(&last.name), |pull| pull == "up");
        Some(Group { key, pins, is_active_low, pull })
    }
}

/// The red, green and blue of one bus. It has none unless its width is a usual one.
fn unpacked(mut pins: Vec<Pin>) -> [Vec<Pin>; 3] {
    let Some([_, green_bits, blue_bits]) = names::packed_widths(pins.len()) else {
        return Default::default();
    };
    let red = pins.split_off(blue_bits + green_bits);
    let green = pins.split_off(blue_bits);
    [red, green, pins]
}

fn ends_in_n(pin: &Pin) -> bool {
    names::ends_in_n(&pin.name)
}
