use super::element::{Controls, Phase};
use dino_netlist::prelude::*;

/// The waiting screen gives way to attract mode after 30 s.
const ATTRACT_TICKS: u64 = 1800;
/// A press restarts the game from the 60th tick after a crash, when this many have gone by.
const MOURNING_TICKS: u64 = 59;

#[value]
enum Step {
    Idle,
    Decide,
    Clear,
    Run,
}

/// Decides whether the game is waiting, running or crashed, and whose buttons count.
///
/// A new press of jump starts a game, and is its first jump. In attract mode the autopilot plays
/// until any press: jump starts the player's own game, and duck goes back to waiting.
#[block]
pub struct Director {
    pub reset: In<bool>,
    pub tick: In<bool>,
    pub player: In<Controls>,
    pub pilot_jump: In<bool>,
    pub pilot_duck: In<bool>,
    /// High for one clock when the last life is lost.
    pub crash: In<bool>,
    pub elements_done: In<bool>,
    /// The player's controls at the last tick, with the autopilot's buttons if it is playing.
    pub controls: Out<Register<Controls>>,
    #[log(state)]
    pub state: Out<Register<Phase>>,
    /// High during reset, and for one clock before a game starts or is abandoned.
    pub clear: Out<bool>,
    /// High while the elements take their turns.
    pub run: Out<bool>,
    /// The game is running, and this is not its first tick.
    pub moving: Out<bool>,
    /// The autopilot has had a hand in this game.
    pub assisted: Out<Register<bool>>,
    /// The ticks finished since reset. It wraps.
    pub ticks: Out<Register<Bits<16>>>,
    step: Register<Step>,
    was_jumping: Register<bool>,
    is_first_tick: Register<bool>,
    #[log(attract)]
    attract_mode: Register<bool>,
    /// The ticks spent waiting, or since the crash.
    idle_ticks: Register<Bits<11>>,
}

#[logic]
impl Director {
    fn logic() {
        clear = reset || step == Step::Clear;
        run = step == Step::Run;
        moving = state == Phase::Running && !is_first_tick;

        let player_presses = controls.jump || controls.duck;
        let attracts =
            !player_presses && !controls.autopilot && (attract_mode || idle_ticks == ATTRACT_TICKS);
        let is_piloted = controls.autopilot || attracts;
        let jumps = if is_piloted { pilot_jump } else { controls.jump };
        let may_start =
            state == Phase::Waiting || (state == Phase::Crashed && idle_ticks == MOURNING_TICKS);

        match step {
            Step::Idle => {
                if tick {
                    next.controls = player;
                    next.step = Step::Decide;
                }
            }
            Step::Decide => {
                next.step = Step::Run;
                next.attract_mode = attracts;
                next.was_jumping = jumps;
                next.is_first_tick = false;
                if is_piloted {
                    next.controls.jump = pilot_jump;
                    next.controls.duck = pilot_duck;
                }
                if attract_mode && !is_piloted {
                    // Attract mode gives way.
                    next.step = Step::Clear;
                    next.state = if jumps { Phase::Running } else { Phase::Waiting };
                } else if may_start && jumps && !was_jumping {
                    next.step = Step::Clear;
                    next.state = Phase::Running;
                } else if state == Phase::Running {
                    next.assisted |= is_piloted;
                } else if state == Phase::Waiting && player_presses {
                    next.idle_ticks = 0;
                } else if state == Phase::Waiting || !may_start {
                    next.idle_ticks += 1;
                }
            }
            Step::Clear => {
                next.step = Step::Run;
                next.is_first_tick = true;
                next.assisted = controls.autopilot || attract_mode;
                next.idle_ticks = 0;
            }
            Step::Run => {
                if crash {
                    next.state = Phase::Crashed;
                }
                if elements_done {
                    next.step = Step::Idle;
                    next.ticks += 1;
                }
            }
        }

        if reset {
            next.step = Step::Idle;
            next.state = Phase::Waiting;
            next.was_jumping = false;
            next.attract_mode = false;
            next.assisted = false;
            next.idle_ticks = 0;
            next.ticks = 0;
        }
    }
}
