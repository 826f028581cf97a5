//! The game's three sounds, as square waves on one pin.

use crate::prescaler::STROBE_HZ;
use dino_netlist::prelude::*;

/// What there is to hear.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Sounds {
    pub jump: Bit,
    pub crash: Bit,
    pub hundred: Bit,
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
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
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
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

/// Plays a blip for a jump, two buzzes for a crash and a chime for each hundred points.
///
/// A crash interrupts anything, and a jump interrupts nothing. In silence the pin is low.
#[derive(LogicBlock, Documented, Default)]
pub struct Buzzer {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub strobe: Signal<In, Bit>,
    /// Each starts its sound. Holding `jump` high makes one long tone.
    pub sounds: Signal<In, Sounds>,
    /// Registered.
    pub pin: Signal<Out, Bit>,
    note: Register<Note>,
    note_strobes: Register<Bits<9>>,
    wave_strobes: Register<Bits<6>>,
    is_high: Register<Bit>,
    number: Signal<Local, Bits<3>>,
    tone: Signal<Local, Tone>,
    tones: Vec<Parameter<Tone>>,
}

impl Buzzer {
    pub fn new() -> Self {
        // In the order of `Note`.
        let tones = [
            Tone::default(),
            tone(519, 50, 40, Note::Silence),
            tone(65, 50, 40, Note::Pause),
            rest(30, Note::LongBuzz),
            tone(65, 50, 80, Note::Silence),
            tone(519, 50, 90, Note::Dong),
            tone(777, 50, 115, Note::Echo),
            tone(777, 25, 115, Note::Silence),
        ];
        Self { tones: Parameter::table(tones), ..Self::default() }
    }
}

#[circuit]
impl Logic for Buzzer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, note, note_strobes, wave_strobes, is_high);
        self.pin.next = self.is_high.q.val();
        self.number.next = self.note.q.val().into();
        self.tone.next = self.tones[self.number.val().index()].val();
        if self.strobe.val() {
            self.is_high.d.next = self.wave_strobes.q.val() < self.tone.val().high;
            self.wave_strobes.d.next = self.wave_strobes.q.val() + 1;
            self.note_strobes.d.next = self.note_strobes.q.val() + 1;
            if self.wave_strobes.q.val() >= self.tone.val().last_of_wave {
                self.wave_strobes.d.next = 0.into();
            }
            if self.note_strobes.q.val() == self.tone.val().last_of_note {
                self.note.d.next = self.tone.val().then;
                self.note_strobes.d.next = 0.into();
            }
        }

        if self.reset.val() {
            self.note.d.next = Note::Silence;
            self.note_strobes.d.next = 0.into();
            self.wave_strobes.d.next = 0.into();
            self.is_high.d.next = false;
        } else if self.sounds.val().crash {
            self.note.d.next = Note::Buzz;
            self.note_strobes.d.next = 0.into();
        } else if self.sounds.val().hundred {
            self.note.d.next = Note::Ding;
            self.note_strobes.d.next = 0.into();
        } else if self.sounds.val().jump && self.note.q.val() == Note::Silence {
            self.note.d.next = Note::Blip;
        }
    }
}
