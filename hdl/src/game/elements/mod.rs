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

// They take their turns in this order, and are drawn in it too. In braces stand the inputs that
// each has besides `world`: any element's outputs, or the director's `controls`.
super::list::elements! {
    sky: Sky { is_night: night.is_night, night_level: night.level },
    clouds: Clouds {},
    ground: Ground {},
    obstacles: Obstacles {
        speed: pace.speed,
        may_spawn: lives.immunity == 0,
        // Each of the two looks at the oldest obstacle except in its own time.
        look_at: autopilot.look_at | xray.look_at,
    },
    blink: Blink {},
    dino: Dino {
        controls,
        speed: pace.speed,
        eyes_shut: blink.eyes_shut,
        exhaling: blink.exhaling,
        flickers: lives.flickers,
    },
    lives: Lives {
        body_control: controls.body_control,
        oldest: obstacles.sighting,
        dino_y: dino.y,
        ducking: dino.ducking,
    },
    score: Score { speed: pace.speed, assisted, bonus: run && work.earns_point },
    pace: Pace {},
    night: Night { point: score.point },
    scoreboard: Scoreboard { score: score.shown, hides_score: score.is_hidden, high_score: score.high },
    notices: Notices { controls },
    autopilot: Autopilot {
        obstacle: obstacles.sighting,
        airborne: dino.airborne,
        jump_is_held: controls.jump,
    },
    test_pattern: TestPattern { is_on: controls.test_pattern },
    xray: Xray {
        obstacle: obstacles.sighting,
        gap_left: obstacles.gap_left,
        dino_y: dino.y,
        ducking: dino.ducking,
        boxes_hit: lives.boxes_hit,
        lives: lives.left,
        immunity: lives.immunity,
        target: autopilot.target,
        run_up: autopilot.run_up,
    },
}
