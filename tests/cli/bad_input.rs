//! Bad input gets exit code 2 and a message that names the cause, before anything is simulated.

use crate::support::Desk;

fn assert_refused(desk: &Desk, arguments: &str, message: &str) {
    let before = desk.listing("");
    let outcome = desk.try_dino(arguments);
    assert_eq!(outcome.code, Some(2), "dino {arguments}: {}", outcome.stderr);
    assert!(outcome.stderr.contains(message), "dino {arguments}: {}", outcome.stderr);
    assert_eq!((outcome.stdout.as_str(), desk.listing("")), ("", before), "dino {arguments}");
}

#[test]
fn silly_numbers() {
    let desk = Desk::new();
    for (arguments, message) in [
        ("--frames 0", "--frames"),
        ("--frames -5", "--frames"),
        ("--frames 99999999999", "10000000"),
        ("--every 0", "--every"),
        ("--seed 2048", "2047"),
        ("--start-speed nan", "make it a number from 1 to 20"),
        ("--start-speed -1", "make it a number from 1 to 20"),
        ("--start-speed 6.0005", "in steps of 0.001"),
        ("--start-speed 15", "top_speed only 13.001"),
        ("--lives 0", "a whole number from 1 to 9"),
        ("--mode 800x600", "one of 1280x800"),
        ("--mode 640x480 --scale 2", "does not fit 640x480"),
        ("--scale 3", "make it 1 or 2"),
        ("--outfit tuxedo", "choose one of none"),
        ("--game-clock-hz 10000000 --scale 2", "game clocks to paint"),
        ("--xray --xray-block false", "xray_block"),
        ("--wave w.fst --wave-frames 5..5", "20..22"),
        ("--wave w.fst --wave-frames 5..9 --frames 3", "add --frames 9"),
        ("--no-images --wave w.txt", ".fst or .vcd"),
        ("--no-images --wave w.vcd --wave-signals nothing", "no signal matches `nothing`"),
    ] {
        assert_refused(&desk, &format!("sim {arguments}"), message);
    }
}

#[test]
fn bad_script_lines() {
    let desk = Desk::new();
    for (line, message) in [
        ("10 hop", "game.txt:3: there is no button `hop`; use one of jump, duck"),
        ("ten jump", "game.txt:3: cannot read `ten jump`"),
        ("-1 jump", "game.txt:3: the frame cannot be `-1`"),
        ("10 jump 0", "game.txt:3: the number of frames held cannot be `0`"),
        ("10 jump 1,200", "game.txt:3: cannot read"),
        ("#DIV/0!,jump,3", "game.txt:3: a spreadsheet has left `#DIV/0!`"),
        ("10;jump;#WERT!", "game.txt:3: a spreadsheet has left `#WERT!`"),
        ("####\tjump\t3", "game.txt:3: a spreadsheet has left `####`"),
        ("seed 8", "game.txt:3: an earlier `seed` line"),
        ("version 2", "game.txt:3: this is a version 2 script"),
        ("set lives 12", "game.txt:3: lives cannot be `12`"),
        ("set colour red", "game.txt:3: there is no setting `colour`"),
    ] {
        desk.write("game.txt", format!("seed 7\n\n{line}\n"));
        assert_refused(&desk, "sim --script game.txt", message);
    }
    assert_refused(&desk, "sim --script absent.txt", "absent.txt: cannot read this file");
    std::fs::File::create(desk.path("huge.txt")).unwrap().set_len(17 << 20).unwrap();
    assert_refused(&desk, "sim --script huge.txt", "over the limit of 16 MiB");
}

#[test]
fn bad_settings_files() {
    let desk = Desk::new();
    for (line, message) in [
        ("gravvity = 0.5", "dino.toml:2: there is no setting `gravvity`"),
        (
            "gravity = 9.81",
            "dino.toml:2: gravity cannot be `9.81`; make it a number from 0.2 to 1.5",
        ),
        ("top_speed = 4", "dino.toml:2: start_speed is 6 and top_speed only 4"),
        ("LIVES = 3", "dino.toml:2: lives is set twice"),
        ("[game]", "dino.toml:2: `game` is not a plain value"),
        (
            "gravity = 0,5",
            "dino.toml:2: unexpected key or value, expected newline, `#`; write `key = value`",
        ),
        (r#"sprites = "my\new-art""#, "dino.toml:2: a backslash in sprites"),
        ("version = 2", "dino.toml:2: this is a version 2 file"),
    ] {
        desk.write("dino.toml", format!("lives = 2\n{line}\n"));
        assert_refused(&desk, "sim --config dino.toml", message);
        assert_refused(&desk, "generate --config dino.toml --out build", message);
    }
}

#[test]
fn places_that_cannot_be_written() {
    let desk = Desk::new();
    desk.write("file", "");
    desk.write("mine/frame-00007.png", "somebody's own picture");
    assert_refused(&desk, "sim --out file/frames", "cannot write in this folder");
    assert_refused(&desk, "sim --no-images --log file/log.csv", "cannot write in this folder");
    assert_refused(&desk, "sim --no-images --gif mine", "this is a folder");
    assert_refused(&desk, "sim --no-images --verilog mine", "give a folder of Verilog");
}

#[test]
fn no_command_writes_over_what_it_reads() {
    let desk = Desk::new();
    desk.write("dino.toml", "lives = 2");
    desk.write("game.txt", "1 jump");
    desk.write("walk.svg", "t_s,ax_g,ay_g,az_g\n0,-1,0,0\n0.01,-1,0,0\n");
    desk.dino("sprites export --out art");
    for arguments in [
        "sim --script game.txt --log ./game.txt",
        "sim --script game.txt --log new/../game.txt",
        "sim --config dino.toml --wav dino.toml",
        "sim --sensor walk.svg --log walk.svg",
        "sim --sprites art --gif art/sheet.png",
        "sim --sprites art --log art/sheet.toml",
        "play --config dino.toml --record dino.toml",
        "sensor walk.svg --plot walk.svg",
        "sensor walk.svg --sprites art --plot art/sheet.png",
        "sprites preview --sprites art --out art/sheet.png",
    ] {
        assert_refused(&desk, arguments, "this file is also an input");
    }
    for outputs in ["--wav ./both", "--wav new/../both", "--wav both/inside"] {
        assert_refused(
            &desk,
            &format!("sim --log both {outputs}"),
            "this file is also another output",
        );
    }
    assert_refused(&desk, "sim --out o --log o/frame-00001.png", "this file is also a frame");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("both", desk.path("link")).unwrap();
        assert_refused(&desk, "sim --log both --wav link", "this file is also another output");
    }
}

#[test]
fn a_missing_verilator_is_named_with_its_remedy() {
    let desk = Desk::new();
    let output =
        desk.command("sim --engine verilator --no-images").env("PATH", "").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("install Verilator 5.006 or newer"));
}
