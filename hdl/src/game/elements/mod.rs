//! The elements of the game, one a file, and the list of them.

pub mod autopilot;
pub mod blink;
pub mod clouds;
pub mod dino;
pub mod ground;
pub mod lives;
pub mod night;
pub mod notices;
pub mod obstacles;
pub mod pace;
pub mod score;
pub mod scoreboard;
pub mod sky;
pub mod test_pattern;
pub mod xray;

use super::element::{Controls, Phase, Socket, World};
use super::parts::random::Random;
use super::sequencer::Sequencer;
use crate::Settings;
use crate::audio::Sounds;
use crate::slot::SlotList;
use dino_netlist::prelude::*;

/// The sockets in use without the X-ray, which is optional and so comes last.
const SOCKETS: usize = 14;

/// Every element, and the wires between them.
///
/// They take their turns in the order of their sockets, and are drawn in that order too.
#[derive(LogicBlock, Documented, Default)]
pub struct Elements {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub clear: Signal<In, Bit>,
    /// Hold it high until `done` to make a tick.
    pub run: Signal<In, Bit>,
    pub phase: Signal<In, Phase>,
    pub moving: Signal<In, Bit>,
    pub assisted: Signal<In, Bit>,
    pub controls: Signal<In, Controls>,
    /// Taken in with `clear`.
    pub seed: Signal<In, Bits<27>>,
    pub done: Signal<Out, Bit>,
    /// High for one clock when the last life is lost. `phase` must follow on the next.
    pub crash: Signal<Out, Bit>,
    /// What the autopilot would press at the next tick.
    pub pilot_jump: Signal<Out, Bit>,
    pub pilot_duck: Signal<Out, Bit>,
    pub slots: SlotList,
    pub night_level: Signal<Out, Bits<6>>,
    pub sounds: Signal<Out, Sounds>,
    pub score_digits: Signal<Out, Bits<24>>,
    world: Signal<Local, World>,
    sequencer: Sequencer,
    random: Random,
    sky: sky::Sky,
    clouds: clouds::Clouds,
    ground: ground::Ground,
    obstacles: obstacles::Obstacles,
    blink: blink::Blink,
    dino: dino::Dino,
    lives: lives::Lives,
    score: score::Score,
    pace: pace::Pace,
    night: night::Night,
    scoreboard: scoreboard::Scoreboard,
    notices: notices::Notices,
    autopilot: autopilot::Autopilot,
    test_pattern: test_pattern::TestPattern,
    xray: Vec<xray::Xray>,
}

impl Elements {
    pub fn new(settings: &Settings) -> Self {
        let xray = Vec::from_iter(settings.xray_block.then(xray::Xray::new));
        Self {
            sequencer: Sequencer::new(SOCKETS + xray.len()),
            clouds: clouds::Clouds::new(),
            obstacles: obstacles::Obstacles::new(settings),
            dino: dino::Dino::new(settings),
            lives: lives::Lives::new(settings),
            pace: pace::Pace::new(settings),
            night: night::Night::new(settings),
            scoreboard: scoreboard::Scoreboard::new(),
            xray,
            ..Self::default()
        }
    }
}

#[circuit]
impl Logic for Elements {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, sequencer, random);
        self.world.next.reset = self.reset.val();
        self.world.next.clear = self.clear.val();
        self.world.next.phase = self.phase.val();
        self.world.next.moving = self.moving.val();
        self.world.next.scroll = self.pace.speed.val().whole;
        self.world.next.random_ready = self.random.ready.val();
        self.world.next.random = self.random.value.val();
        self.world.next.slot_index = self.slots.index.val();

        self.sequencer.run.next = self.run.val();
        self.done.next = self.sequencer.done.val();
        SlotList::link(&mut self.slots, &mut self.sequencer.slots);
        if self.controls.val().test_pattern && !self.test_pattern.is_drawn.val() {
            self.slots.count.next = 0.into();
        }
        self.random.load.next = self.clear.val();
        self.random.seed.next = self.seed.val();
        self.random.range.next = self.sequencer.random_range.val();

        Socket::join(&mut self.sequencer.sockets[0], &mut self.sky.element);
        self.sky.clock.next = self.clock.val();
        self.sky.world.next = self.world.val();
        self.sky.is_night.next = self.night.is_night.val();
        self.sky.night_level.next = self.night.level.val();

        Socket::join(&mut self.sequencer.sockets[1], &mut self.clouds.element);
        self.clouds.clock.next = self.clock.val();
        self.clouds.world.next = self.world.val();

        Socket::join(&mut self.sequencer.sockets[2], &mut self.ground.element);
        self.ground.clock.next = self.clock.val();
        self.ground.world.next = self.world.val();

        Socket::join(&mut self.sequencer.sockets[3], &mut self.obstacles.element);
        self.obstacles.clock.next = self.clock.val();
        self.obstacles.world.next = self.world.val();
        self.obstacles.speed.next = self.pace.speed.val();
        self.obstacles.may_spawn.next = !self.lives.immunity.val().any();
        self.obstacles.look_at.next = self.autopilot.look_at.val();

        Socket::join(&mut self.sequencer.sockets[4], &mut self.blink.element);
        self.blink.clock.next = self.clock.val();
        self.blink.world.next = self.world.val();

        Socket::join(&mut self.sequencer.sockets[5], &mut self.dino.element);
        self.dino.clock.next = self.clock.val();
        self.dino.world.next = self.world.val();
        self.dino.controls.next = self.controls.val();
        self.dino.speed.next = self.pace.speed.val();
        self.dino.eyes_shut.next = self.blink.eyes_shut.val();
        self.dino.exhaling.next = self.blink.exhaling.val();
        self.dino.flickers.next = self.lives.flickers.val();
        self.sounds.next.jump = self.dino.launches.val();

        Socket::join(&mut self.sequencer.sockets[6], &mut self.lives.element);
        self.lives.clock.next = self.clock.val();
        self.lives.world.next = self.world.val();
        self.lives.body_control.next = self.controls.val().body_control;
        self.lives.oldest.next = self.obstacles.sighting.val();
        self.lives.dino_y.next = self.dino.y.val();
        self.lives.ducking.next = self.dino.ducking.val();
        self.crash.next = self.lives.crash.val();
        self.sounds.next.crash = self.lives.hurt.val();

        Socket::join(&mut self.sequencer.sockets[7], &mut self.score.element);
        self.score.clock.next = self.clock.val();
        self.score.world.next = self.world.val();
        self.score.speed.next = self.pace.speed.val();
        self.score.assisted.next = self.assisted.val();
        self.score_digits.next = self.score.shown.val();
        self.sounds.next.hundred = self.score.makes_hundred.val();

        Socket::join(&mut self.sequencer.sockets[8], &mut self.pace.element);
        self.pace.clock.next = self.clock.val();
        self.pace.world.next = self.world.val();

        Socket::join(&mut self.sequencer.sockets[9], &mut self.night.element);
        self.night.clock.next = self.clock.val();
        self.night.world.next = self.world.val();
        self.night.point.next = self.score.point.val();
        self.night_level.next = self.night.level.val();

        Socket::join(&mut self.sequencer.sockets[10], &mut self.scoreboard.element);
        self.scoreboard.world.next = self.world.val();
        self.scoreboard.score.next = self.score.shown.val();
        self.scoreboard.hides_score.next = self.score.is_hidden.val();
        self.scoreboard.high_score.next = self.score.high.val();

        Socket::join(&mut self.sequencer.sockets[11], &mut self.notices.element);
        self.notices.world.next = self.world.val();
        self.notices.controls.next = self.controls.val();

        Socket::join(&mut self.sequencer.sockets[12], &mut self.autopilot.element);
        self.autopilot.clock.next = self.clock.val();
        self.autopilot.world.next = self.world.val();
        self.autopilot.obstacle.next = self.obstacles.sighting.val();
        self.autopilot.airborne.next = self.dino.airborne.val();
        self.autopilot.jump_is_held.next = self.controls.val().jump;
        self.pilot_jump.next = self.autopilot.jump.val();
        self.pilot_duck.next = self.autopilot.duck.val();

        Socket::join(&mut self.sequencer.sockets[13], &mut self.test_pattern.element);
        self.test_pattern.world.next = self.world.val();
        self.test_pattern.is_on.next = self.controls.val().test_pattern;

        for i in 0..self.xray.len() {
            Socket::join(&mut self.sequencer.sockets[SOCKETS], &mut self.xray[i].element);
            self.xray[i].clock.next = self.clock.val();
            self.xray[i].world.next = self.world.val();
            self.xray[i].is_on.next = self.controls.val().xray;
            self.xray[i].obstacle.next = self.obstacles.sighting.val();
            self.xray[i].gap_left.next = self.obstacles.gap_left.val();
            self.xray[i].dino_y.next = self.dino.y.val();
            self.xray[i].ducking.next = self.dino.ducking.val();
            self.xray[i].dino_boxes_hit.next = self.lives.dino_boxes_hit.val();
            self.xray[i].obstacle_boxes_hit.next = self.lives.obstacle_boxes_hit.val();
            self.xray[i].lives.next = self.lives.remaining.val();
            self.xray[i].immunity.next = self.lives.immunity.val();
            self.xray[i].target.next = self.autopilot.target.val();
            self.xray[i].run_up.next = self.autopilot.run_up.val();
            // Each of the two looks at the oldest obstacle except in its own time.
            self.obstacles.look_at.next = self.autopilot.look_at.val() | self.xray[i].look_at.val();
        }
    }
}
