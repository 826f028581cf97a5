//! `dino play`, in a real window with real key presses.

use crate::designs::{VERILOG_PONG, paddle_in, with_verilog_pong};
use crate::support::{Desk, Outcome, wait_until};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

/// A program that ends when the test does.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

struct Screen {
    display: String,
    _server: Running,
}

impl Screen {
    fn new() -> Self {
        let arguments =
            ["-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset"];
        let mut server =
            Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).spawn().expect("Xvfb");
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { display: format!(":{number}"), _server: Running(server) }
    }

    fn xdotool(&self, arguments: &str) -> String {
        let output = Command::new("xdotool")
            .args(arguments.split(' '))
            .env("DISPLAY", &self.display)
            .output();
        Outcome::from(output.expect("xdotool")).stdout.trim().into()
    }

    /// Starts the game, and gives it the keyboard once it is running. Gives its window too.
    fn play(&self, desk: &Desk, arguments: &str) -> (Running, String) {
        self.start(desk.command(arguments), "dino")
    }

    fn start(&self, mut command: Command, name: &str) -> (Running, String) {
        let command = command.env("DISPLAY", &self.display).stderr(Stdio::null());
        let game = Running(command.spawn().unwrap());
        wait_until("the title shows a rate", || {
            !self.xdotool(&format!("search --name {name}:.*frames/s")).is_empty()
        });
        let window = self.xdotool(&format!("search --name {name}:"));
        self.xdotool(&format!("windowfocus --sync {window}"));
        (game, window)
    }

    /// Presses a key and waits for the title of a pause, other than at frame `not_at`.
    fn pause_with(&self, key: &str, window: &str, not_at: Option<u64>) -> u64 {
        self.xdotool(&format!("key {key}"));
        let frame = || {
            self.xdotool(&format!("getwindowname {window}"))
                .split_once(": paused at frame ")?
                .1
                .parse()
                .ok()
        };
        wait_until("it pauses", || frame().is_some_and(|frame| Some(frame) != not_at));
        frame().unwrap()
    }

    /// The pixels on the screen itself.
    fn grab(&self) -> Vec<u8> {
        let dump = Command::new("xwd")
            .args(["-root", "-silent"])
            .env("DISPLAY", &self.display)
            .output()
            .expect("xwd")
            .stdout;
        dump[dump.len() - 1280 * 800 * 4..]
            .chunks(4)
            .flat_map(|bgr| [bgr[2], bgr[1], bgr[0]])
            .collect()
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and xwd"]
fn keys_make_the_dino_jump_and_the_recording_replays_to_the_same_frames() {
    let (desk, screen) = (Desk::new(), Screen::new());
    let (mut game, window) =
        screen.play(&desk, "play --record game.txt --seed 9 --lives 2 --outfit cap");
    let mut frame = screen.pause_with("p", &window, None);
    screen.xdotool("key x keydown space");
    for _ in 0..6 {
        frame = screen.pause_with("n", &window, Some(frame));
    }
    screen.xdotool("keyup space key s");
    let screenshot = format!("dino-{frame:05}.png");
    wait_until("there is a screenshot", || desk.path(&screenshot).exists());
    let picture = image::open(desk.path(&screenshot)).unwrap().into_rgb8().into_raw();
    wait_until("the window shows the same", || screen.grab() == picture);
    screen.xdotool("key Escape");
    assert!(game.0.wait().unwrap().success());

    desk.dino("sim --script game.txt --log log.csv");
    assert!(
        desk.column("log.csv", "dino_y")
            .ends_with(&["93", "82", "72", "63", "54", "46"].map(String::from))
    );
    assert!(desk.bytes(&format!("out/frame-{frame:05}.png")) == desk.bytes(&screenshot));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_recording_finds_its_art_after_both_are_moved() {
    let (desk, screen) = (Desk::new(), Screen::new());
    desk.dino("sprites export --out mine/art");
    let art = desk.path("mine/art");
    let play = format!("play --record mine/games/best.txt --sprites \"{}\"", art.display());
    let (mut game, _) = screen.play(&desk, &play);
    screen.xdotool("key Escape");
    assert!(game.0.wait().unwrap().success());
    assert!(desk.text("mine/games/best.txt").contains("\nset sprites \"../art\"\n"));
    std::fs::rename(desk.path("mine"), desk.path("yours")).unwrap();
    desk.dino("sim --script yours/games/best.txt --frames 1 --no-images");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_recording_survives_ctrl_c_and_the_window_closing() {
    let (desk, screen) = (Desk::new(), Screen::new());
    for ending in ["interrupt", "close"] {
        let (mut game, window) =
            screen.play(&desk, &format!("play --record {ending}.txt --autopilot"));
        let frame = screen.pause_with("p", &window, None);
        match ending {
            "close" => screen.xdotool(&format!("windowclose {window}")),
            _ => desk.tool("", "kill", &["-INT", &game.0.id().to_string()]),
        };
        assert!(game.0.wait().unwrap().success(), "{ending}");
        assert!(
            desk.text(&format!("{ending}.txt"))
                .ends_with(&format!("\n0 autopilot {}\n", frame + 1))
        );
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn an_earlier_recording_is_kept_and_a_failed_autosave_does_not_end_the_game() {
    let (desk, screen) = (Desk::new(), Screen::new());
    desk.write("games/best.txt", "7 jump");
    let (mut game, window) = screen.play(&desk, "play --record games/best.txt --mode 640x480");
    assert_eq!(desk.text("games/best.old-1.txt"), "7 jump");
    std::fs::rename(desk.path("games"), desk.path("away")).unwrap();
    let mut frame = screen.pause_with("p", &window, None);
    let next_save = (frame + 1).next_multiple_of(300);
    while frame <= next_save {
        frame = screen.pause_with("p sleep 1 key p", &window, Some(frame));
    }
    std::fs::rename(desk.path("away"), desk.path("games")).unwrap();
    screen.xdotool("key Escape");
    assert!(game.0.wait().unwrap().success());
    assert!(
        crate::support::script(&desk.text("games/best.txt")).unwrap().frames() > Some(next_save)
    );
}

#[test]
#[ignore = "needs Xvfb, xdotool, xwd and yosys"]
fn a_saved_edit_is_replayed_to_the_same_frame_and_a_broken_one_changes_nothing() {
    let (desk, screen) = (with_verilog_pong(&[]), Screen::new());
    let (_game, window) =
        screen.start(desk.command(&format!("play --out shots {VERILOG_PONG}")), "pong");
    let mut frame = screen.pause_with("p", &window, None);
    screen.xdotool("keydown Down");
    for _ in 0..4 {
        frame = screen.pause_with("n", &window, Some(frame));
    }
    screen.xdotool("keyup Down");
    let file = format!("{}/pong.v", VERILOG_PONG.split(' ').nth(1).unwrap());
    let (source, before) = (desk.text(&file), screen.grab());
    desk.write(&file, source.replace("PADDLE_HEIGHT = 64;", "PADDLE_HEIGHT = ;"));
    std::thread::sleep(std::time::Duration::from_secs(1));
    assert!(screen.grab() == before);

    desk.write(&file, source.replace("PADDLE_HEIGHT = 64", "PADDLE_HEIGHT = 32"));
    wait_until("the picture changes", || screen.grab() != before);
    screen.xdotool("key F12");
    let screenshot = format!("shots/pong-{frame:05}.png");
    wait_until("there is a screenshot", || desk.path(&screenshot).exists());
    // It starts in the middle, and has gone down three steps of 4.
    assert_eq!(paddle_in(&desk, &screenshot), (236, 267));
}

#[test]
#[ignore = "needs Xvfb, xdotool and verilator"]
fn keys_move_the_paddle_of_either_pong() {
    let (desk, screen) = (with_verilog_pong(&[]), Screen::new());
    // Each is built first, so that the wait for its window is short.
    desk.pong("sim --frames 1");
    desk.dino(&format!("sim --frames 1 {VERILOG_PONG}"));
    let verilog = desk.command(&format!("play --out verilog {VERILOG_PONG}"));
    let games = [
        (desk.example_command("pong", "play --out rust"), "rust", "s"),
        (verilog, "verilog", "Down"),
    ];
    for (command, folder, key) in games {
        let (mut game, window) = screen.start(command, "pong");
        let mut frame = screen.pause_with("p", &window, None);
        screen.xdotool(&format!("keydown {key}"));
        for _ in 0..4 {
            frame = screen.pause_with("n", &window, Some(frame));
        }
        screen.xdotool(&format!("keyup {key} key F12"));
        let screenshot = format!("{folder}/pong-{frame:05}.png");
        wait_until("there is a screenshot", || desk.path(&screenshot).exists());
        assert_eq!(paddle_in(&desk, &screenshot), (220, 283), "{folder}");
        screen.xdotool("key Escape");
        assert!(game.0.wait().unwrap().success());
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and xwd"]
fn a_replay_can_be_rewound_and_played_on_and_the_recording_has_the_new_course() {
    let (desk, screen) = (Desk::new(), Screen::new());
    desk.write("old.txt", "seed 3\nframes 90\nset mode 640x480\n5 jump 4\n60 jump 9");
    let (mut game, window) =
        screen.play(&desk, "play --script old.txt --record new.txt --watch dino_y");
    // This key means nothing, and the script's end stops the clock.
    assert_eq!(screen.pause_with("F9", &window, None), 89);
    assert_eq!(screen.pause_with("BackSpace", &window, Some(89)), 29);
    let panel = || {
        let rows = screen.grab();
        Vec::from_iter(
            rows.chunks(1280 * 3).skip(32).take(20).flat_map(|it| it[1920..2400].to_vec()),
        )
    };
    let before = panel();
    assert_eq!(screen.pause_with("b", &window, Some(29)), 28);
    wait_until("another height shows beside the picture", || panel() != before);
    screen.xdotool("keydown Down");
    let frame = (0..3).fold(28, |frame, _| screen.pause_with("n", &window, Some(frame)));
    screen.xdotool("keyup Down key s");
    let screenshot = format!("dino-{frame:05}.png");
    wait_until("there is a screenshot", || desk.path(&screenshot).exists());
    screen.xdotool("key Escape");
    assert!(game.0.wait().unwrap().success());
    let course = "version 1\nseed 3\nframes 32\nset mode 640x480\n5 jump 4\n29 duck 3\n";
    assert_eq!(desk.text("new.txt"), course);
    desk.dino("sim --script new.txt --last 1");
    assert!(desk.bytes("out/frame-00031.png") == desk.bytes(&screenshot));
}

#[test]
fn with_no_display_it_points_to_dino_sim() {
    let desk = Desk::new();
    let outcome: Outcome = desk.command("play").env_remove("DISPLAY").output().unwrap().into();
    assert_eq!(outcome.code, Some(1));
    assert!(
        outcome.stderr.contains("no display") && outcome.stderr.contains("`dino sim`"),
        "{}",
        outcome.stderr
    );
}

#[test]
#[ignore = "needs Xvfb and verilator"]
fn full_an_overrun_is_told_once_and_the_game_goes_on() {
    let ports = ("    output reg        sound,", "output reg sound, output wire painter_overrun,");
    let late = ("    wire [9:0] x, y;", "wire [9:0] x, y; assign painter_overrun = up;");
    let (desk, screen) = (with_verilog_pong(&[ports, late]), Screen::new());
    desk.write("game.txt", "frames 9\n3 up 6");
    let mut play = desk.command(&format!("play --script game.txt {VERILOG_PONG}"));
    play.env("DISPLAY", &screen.display).stderr(Stdio::piped());
    let mut game = Running(play.spawn().unwrap());
    let said = BufReader::new(game.0.stderr.take().unwrap()).lines().map(Result::unwrap);
    let said = Vec::from_iter(said.take_while(|line| !line.contains("the script ends here")));
    let told = said.iter().filter(|line| line.contains("the painter overran"));
    assert!(told.count() == 1 && game.0.try_wait().unwrap().is_none(), "{said:?}");
}
