//! The game in plain software, written from the rules in `docs/game-rules.md`.
//!
//! It shares no code and no constant with the circuit. Speeds are in thousandths of a pixel a tick.

mod blink;
pub mod collision;
pub mod dino;
pub mod obstacles;
mod picture;
mod random;
mod scenery;
mod score;

pub use picture::without_animation;

use blink::Blink;
use dino::Dino;
use dino_hdl::Settings;
use dino_sim::{Button, GameState, Inputs, Phase};
use obstacles::{Kind, Obstacles};
use random::Random;
use scenery::{Cloud, Ground, Sky};
use score::{Night, Score};

const FIELD_WIDTH: i32 = 640;

/// A quotient, with halves rounded up.
fn rounded(dividend: i32, divisor: i32) -> i32 {
    (2 * dividend + divisor).div_euclid(2 * divisor)
}

/// The settings, in whole numbers.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    start_speed: i32,
    top_speed: i32,
    acceleration: i32,
    gravity: i32,
    jump_strength: i32,
    lives: u32,
    body_lives: u32,
    night_interval: u32,
}

/// Everything that a restart forgets, and the moon.
#[derive(Clone, Debug)]
pub struct Round {
    pub dino: Dino,
    pub obstacles: Obstacles,
    random: Random,
    /// The ticks of play before this one.
    age: u32,
    speed: i32,
    lives: u32,
    lives_at_start: u32,
    immunity: u32,
    is_assisted: bool,
    score: Score,
    night: Night,
    sky: Sky,
    clouds: Vec<Cloud>,
    ground: Ground,
    blink: Blink,
}

#[derive(Clone, Debug)]
pub struct Model {
    pub round: Round,
    rules: Rules,
    seed: u16,
    phase: Phase,
    ticks: u32,
    /// Since the last press while waiting, or since the crash.
    idle_ticks: u32,
    attract_mode: bool,
    was_jump_down: bool,
    high_score: u32,
    inputs: Inputs,
}

impl Model {
    /// The game in reset. Its first tick gives frame 0.
    pub fn new(settings: &Settings, seed: u16) -> Self {
        let whole = |value: f64, parts: f64| (value * parts).round() as i32;
        let rules = Rules {
            start_speed: whole(settings.start_speed, 1e3),
            top_speed: whole(settings.top_speed, 1e3),
            acceleration: whole(settings.acceleration, 1e3),
            gravity: whole(settings.gravity, 1e4),
            jump_strength: whole(settings.jump_strength, 1e4),
            lives: settings.lives,
            body_lives: settings.body_lives,
            night_interval: settings.night_interval,
        };
        Self {
            round: Round::new(&rules, Random::new(seed, 0), 0),
            rules,
            seed,
            phase: Phase::Waiting,
            ticks: 0,
            idle_ticks: 0,
            attract_mode: false,
            was_jump_down: false,
            high_score: 0,
            inputs: Inputs::NONE,
        }
    }

    /// One tick. `pilot` is what the autopilot presses, if it is playing.
    pub fn tick(&mut self, inputs: Inputs, pilot: Inputs) {
        let presses = inputs.has(Button::Jump) || inputs.has(Button::Duck);
        let autopilot = inputs.has(Button::Autopilot);
        let was_attracting = self.attract_mode;
        let is_bored = self.phase == Phase::Waiting && self.idle_ticks >= 1800;
        self.attract_mode = (was_attracting || is_bored) && !presses && !autopilot;
        let is_piloted = autopilot || self.attract_mode;
        let buttons = if is_piloted { pilot } else { inputs };
        let (jump, duck) = (buttons.has(Button::Jump), buttons.has(Button::Duck));

        self.idle_ticks =
            if presses && self.phase == Phase::Waiting { 0 } else { self.idle_ticks + 1 };
        let may_start = match self.phase {
            Phase::Waiting => true,
            Phase::Running => false,
            Phase::Crashed => self.idle_ticks >= 60,
        };
        let gives_way = was_attracting && !is_piloted;
        let starts_afresh = gives_way || (may_start && jump && !self.was_jump_down);
        if starts_afresh {
            let random = Random::new(self.seed, self.ticks);
            self.round = Round::new(&self.rules, random, self.round.sky.moon_phase);
            self.phase = if jump { Phase::Running } else { Phase::Waiting };
            self.idle_ticks = 0;
        }
        if starts_afresh || self.phase == Phase::Waiting {
            let with_body = inputs.has(Button::BodyControl);
            self.round.lives = if with_body { self.rules.body_lives } else { self.rules.lives };
            self.round.lives_at_start = self.round.lives;
        }

        match self.phase {
            Phase::Waiting => self.round.blink.tick(&mut self.round.random),
            Phase::Running => {
                self.round.is_assisted |= is_piloted;
                self.round.play(&self.rules, jump, duck);
                if self.round.lives == 0 {
                    self.crash();
                }
            }
            Phase::Crashed => {}
        }
        (self.was_jump_down, self.inputs) = (jump, inputs);
        self.ticks += 1;
    }

    fn crash(&mut self) {
        (self.phase, self.idle_ticks) = (Phase::Crashed, 0);
        self.round.score.flash = None;
        if !self.round.is_assisted {
            self.high_score = self.high_score.max(self.round.score.points());
        }
    }

    /// What the bench should read from the circuit.
    pub fn state(&self) -> GameState {
        let round = &self.round;
        let mut state = GameState::default();
        (state.phase, state.attract_mode) = (self.phase, self.attract_mode);
        (state.dino_y, state.ducking) = (round.dino.y, round.dino.ducking);
        state.airborne = round.dino.flight.is_some();
        state.speed = f64::from(round.speed) / 1000.0;
        (state.score, state.running_score) = (round.score.shown(), round.score.points());
        state.high_score = self.high_score;
        (state.lives, state.immunity_ticks) = (round.lives, round.immunity);
        (state.night, state.night_level) = (round.night.age.is_some(), round.night.level());
        state.moon_phase = round.sky.moon_phase;
        for ours in &round.obstacles.list {
            let mut theirs = dino_sim::Obstacle::default();
            let variant = if ours.kind == Kind::Bird { (100 - ours.y) / 25 } else { ours.size - 1 };
            (theirs.kind, theirs.variant) = (ours.kind as u8, variant as u8);
            (theirs.x, theirs.y, theirs.width) = (ours.x, ours.y, ours.width() as u32);
            state.obstacles.push(theirs);
        }
        state
    }
}

impl Round {
    fn new(rules: &Rules, random: Random, moon_phase: u8) -> Self {
        Self {
            dino: Dino::STANDING,
            obstacles: Obstacles::default(),
            random,
            age: 0,
            speed: rules.start_speed,
            lives: rules.lives,
            lives_at_start: rules.lives,
            immunity: 0,
            is_assisted: false,
            score: Score::default(),
            night: Night::default(),
            sky: Sky::new(moon_phase),
            clouds: Vec::new(),
            ground: Ground::new(),
            blink: Blink::default(),
        }
    }

    fn play(&mut self, rules: &Rules, jump: bool, duck: bool) {
        self.dino.tick(rules, self.speed, jump, duck);
        if self.age > 0 {
            self.move_scenery();
            self.test_collision();
            if self.lives == 0 {
                return;
            }
            let nights_due = |score: &Score| score.earned().checked_div(rules.night_interval);
            let before = nights_due(&self.score);
            self.score.tick(self.speed);
            self.night.tick(nights_due(&self.score) > before);
        }
        self.speed = rules.top_speed.min(self.speed + rules.acceleration);
        self.age += 1;
    }

    fn move_scenery(&mut self) {
        if self.night.age == Some(0) {
            self.sky.begin_night(&mut self.random);
        }
        if self.night.level() > 0 {
            self.sky.drift();
        }
        scenery::move_clouds(&mut self.clouds, &mut self.random);
        self.ground.tick(self.speed, &mut self.random);
        self.obstacles.tick(self.speed, self.age > 180 && self.immunity == 0, &mut self.random);
    }

    /// The pairs of boxes, the dino's and the oldest obstacle's, that overlap.
    pub fn hits(&self) -> Vec<(collision::Rect, collision::Rect)> {
        let hits = |oldest| collision::hits(dino::X, self.dino.y, self.dino.ducking, oldest);
        self.obstacles.list.first().map(hits).unwrap_or_default()
    }

    fn test_collision(&mut self) {
        if self.immunity > 0 {
            self.immunity -= 1;
        } else if !self.hits().is_empty() {
            self.lives -= 1;
            self.immunity = if self.lives > 0 { 120 } else { 0 };
        }
    }
}
