//! Stopping, starting late, watching and dumping, each against one whole run.

use crate::support::Desk;
use crate::waves::changes_in;
use std::sync::LazyLock;

/// With a reset, a switch that is on from the start, and two crashes.
const SCRIPT: &str = "seed 5\nframes 560\nset start_speed 13\n0 xray 100\n1 jump\n8 reset\n\
    12 jump 9\n30 duck 9\n40 outfit[0] 500\n222 jump 3\n315 jump";
const GAME: &str = "sim --script game.txt --mode 640x480";

/// The frames in `whole/`, and a log of every signal of the game.
static WHOLE: LazyLock<Desk> = LazyLock::new(|| {
    let desk = Desk::at(std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("debugging"));
    desk.write("game.txt", SCRIPT);
    desk.dino(&format!("{GAME} --out whole --log whole.csv --watch game"));
    desk
});

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("game.txt", SCRIPT);
    desk
}

fn crashes() -> Vec<usize> {
    let states = WHOLE.column("whole.csv", "state");
    (1..states.len()).filter(|&at| states[at] == "crashed" && states[at - 1] != "crashed").collect()
}

/// The run must have written just these frames, and as the whole run did.
fn assert_wrote(desk: &Desk, frames: std::ops::Range<usize>) {
    let names: Vec<_> = frames.clone().map(|frame| format!("frame-{frame:05}.png")).collect();
    assert_eq!(desk.listing("out"), names);
    for name in names {
        assert!(
            desk.bytes(&format!("out/{name}")) == WHOLE.bytes(&format!("whole/{name}")),
            "{name}"
        );
    }
    let [part, whole] = [desk.text("log.csv"), WHOLE.text("whole.csv")];
    let header =
        |log: &str| Vec::from_iter(log.lines().next().unwrap().split(',').map(String::from));
    let place = |column| header(&whole).iter().position(|it| *it == column).unwrap();
    let places: Vec<_> = header(&part).into_iter().map(place).collect();
    let cells = |row: &str| {
        let cells: Vec<_> = row.split(',').collect();
        Vec::from_iter(places.iter().map(|&at| cells[at])).join(",")
    };
    let expected = whole.lines().skip(1 + frames.start).take(frames.len()).map(cells);
    assert_eq!(Vec::from_iter(part.lines().skip(1)), Vec::from_iter(expected));
}

#[test]
fn a_run_stops_at_the_same_frame_with_the_same_last_outputs_on_the_bench_or_off_it() {
    let (desk, crash) = (desk(), crashes()[0]);
    let outputs = "--last 3 --log log.csv --watch game.director.state,game.elements.dino.y";
    for (condition, uses_bench) in [
        ("\"state == crashed && score > 10\"", true),
        ("\"game.director.state != past(game.director.state) && frame > 20\"", true),
        ("\"state == crashed && !painter_overrun\"", false),
    ] {
        let said = desk.dino(&format!("{GAME} {outputs} --until {condition}")).stdout;
        assert!(said.starts_with(&format!("stopped at frame {crash}\n")), "{said}");
        assert!(said.contains("\n  game.director.state = Crashed\n"), "{said}");
        assert_eq!(said.contains("on the bench"), uses_bench, "{said}");
        assert_wrote(&desk, crash - 2..crash + 1);
    }
    // A log that starts late is still known for ours, and is not kept as a precious file would be.
    assert_eq!(desk.listing(""), ["game.txt", "log.csv", "out"]);
}

#[test]
fn a_late_start_gives_the_whole_runs_frames() {
    let desk = desk();
    for start in [10, 11, 302] {
        let end = start + 3;
        desk.dino(&format!(
            "{GAME} --start-frame {start} --frames {end} --log log.csv --wav a.wav"
        ));
        assert_wrote(&desk, start..end);
        assert_eq!(hound::WavReader::open(desk.path("a.wav")).unwrap().len() / 100, 22);
    }
    let until = "--until \"state == crashed && past(state) == running\"";
    let said = desk.dino(&format!("{GAME} --no-images --start-frame 330 {until}")).stdout;
    assert!(said.starts_with(&format!("stopped at frame {}\n", crashes()[1])), "{said}");
}

#[test]
fn the_frame_that_a_run_stops_at_is_an_image_whatever_every_says() {
    let (desk, crash) = (desk(), crashes()[0]);
    desk.dino(&format!("{GAME} --log log.csv --until state==crashed --last 1 --every 1000"));
    assert_wrote(&desk, crash..crash + 1);
}

#[test]
#[ignore = "slow"]
fn full_a_short_sound_may_come_from_later_than_a_wav_file_could_reach() {
    let desk = Desk::new();
    desk.write("game.txt", "2800005 reset\n2800007 jump");
    desk.dino("sim --script game.txt --frames 2800010 --last 5 --no-images --wav a.wav");
    let mut sound = hound::WavReader::open(desk.path("a.wav")).unwrap();
    assert_eq!(sound.len() / 100, 36);
    assert!(sound.samples::<i16>().any(|sample| sample.unwrap() != 0));
}

#[test]
fn a_condition_that_never_holds_exits_with_1_and_one_that_does_cuts_every_output() {
    let desk = desk();
    let outcome = desk.try_dino(&format!("{GAME} --no-images --until \"score > 5000\""));
    assert_eq!(outcome.code, Some(1));
    assert!(outcome.stderr.contains("none of the frames from 0 to 559"), "{}", outcome.stderr);
    desk.dino(&format!("{GAME} --log log.csv --until dino_y<70"));
    assert_wrote(&desk, 0..5);
}

#[test]
fn a_page_is_the_playfield_once_it_is_painted_and_a_part_of_it_before() {
    let (desk, crash) = (desk(), crashes()[0]);
    let picture = |path| image::open(path).unwrap().into_rgb8().into_raw();
    let playfield = |frame: usize| {
        picture(WHOLE.path(&format!("whole/frame-{frame:05}.png")))[165 * 1920..315 * 1920].to_vec()
    };
    let dump = |line: i32, more: &str| {
        let stop = "--no-images --until state==crashed --dump back=back.png";
        desk.dino(&format!("{GAME} {stop} --dump-line {line} {more}"));
        picture(desk.path("back.png"))
    };
    let more = "--dump front=front.png --dump video.scanout.palette=palette.mem";
    let (painted, half) = (dump(100, more), dump(-41, ""));
    assert!(painted == playfield(crash) && picture(desk.path("front.png")) == playfield(crash - 1));
    let ink = |page: &[u8]| page.chunks(3).filter(|pixel| *pixel != &painted[..3]).count();
    assert!(0 < ink(&half) && ink(&half) < ink(&painted), "{} of {}", ink(&half), ink(&painted));
    let sky = format!("\n{:02x}{:02x}{:02x} ", painted[0], painted[1], painted[2]);
    assert!(desk.text("palette.mem").contains(&sky));
    assert_eq!(desk.listing(""), ["back.png", "front.png", "game.txt", "palette.mem"]);

    // The test pattern has colours of its own, and a border that only the screen has.
    desk.dino("sim --test-pattern --mode 640x480 --frames 2 --dump front=front.png");
    let (page, screen) =
        (picture(desk.path("front.png")), picture(desk.path("out/frame-00000.png")));
    assert_eq!(page[75 * 1920..][30..1890], screen[240 * 1920..][30..1890]);
}

#[test]
fn a_busy_waveform_has_each_tick_of_the_whole_one_and_none_of_the_time_between() {
    let desk = desk();
    let signals = "--wave-signals game.elements.dino.physics,game_clock";
    desk.dino(&format!(
        "{GAME} --no-images --frames 15 --wave all.fst --wave-frames 12..15 {signals}"
    ));
    desk.dino(&format!(
        "{GAME} --no-images --frames 15 --wave busy.fst --last 3 --wave-busy {signals}"
    ));
    let changes = |file, path: &str| changes_in(&desk.path(file), &format!("dino_core.{path}"));
    let values = |file, path| Vec::from_iter(changes(file, path).into_iter().map(|it| it.1));
    for path in ["game.elements.dino.physics.y", "game.elements.dino.physics.step"] {
        assert!(
            values("busy.fst", path) == values("all.fst", path)
                && values("all.fst", path).len() > 12
        );
    }
    assert_eq!(values("busy.fst", "sim.frame"), [12, 13, 14].map(|it| format!("{it:032b}")));
    let edges = changes("busy.fst", "game_clock");
    assert!(edges.len() < 6000 && edges.windows(2).all(|pair| pair[1].0 - pair[0].0 == 15_000));
    let view = desk.text("busy.gtkw");
    assert!(
        view.contains("\"busy.fst\"")
            && view.contains("\ndino_core.game.elements.dino.physics.y[9:0]\n")
    );
}

#[test]
fn signals_are_listed_with_their_shapes_and_comments() {
    let line = |pattern: &str| {
        let listing = Desk::new().dino(&format!("signals {pattern}")).stdout;
        listing.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    assert!(line("physics").contains("game.elements.dino.physics.y 10 signed The dino's top."));
    assert!(line("game.director.state").starts_with("game.director.state 2 state One of Waiting,"));
    assert!(line("*.palette").starts_with("video.scanout.palette 512 x 24 The colours"));
}

#[test]
fn slips_are_refused_before_anything_is_written() {
    let desk = desk();
    for (arguments, expected) in [
        ("signals game.dino.y", "did you mean game.elements.dino.y"),
        ("sim --watch game.elements.dnio.y", "did you mean game.elements.dino.y"),
        ("sim --until state==dead", "use one of Waiting, Running, Crashed"),
        ("sim --until state==7", "use one of Waiting, Running, Crashed"),
        ("sim --until outfit[5]", "outfit has 3 bits"),
        ("play --watch scroe", "did you mean score"),
        ("sim --start-frame 9 --frames 9", "make it 10 or more"),
        ("sim --dump palette=a.mem", "did you mean video.scanout.palette"),
        ("sim --dump back=a.mem", "end this name in .png"),
        ("sim --dump back=a.png --engine verilator", "needs the built-in engine"),
        ("sim --dump back=a.png --dump-line 800 --no-images", "from -28 to 799"),
        ("sim --script game.txt --dump video.scanout.palette=game.txt", "is also an input"),
        ("sim --wave a.fst --wave-busy tock", "there is no signal `tock`"),
    ] {
        let outcome = desk.try_dino(arguments);
        assert!(outcome.code == Some(2) && outcome.stderr.contains(expected), "{}", outcome.stderr);
        assert_eq!(desk.listing(""), ["game.txt"], "{arguments}");
    }
}

#[test]
fn an_empty_script_is_remarked_on() {
    let desk = Desk::new();
    desk.write("empty.txt", "# 10 jump\n");
    let said = desk.dino("sim --script empty.txt --frames 1 --no-images").stderr;
    assert!(said.contains("empty.txt presses nothing"), "{said}");
}

#[test]
fn pong_has_the_same_tools() {
    let desk = Desk::new();
    let outputs = "--last 2 --log log.csv --watch rules.goes_left --wave a.vcd --wave-busy";
    let said = desk.pong(&format!("sim --until \"ball_x < past(ball_x)\" {outputs}")).stdout;
    assert!(said.starts_with("stopped at frame 7"), "{said}");
    assert_eq!(desk.column("log.csv", "ball_x"), ["632", "628"]);
    assert_eq!(desk.column("log.csv", "rules.goes_left"), ["1", "1"]);
    assert_eq!(changes_in(&desk.path("a.vcd"), "pong.rules.ball_x").len(), 3);
    assert!(desk.pong("signals rally").stdout.contains("The hits since the last miss."));
    assert!(desk.pong("sim --frames 1 --gif a.gif --crop").stderr.contains("has no playfield"));
    let refusal = desk.example_command("pong", "sim --dump back=a.png").output().unwrap().stderr;
    assert!(String::from_utf8_lossy(&refusal).contains("pong has no framebuffer pages"));
}
