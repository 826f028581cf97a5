use crate::Settings;
use crate::audio::Buzzer;
use crate::body::BodyControl;
use crate::game::Game;
use crate::input::Inputs;
use crate::input::reset::ResetBridge;
use crate::prescaler::Prescaler;
use crate::slot::SlotList;
use crate::video::Video;
use crate::video::geometry::Geometry;
use dino_netlist::prelude::*;
use dino_sprites::Art;

/// Chrome's dinosaur game: buttons in, video out.
///
/// The two clocks need not be related, and every other input may change at any time. With all but
/// `jump` and `duck` tied to 0 it is the plain game. The game makes one tick as each vertical
/// blanking starts, so a press during the visible part of one frame shows in the next.
#[derive(LogicBlock, Documented)]
pub struct Core {
    /// The video mode's pixel rate.
    pub pixel_clock: Signal<In, Clock>,
    /// About 33 MHz. Sounds and serial lines are timed for the rate that this was generated for.
    pub game_clock: Signal<In, Clock>,
    /// Active high, for at least two periods of the slower clock. Video restarts at blanking.
    pub reset: Signal<In, Bit>,
    /// Active high. They may bounce.
    pub jump: Signal<In, Bit>,
    pub duck: Signal<In, Bit>,
    /// With the tick of the first jump, these switches decide the course.
    pub seed: Signal<In, Bits<11>>,
    /// The circuit plays by itself.
    pub autopilot: Signal<In, Bit>,
    /// Shows collision boxes, a radar and the autopilot's plan.
    pub xray: Signal<In, Bit>,
    /// Steps through what the dino can wear.
    pub outfit: Signal<In, Bits<3>>,
    /// Shows a border and colour bars in place of the game.
    pub test_pattern: Signal<In, Bit>,
    /// The sensor or the mat jumps and ducks too, and a game has more lives.
    pub body_control: Signal<In, Bit>,
    /// The thigh sensor's serial line.
    pub sensor_rx: Signal<In, Bit>,
    /// The two wires of each of the mat's HX711s.
    pub mat_data: Vec<Signal<In, Bit>>,
    pub mat_clock: Vec<Signal<Out, Bit>>,
    /// The wristband's serial line.
    pub wrist_rx: Vec<Signal<In, Bit>>,
    /// Video, registered on the pixel clock. The colour is 0 whenever `de` is low.
    pub hsync: Signal<Out, Bit>,
    pub vsync: Signal<Out, Bit>,
    pub de: Signal<Out, Bit>,
    pub red: Signal<Out, Bits<8>>,
    pub green: Signal<Out, Bits<8>>,
    pub blue: Signal<Out, Bits<8>>,
    /// For an LED: a picture has been late since the last reset.
    pub painter_overrun: Signal<Out, Bit>,
    /// A square wave for a piezo buzzer. This and the rest are on the game clock.
    pub buzzer: Signal<Out, Bit>,
    /// The score on screen, as six decimal digits.
    pub score_digits: Signal<Out, Bits<24>>,
    /// For an LED: the sensor or the mat is being heard.
    pub sensor_alive: Signal<Out, Bit>,
    /// A serial line with a byte for each move of the body.
    pub move_tx: Signal<Out, Bit>,
    pixel_reset: ResetBridge,
    game_reset: ResetBridge,
    prescaler: Prescaler,
    body: BodyControl,
    inputs: Inputs,
    game: Game,
    video: Video,
    sound: Buzzer,
}

impl Core {
    pub fn new(settings: &Settings, geometry: &Geometry, art: &Art, first_outfit: usize) -> Self {
        let body = BodyControl::new(&settings.body, settings.game_clock_hz);
        Self {
            pixel_clock: Signal::default(),
            game_clock: Signal::default(),
            reset: Signal::default(),
            jump: Signal::default(),
            duck: Signal::default(),
            seed: Signal::default(),
            autopilot: Signal::default(),
            xray: Signal::default(),
            outfit: Signal::default(),
            test_pattern: Signal::default(),
            body_control: Signal::default(),
            sensor_rx: Signal::default(),
            mat_data: body.mat_data.iter().map(|_| Signal::default()).collect(),
            mat_clock: body.mat_clock.iter().map(|_| Signal::default()).collect(),
            wrist_rx: body.wrist_rx.iter().map(|_| Signal::default()).collect(),
            hsync: Signal::default(),
            vsync: Signal::default(),
            de: Signal::default(),
            red: Signal::default(),
            green: Signal::default(),
            blue: Signal::default(),
            painter_overrun: Signal::default(),
            buzzer: Signal::default(),
            score_digits: Signal::default(),
            sensor_alive: Signal::default(),
            move_tx: Signal::default(),
            pixel_reset: ResetBridge::default(),
            game_reset: ResetBridge::default(),
            prescaler: Prescaler::new(settings.game_clock_hz),
            body,
            inputs: Inputs::default(),
            game: Game::new(settings),
            video: Video::new(geometry, art, first_outfit),
            sound: Buzzer::new(),
        }
    }
}

#[circuit]
impl Logic for Core {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, pixel_clock, pixel_reset);
        clock!(self, game_clock, game_reset, prescaler, body, inputs, game, sound);
        self.pixel_reset.raw.next = self.reset.val();
        self.game_reset.raw.next = self.reset.val();
        self.prescaler.reset.next = self.game_reset.reset.val();

        self.body.reset.next = self.game_reset.reset.val();
        self.body.tick.next = self.video.tick.val();
        self.body.sensor_rx.next = self.sensor_rx.val();
        for i in 0..self.mat_data.len() {
            self.body.mat_data[i].next = self.mat_data[i].val();
            self.mat_clock[i].next = self.body.mat_clock[i].val();
        }
        for i in 0..self.wrist_rx.len() {
            self.body.wrist_rx[i].next = self.wrist_rx[i].val();
        }
        self.sensor_alive.next = self.body.alive.val();
        self.move_tx.next = self.body.move_tx.val();

        self.inputs.reset.next = self.game_reset.reset.val();
        self.inputs.strobe.next = self.prescaler.strobe.val();
        self.inputs.tick.next = self.video.tick.val();
        self.inputs.raw.next.jump = self.jump.val();
        self.inputs.raw.next.duck = self.duck.val();
        self.inputs.raw.next.autopilot = self.autopilot.val();
        self.inputs.raw.next.xray = self.xray.val();
        self.inputs.raw.next.outfit = self.outfit.val();
        self.inputs.raw.next.test_pattern = self.test_pattern.val();
        self.inputs.raw.next.body_control = self.body_control.val();
        self.inputs.raw.next.sensor_alive = self.body.alive.val();
        self.inputs.body_jump.next = self.body.jump.val();
        self.inputs.body_duck.next = self.body.duck.val();

        self.game.reset.next = self.game_reset.reset.val();
        self.game.tick.next = self.video.tick.val();
        self.game.controls.next = self.inputs.controls.val();
        self.game.seed.next = self.seed.val();
        self.score_digits.next = self.game.score_digits.val();

        self.video.pixel_clock.next = self.pixel_clock.val();
        self.video.pixel_reset.next = self.pixel_reset.reset.val();
        self.video.game_clock.next = self.game_clock.val();
        self.video.game_reset.next = self.game_reset.reset.val();
        self.video.tick_done.next = self.game.done.val();
        self.video.lighting.next = self.game.lighting.val();
        SlotList::join(&mut self.game.slots, &mut self.video.slots);
        self.hsync.next = self.video.hsync.val();
        self.vsync.next = self.video.vsync.val();
        self.de.next = self.video.de.val();
        self.red.next = self.video.rgb.val().get_bits::<8>(16);
        self.green.next = self.video.rgb.val().get_bits::<8>(8);
        self.blue.next = self.video.rgb.val().get_bits::<8>(0);
        self.painter_overrun.next = self.video.overrun.val();

        self.sound.reset.next = self.game_reset.reset.val();
        self.sound.strobe.next = self.prescaler.strobe.val();
        self.sound.sounds.next.crash = self.game.sounds.val().crash;
        self.sound.sounds.next.hundred = self.game.sounds.val().hundred;
        // The mat's calibration borrows the jump's tone.
        self.sound.sounds.next.jump = self.game.sounds.val().jump
            || (self.body.calibrating.val() && self.inputs.controls.val().body_control);
        self.buzzer.next = self.sound.pin.val();
    }
}
