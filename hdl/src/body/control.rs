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
#[block]
pub struct BodyControl {
    /// Synchronous. It ends every move, and starts the mat's calibration again.
    pub reset: In<bool>,
    /// High for one clock, 60 times a second.
    pub tick: In<bool>,
    /// The thigh sensor's serial line.
    pub sensor_rx: In<bool>,
    /// DOUT of the HX711 under each of the mat's zones, A to E.
    pub mat_data: Vec<In<bool>>,
    /// PD_SCK of each HX711.
    pub mat_clock: Vec<Out<bool>>,
    /// The wristband's serial line.
    pub wrist_rx: Vec<In<bool>>,
    /// High while the player is in the air.
    pub jump: Out<bool>,
    /// High while the player ducks.
    pub duck: Out<bool>,
    /// The thigh sensor or the mat has been heard from in the last 234 ms.
    pub alive: Out<bool>,
    /// The mat is waiting for the player's weight.
    pub calibrating: Out<bool>,
    /// A serial line with a letter for the beginning and the end of each move.
    pub move_tx: Out<bool>,
    jumping: Register<bool>,
    ducking: Register<bool>,
    heard: Register<bool>,
    thigh: Option<ThighSensor>,
    mat: Option<PressureMat>,
    wristband: Option<Wristband>,
    sender: Option<MoveSender>,
}

#[logic]
impl BodyControl {
    /// The block for a game clock of `game_clock_hz`. The mat's ports are empty unless it is on.
    ///
    /// # Panics
    ///
    /// If [`BodySettings::check`] finds a fault.
    pub fn new(settings: &BodySettings, game_clock_hz: u64) -> Self {
        settings.check(game_clock_hz).unwrap_or_else(|fault| panic!("{fault}"));
        let BodySettings { mat, sensor, sensor_baud, .. } = *settings;
        let (mats, moves) = if mat { (1, MOVES) } else { (0, JUMP + 1) };
        Self {
            mat_data: several(mats * ZONES),
            mat_clock: several(mats * ZONES),
            wrist_rx: several(mats),
            thigh: sensor.then(|| ThighSensor::new(settings, game_clock_hz)),
            mat: mat.then(|| PressureMat::new(settings, game_clock_hz)),
            wristband: mat.then(|| Wristband::new(settings, game_clock_hz)),
            sender: (mat || sensor).then(|| MoveSender::new(moves, game_clock_hz, sensor_baud)),
            ..Self::default()
        }
    }

    fn logic() {
        thigh = In { reset, tick, rx: sensor_rx };
        mat = In { reset, tick };
        for zone in 0..mat_data.len() {
            mat.data[zone] = mat_data[zone];
            mat_clock[zone] = mat.serial_clock[zone];
        }
        if wristband.is_some() {
            wristband = In { reset, tick, rx: wrist_rx[0] };
        }
        calibrating = mat.calibrating;

        // Every move under way. A device that is left out makes none.
        let moves = (thigh.moves | mat.moves).with_bit(PUNCH, wristband.punch);
        sender = In { moves };
        move_tx = if sender.is_some() { sender.tx } else { true };
        next.jumping = moves.bit(JUMP) || moves.bit(JUMP_FORWARD) || moves.bit(JUMP_BACKWARD);
        next.ducking = moves.bit(DUCK);
        next.heard = thigh.alive || mat.alive;
        jump = jumping;
        duck = ducking;
        alive = heard;
    }
}
