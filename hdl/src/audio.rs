//! The game's three sounds, as square waves on one pin.

use dino_blocks::STROBE_HZ;
use dino_netlist::prelude::*;

/// What there is to hear.
#[value]
pub struct Sounds {
    pub jump: bool,
    pub crash: bool,
    pub hundred: bool,
}

#[value]
enum Note {
    Silence,
    Blip,
    Buzz,
    Pause,
    LongBuzz,
    Ding,
    Dong,
    Echo,
}

/// A note, with its times in strobes of the prescaler.
#[value]
struct Tone {
    last_of_wave: Bits<6>,
    /// The pin is high for this much of each wave. Less than half is quieter.
    high: Bits<6>,
    last_of_note: Bits<9>,
    then: Note,
}

fn tone(hz: u64, percent_high: u64, milliseconds: u64, then: Note) -> Tone {
    let wave = (STROBE_HZ + hz / 2) / hz;
    let length = STROBE_HZ * milliseconds / 1000;
    Tone {
        last_of_wave: (wave - 1).into(),
        high: (wave * percent_high / 100).into(),
        last_of_note: length.into(),
        then,
    }
}

/// Its waves are one strobe long, so the next note starts at the beginning of its own.
fn rest(milliseconds: u64, then: Note) -> Tone {
    tone(STROBE_HZ, 0, milliseconds, then)
}

/// In the order of [`Note`].
fn tones() -> Vec<Parameter<Tone>> {
    Parameter::labelled([
        ("note-silence", Tone::default()),
        ("note-blip", tone(519, 50, 40, Note::Silence)),
        ("note-buzz", tone(65, 50, 40, Note::Pause)),
        ("note-pause", rest(30, Note::LongBuzz)),
        ("note-long-buzz", tone(65, 50, 80, Note::Silence)),
        ("note-ding", tone(519, 50, 90, Note::Dong)),
        ("note-dong", tone(777, 50, 115, Note::Echo)),
        ("note-echo", tone(777, 25, 115, Note::Silence)),
    ])
}

/// Plays a blip for a jump, two buzzes for a crash and a chime for each hundred points.
///
/// A crash interrupts anything, and a jump interrupts nothing. In silence the pin is low.
#[block]
pub struct Buzzer {
    pub reset: In<bool>,
    pub strobe: In<bool>,
    /// Each starts its sound. Holding `jump` high makes one long tone.
    pub sounds: In<Sounds>,
    pub pin: Out<Register<bool>>,
    note: Register<Note>,
    note_strobes: Register<Bits<9>>,
    wave_strobes: Register<Bits<6>>,
    #[default(tones())]
    tones: Vec<Parameter<Tone>>,
}

#[logic]
impl Buzzer {
    fn logic() {
        let tone = tones[note as Bits<3>];
        if strobe {
            next.pin = wave_strobes < tone.high;
            next.wave_strobes =
                if wave_strobes >= tone.last_of_wave { 0 } else { wave_strobes + 1 };
            next.note_strobes += 1;
            if note_strobes == tone.last_of_note {
                next.note = tone.then;
                next.note_strobes = 0;
            }
        }

        if reset {
            next.note = Note::Silence;
            next.note_strobes = 0;
            next.wave_strobes = 0;
            next.pin = false;
        } else if sounds.crash {
            next.note = Note::Buzz;
            next.note_strobes = 0;
        } else if sounds.hundred {
            next.note = Note::Ding;
            next.note_strobes = 0;
        } else if sounds.jump && note == Note::Silence {
            next.note = Note::Blip;
        }
    }
}
