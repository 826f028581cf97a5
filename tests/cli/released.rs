//! A program as it was written against version 0.1.0 of each crate. Add to it, but change no line.

use dino_body::{Axis as BodyAxis, ReadOptions, Recording, Replay};
use dino_constraints::{
    Board, Builder, Clocks, Flasher, Overwrite, Progress, Project, Report, Testbench, ToolError,
    WriteError,
};
use dino_files::{InputError, WholeFile};
use dino_hdl::body::{BodySettings, Move};
use dino_hdl::{Axis, BoardBlock, Circuit, Key, Settings, VideoMode};
use dino_netlist::prelude::*;
use dino_netlist::{Design, Direction};
use dino_sim::bench::{self, Bench, Game, Slot, strategy};
use dino_sim::engine::{Change, ClockTiming, Engine, Setup};
use dino_sim::output::{Animation, FrameFolder, Log, Microphone, SoundFile, Wave, write_png};
use dino_sim::{
    Button, EngineChoice, Error, Frame, GameState, Inputs, Options, Phase, PinEvent, Script,
    ScriptSetting, Shot, Simulation,
};
use dino_sprites::{Art, Palette, Pose, Scale, Sprite};
use std::io::Write;
use std::path::Path;

type Outcome = Result<(), Box<dyn std::error::Error>>;

const LAST: u64 = 9;

#[derive(LogicBlock, Documented, Default)]
struct Decade {
    pub clock: Signal<In, Clock>,
    pub wrapped: Signal<Out, Bit>,
    count: Register<Bits<4>>,
}

#[circuit]
impl Logic for Decade {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, count);
        self.wrapped.next = self.count.q.val() == LAST;
        self.count.d.next = self.count.q.val() + 1;
        if self.wrapped.val() {
            self.count.d.next = 0.into();
        }
    }
}

#[test]
fn a_block_of_ones_own_runs_on_the_engine() -> Outcome {
    let design = Design::lower(&Decade::default(), "decade")?;
    assert_eq!(design.ports()[1].direction, Direction::Output);
    assert!(Project::for_core(&design).files().any(|(name, _)| name == "decade.f"));
    let setup = Setup::default().clock("clock", ClockTiming::from_hz(1000));
    let mut engine = Engine::new(&design, &setup.watch("clock", &["wrapped"]))?;
    engine.step("clock", 10)?;
    assert_eq!(engine.take_changes(0), [Change { edge: 9, value: 1 }]);
    assert!(matches!(engine.peek("nothing"), Err(Error::Usage(_))));
    Ok(())
}

#[test]
fn the_game_is_simulated_and_put_on_a_board() -> Outcome {
    let folder = tempfile::tempdir()?;
    let path = |name: &str| folder.path().join(name);
    let board = Board::find(Path::new("basys3"))?;
    let clocks = Clocks::solve(&board, VideoMode::named("vga").unwrap())?;
    let mut settings = Settings::default();
    (settings.mode, settings.game_clock_hz) = (clocks.mode(), clocks.game_hz());
    let Axis { visible, .. } = settings.mode.horizontal;
    let circuit = Circuit::new(&settings, &Art::builtin(Scale::One))?;

    let script = Script::parse("seed 3\nset lives 2\n0 jump 2")?;
    let ScriptSetting { key, .. } = &script.settings()[0];
    assert!(Key::ALL.iter().any(|known| known.name() == key));
    let mut options = Options::default();
    (options.engine, options.seed) = (EngineChoice::Jit, script.seed().unwrap());
    let mut simulation = Simulation::new(&circuit, &options)?;
    simulation.drive(PinEvent { time_ps: 0, pin: "outfit", value: 1 });
    let mut wave = Wave::create(&path("a.vcd"), circuit.design(), &["vsync".into()])?;
    let first: Shot = simulation.frame_into_wave(script.inputs_at(0), &mut wave)?;
    let Shot { number, frame, state, .. } = simulation.frame(Inputs::JUMP | Inputs::NONE)?;
    let (frame, state): (Frame, GameState) = (frame, state.unwrap());
    assert_eq!((number, frame.width(), state.phase), (1, visible, Phase::Running));

    let mut animation = Animation::create(&path("a.gif"), visible, circuit.playfield_lines())?;
    let (mut log, mut sound) = (Log::create(&path("a.csv"))?, SoundFile::create(&path("a.wav"))?);
    animation.add(&first).and(sound.add(&first)).and(log.add(number, &state))?;
    animation.finish().and(sound.finish()).and(log.finish()).and(wave.finish())?;
    assert_eq!(Microphone::new(6000).listen(&first).len(), 100);
    FrameFolder::open(&path("frames"))?
        .write(number, &frame)
        .and(write_png(&frame, &path("a.png")))?;

    let mut project = Project::for_board(circuit.design(), &board, &clocks)?;
    let mut testbench = Testbench::new(&Default::default());
    testbench.expect_frame(&frame.to_rgb());
    project.add_testbench(&testbench);
    let written: Result<(), WriteError> = project.write(&path("project"), Overwrite::OnlyOurs);
    assert!(written.is_ok() && path("project/dino_core_tb.v").exists());
    assert_eq!(BoardBlock::Dvi.design().name(), "dvi_output");
    let _with_tools = || -> Result<Report, ToolError> {
        Flasher::find(&board)?.flash(folder.path(), |_: Progress| {})?;
        Builder::find(&board)?.build(folder.path(), |_| {})
    };
    Ok(())
}

#[test]
fn the_bench_the_art_the_sensor_and_the_files_are_as_they_were() -> Outcome {
    let game = Game::new(Settings::default(), 5, vec![Inputs::NONE.with(Button::Duck, true)]);
    assert_eq!(game.script().to_string(), "version 1\nseed 5\nframes 2\n0 duck 1\n");
    let mut bench = Bench::new(&game.settings)?;
    game.start(&mut bench)?;
    assert!(bench.slots()?.iter().any(|slot| matches!(slot, Slot::Dino { .. })));
    bench::check(1, strategy::games(5), |_, _, after| assert!(after.dino_y <= 93));

    let art = Art::builtin(Scale::Two);
    assert!(
        art.atlas().sprite(Sprite::ALL[0]).width > 0
            && art.atlas().dino(0, Pose::ALL[0])[0].width > 0
    );
    assert_eq!(art.palette().colour(0, Palette::BACKGROUND), [247; 3]);

    let folder = tempfile::tempdir()?;
    let path = folder.path().join("still.csv");
    let mut file = WholeFile::create(&path)?;
    file.write_all(b"t_s,ax_g,ay_g,az_g\n0,-1,0,0\n0.01,-1,0,0\n").and_then(|()| file.finish())?;
    let (mut options, settings) = (ReadOptions::default(), BodySettings::default());
    options.axis = BodyAxis::default();
    let replay = Replay::of(&Recording::read(&path, &options, &settings)?, &settings)?;
    assert!(replay.moves.iter().all(|timed| timed.kind != Move::Jump));
    let refusal: InputError = dino_files::read_text(&path, 1).unwrap_err();
    assert!(refusal.to_string().contains("still.csv"));
    Ok(())
}
