use super::BodySettings;
use super::mat::{PressureMat, Wristband, ZONES};
use super::move_sender::MoveSender;
use super::moves::{DUCK, JUMP, JUMP_BACKWARD, JUMP_FORWARD, MOVES, PUNCH};
use super::thigh::ThighSensor;
use dino_netlist::prelude::*;

/// Turns the player's moves into the game's two buttons, and into bytes for a PC.
///
/// Every output is registered. Pins may change at any time, and one tied to either level is a
/// device that is not there. While the pins are still, nothing in here changes between ticks.
#[derive(LogicBlock, Documented)]
pub struct BodyControl {
    /// The game clock.
    pub clock: Signal<In, Clock>,
    /// Synchronous. It ends every move, and starts the mat's calibration again.
    pub reset: Signal<In, Bit>,
    /// High for one clock, 60 times a second.
    pub tick: Signal<In, Bit>,
    /// The thigh sensor's serial line.
    pub sensor_rx: Signal<In, Bit>,
    /// DOUT of the HX711 under each of the mat's zones, A to E.
    pub mat_data: Vec<Signal<In, Bit>>,
    /// PD_SCK of each HX711.
    pub mat_clock: Vec<Signal<Out, Bit>>,
    /// The wristband's serial line.
    pub wrist_rx: Vec<Signal<In, Bit>>,
    /// High while the player is in the air.
    pub jump: Signal<Out, Bit>,
    /// High while the player ducks.
    pub duck: Signal<Out, Bit>,
    /// The thigh sensor or the mat has been heard from in the last 234 ms.
    pub alive: Signal<Out, Bit>,
    /// The mat is waiting for the player's weight.
    pub calibrating: Signal<Out, Bit>,
    /// A serial line with a letter for the beginning and the end of each move.
    pub move_tx: Signal<Out, Bit>,
    /// Every move under way, a bit each.
    moves: Signal<Local, Bits<MOVES>>,
    any_alive: Signal<Local, Bit>,
    jumping: Register<Bit>,
    ducking: Register<Bit>,
    heard: Register<Bit>,
    thigh: Vec<ThighSensor>,
    mat: Vec<PressureMat>,
    wristband: Vec<Wristband>,
    sender: Vec<MoveSender>,
}

impl BodyControl {
    /// The block for a game clock of `game_clock_hz`. The mat's ports are empty unless it is on.
    ///
    /// # Panics
    ///
    /// If [`BodySettings::check`] finds a fault.
    pub fn new(settings: &BodySettings, game_clock_hz: u64) -> Self {
        settings.check(game_clock_hz).unwrap_or_else(|fault| panic!("{fault}"));
        let (mats, sensors) = (usize::from(settings.mat), usize::from(settings.sensor));
        let moves = if settings.mat { MOVES } else { JUMP + 1 };
        Self {
            clock: Signal::default(),
            reset: Signal::default(),
            tick: Signal::default(),
            sensor_rx: Signal::default(),
            mat_data: several(mats * ZONES, Signal::default),
            mat_clock: several(mats * ZONES, Signal::default),
            wrist_rx: several(mats, Signal::default),
            jump: Signal::default(),
            duck: Signal::default(),
            alive: Signal::default(),
            calibrating: Signal::default(),
            move_tx: Signal::default(),
            moves: Signal::default(),
            any_alive: Signal::default(),
            jumping: Register::default(),
            ducking: Register::default(),
            heard: Register::default(),
            thigh: several(sensors, || ThighSensor::new(settings, game_clock_hz)),
            mat: several(mats, || PressureMat::new(settings, game_clock_hz)),
            wristband: several(mats, || Wristband::new(settings, game_clock_hz)),
            sender: several(mats.max(sensors), || {
                MoveSender::new(moves, game_clock_hz, settings.sensor_baud)
            }),
        }
    }
}

fn several<T>(count: usize, make: impl FnMut() -> T) -> Vec<T> {
    std::iter::repeat_with(make).take(count).collect()
}

#[circuit]
impl Logic for BodyControl {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, jumping, ducking, heard);
        self.moves.next = 0.into();
        self.any_alive.next = false;
        self.calibrating.next = false;
        self.move_tx.next = true;

        for i in 0..self.thigh.len() {
            self.thigh[i].clock.next = self.clock.val();
            self.thigh[i].reset.next = self.reset.val();
            self.thigh[i].tick.next = self.tick.val();
            self.thigh[i].rx.next = self.sensor_rx.val();
            self.any_alive.next = self.thigh[i].alive.val();
            self.moves.next = self.thigh[i].moves.val();
        }

        for i in 0..self.mat.len() {
            self.mat[i].clock.next = self.clock.val();
            self.mat[i].reset.next = self.reset.val();
            self.mat[i].tick.next = self.tick.val();
            for zone in 0..ZONES {
                self.mat[i].data[zone].next = self.mat_data[zone].val();
                self.mat_clock[zone].next = self.mat[i].serial_clock[zone].val();
            }
            self.calibrating.next = self.mat[i].calibrating.val();
            self.any_alive.next = self.any_alive.val() | self.mat[i].alive.val();

            self.wristband[i].clock.next = self.clock.val();
            self.wristband[i].reset.next = self.reset.val();
            self.wristband[i].tick.next = self.tick.val();
            self.wristband[i].rx.next = self.wrist_rx[i].val();
            self.moves.next = (self.moves.val() | self.mat[i].moves.val())
                .replace_bit(PUNCH, self.wristband[i].punch.val());
        }

        for i in 0..self.sender.len() {
            self.sender[i].clock.next = self.clock.val();
            self.sender[i].moves.next = self.moves.val();
            self.move_tx.next = self.sender[i].tx.val();
        }

        self.jumping.d.next = self.moves.val().get_bit(JUMP)
            | self.moves.val().get_bit(JUMP_FORWARD)
            | self.moves.val().get_bit(JUMP_BACKWARD);
        self.ducking.d.next = self.moves.val().get_bit(DUCK);
        self.heard.d.next = self.any_alive.val();
        self.jump.next = self.jumping.q.val();
        self.duck.next = self.ducking.q.val();
        self.alive.next = self.heard.q.val();
    }
}
