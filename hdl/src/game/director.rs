use super::element::{Controls, Phase};
use dino_netlist::prelude::*;

/// The waiting screen gives way to attract mode after 30 s.
const ATTRACT_TICKS: u64 = 1800;
/// A press restarts the game from the 60th tick after a crash, when this many have gone by.
const MOURNING_TICKS: u64 = 59;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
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
#[derive(LogicBlock, Documented, Default)]
pub struct Director {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub tick: Signal<In, Bit>,
    pub player: Signal<In, Controls>,
    pub pilot_jump: Signal<In, Bit>,
    pub pilot_duck: Signal<In, Bit>,
    /// High for one clock when the last life is lost.
    pub crash: Signal<In, Bit>,
    pub elements_done: Signal<In, Bit>,
    /// The player's controls at the last tick, with the autopilot's buttons if it is playing.
    pub controls: Signal<Out, Controls>,
    pub phase: Signal<Out, Phase>,
    /// High during reset, and for one clock before a game starts or is abandoned.
    pub clear: Signal<Out, Bit>,
    /// High while the elements take their turns.
    pub run: Signal<Out, Bit>,
    /// The game is running, and this is not its first tick.
    pub moving: Signal<Out, Bit>,
    /// The autopilot has had a hand in this game.
    pub assisted: Signal<Out, Bit>,
    /// The ticks finished since reset. It wraps.
    pub ticks: Signal<Out, Bits<16>>,
    player_presses: Signal<Local, Bit>,
    attracts: Signal<Local, Bit>,
    is_piloted: Signal<Local, Bit>,
    jumps: Signal<Local, Bit>,
    may_start: Signal<Local, Bit>,
    step: Register<Step>,
    state: Register<Phase>,
    held: Register<Controls>,
    was_jumping: Register<Bit>,
    is_first_tick: Register<Bit>,
    attract_mode: Register<Bit>,
    was_piloted: Register<Bit>,
    /// The ticks spent waiting, or since the crash.
    idle_ticks: Register<Bits<11>>,
    tick_count: Register<Bits<16>>,
}

#[circuit]
impl Logic for Director {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, step, state, held, was_jumping, is_first_tick, attract_mode);
        dff_setup!(self, clock, was_piloted, idle_ticks, tick_count);
        self.controls.next = self.held.q.val();
        self.phase.next = self.state.q.val();
        self.clear.next = self.reset.val() || self.step.q.val() == Step::Clear;
        self.run.next = self.step.q.val() == Step::Run;
        self.moving.next = self.state.q.val() == Phase::Running && !self.is_first_tick.q.val();
        self.assisted.next = self.was_piloted.q.val();
        self.ticks.next = self.tick_count.q.val();

        self.player_presses.next = self.held.q.val().jump || self.held.q.val().duck;
        self.attracts.next = !self.player_presses.val()
            && !self.held.q.val().autopilot
            && (self.attract_mode.q.val() || self.idle_ticks.q.val() == ATTRACT_TICKS);
        self.is_piloted.next = self.held.q.val().autopilot || self.attracts.val();
        self.jumps.next = self.held.q.val().jump;
        if self.is_piloted.val() {
            self.jumps.next = self.pilot_jump.val();
        }
        self.may_start.next = self.state.q.val() == Phase::Waiting
            || (self.state.q.val() == Phase::Crashed && self.idle_ticks.q.val() == MOURNING_TICKS);

        match self.step.q.val() {
            Step::Idle => {
                if self.tick.val() {
                    self.held.d.next = self.player.val();
                    self.step.d.next = Step::Decide;
                }
            }
            Step::Decide => {
                self.step.d.next = Step::Run;
                self.attract_mode.d.next = self.attracts.val();
                self.was_jumping.d.next = self.jumps.val();
                self.is_first_tick.d.next = false;
                if self.is_piloted.val() {
                    self.held.d.next.jump = self.pilot_jump.val();
                    self.held.d.next.duck = self.pilot_duck.val();
                }
                if self.attract_mode.q.val() && !self.is_piloted.val() {
                    // Attract mode gives way.
                    self.step.d.next = Step::Clear;
                    self.state.d.next = Phase::Waiting;
                    if self.jumps.val() {
                        self.state.d.next = Phase::Running;
                    }
                } else if self.may_start.val() && self.jumps.val() && !self.was_jumping.q.val() {
                    self.step.d.next = Step::Clear;
                    self.state.d.next = Phase::Running;
                } else if self.state.q.val() == Phase::Running {
                    self.was_piloted.d.next = self.was_piloted.q.val() || self.is_piloted.val();
                } else if self.state.q.val() == Phase::Waiting && self.player_presses.val() {
                    self.idle_ticks.d.next = 0.into();
                } else if self.state.q.val() == Phase::Waiting || !self.may_start.val() {
                    self.idle_ticks.d.next = self.idle_ticks.q.val() + 1;
                }
            }
            Step::Clear => {
                self.step.d.next = Step::Run;
                self.is_first_tick.d.next = true;
                self.was_piloted.d.next = self.held.q.val().autopilot || self.attract_mode.q.val();
                self.idle_ticks.d.next = 0.into();
            }
            Step::Run => {
                if self.crash.val() {
                    self.state.d.next = Phase::Crashed;
                }
                if self.elements_done.val() {
                    self.step.d.next = Step::Idle;
                    self.tick_count.d.next = self.tick_count.q.val() + 1;
                }
            }
        }

        if self.reset.val() {
            self.step.d.next = Step::Idle;
            self.state.d.next = Phase::Waiting;
            self.was_jumping.d.next = false;
            self.attract_mode.d.next = false;
            self.was_piloted.d.next = false;
            self.idle_ticks.d.next = 0.into();
            self.tick_count.d.next = 0.into();
        }
    }
}
