//! Designs that are not the dino: a Pong in Rust, one in Verilog, and some that are broken.

use crate::manual::{checkout, code_blocks};
use crate::support::{Desk, Outcome};
use std::fs;

pub const VERILOG_PONG: &str = "--verilog pong --top pong";
const NAVY: [u8; 3] = [0, 0, 85];

/// A desk with the Verilog Pong in `pong/`, after these changes to its two files.
pub fn with_verilog_pong(changes: &[(&str, &str)]) -> Desk {
    let names = ["pong.v", "beam.v"];
    let read = |name| fs::read_to_string(checkout().join("examples/pong-verilog").join(name));
    let (desk, mut texts) = (Desk::new(), names.map(|name| read(name).unwrap()));
    for (old, new) in changes {
        let text = texts.iter_mut().find(|text| text.contains(old)).expect(old);
        *text = text.replace(old, new);
    }
    names.iter().zip(texts).for_each(|(name, text)| desk.write(&format!("pong/{name}"), text));
    desk
}

/// The first and last white rows of the paddle's column.
pub fn paddle_in(desk: &Desk, file: &str) -> (u32, u32) {
    let picture = image::open(desk.path(file)).unwrap().into_rgb8();
    assert_eq!(picture.dimensions(), (640, 480));
    assert_eq!([(0, 0), (639, 479), (15, 240), (24, 240)].map(|at| picture[at].0), [NAVY; 4]);
    let rows: Vec<_> = (0..480).filter(|&y| picture[(16, y)].0 == [255; 3]).collect();
    (rows[0], rows[rows.len() - 1])
}

/// Runs `sim` through `run`, with every output, and checks what any Pong must give.
fn gives_every_output(desk: &Desk, run: impl Fn(&str) -> Outcome) {
    desk.write("game.txt", "1 up 3\n5 reset");
    let outputs = "--gif a.gif --log a.csv --wav a.wav --wave a.fst --wave-frames 1..2 --wave-signals hsync,*.y";
    let outcome = run(&format!("sim --script game.txt --frames 7 {outputs}"));
    assert!(
        outcome.stderr.contains("sees 640x480") && !outcome.stderr.contains("warning: "),
        "{}",
        outcome.stderr
    );
    let paddles =
        [1, 2, 4, 5, 6].map(|frame| paddle_in(desk, &format!("out/frame-0000{frame}.png")));
    assert_eq!(paddles, [208, 204, 196, 196, 208].map(|top| (top, top + 63)));
    assert_eq!(desk.column("a.csv", "rally"), ["0"; 7]);
    assert!(desk.bytes("a.gif").starts_with(b"GIF89a\x80\x02\xe0\x01"));
    assert_eq!(hound::WavReader::open(desk.path("a.wav")).unwrap().duration(), 5150);
    let changes = crate::waves::changes_in(&desk.path("a.fst"), "pong.hsync");
    let falls: Vec<_> = changes.iter().filter(|(_, level)| level == "0").map(|it| it.0).collect();
    assert_eq!((falls.len(), falls[1] - falls[0]), (525, 800 * 39_722));
}

#[test]
fn the_rust_pong_gives_every_output() {
    let desk = Desk::new();
    gives_every_output(&desk, |arguments| desk.pong(arguments));
    assert_eq!(desk.column("a.csv", "paddle_y"), ["208", "208", "204", "200", "196", "196", "208"]);
}

#[test]
#[ignore = "needs verilator"]
fn the_verilog_pong_gives_every_output_and_is_built_once() {
    let desk = with_verilog_pong(&[]);
    let run = |arguments: &str, make: &str| {
        let mut command = desk.command(&format!("{arguments} {VERILOG_PONG}"));
        let outcome: Outcome = command
            .env("XDG_CACHE_HOME", desk.path("cache"))
            .env("MAKE", make)
            .output()
            .unwrap()
            .into();
        assert_eq!(outcome.code, Some(0), "{}", outcome.stderr);
        outcome
    };
    gives_every_output(&desk, |arguments| run(arguments, "make"));
    run("sim --frames 1 --wave b.vcd --wave-signals rally", "false");
}

#[test]
#[ignore = "needs verilator"]
fn the_rust_pong_agrees_with_verilator_through_a_hit_and_a_reset() {
    let desk = Desk::new();
    desk.write("game.txt", "0 up 5\n260 reset\n262 down 3");
    let outcome = desk.pong("sim --script game.txt --frames 270 --no-images --compare --log a.csv");
    assert!(outcome.stdout.contains("agree on every output pin"));
    assert_eq!(desk.column("a.csv", "rally")[259], "1");
}

#[test]
#[ignore = "needs verilator"]
fn a_monitor_says_what_it_minds_in_a_design_with_other_names_and_a_divided_clock() {
    let top = "module top(input clk, rst_n, input [1:0] btn, output hs, vs, output [5:0] rgb, inout spare);\n\
               logic half; wire vsync; assign vs = !vsync;\n\
               always_ff @(negedge clk or negedge rst_n) if (!rst_n) half <= 0; else half <= !half;\n\
               pong p(half, !rst_n, btn[0], btn[1], hs, vsync, rgb[5:4], rgb[3:2], rgb[1:0], , );\nendmodule";
    let asynchronous = (
        "always @(posedge pixel_clock) begin\n        if (reset)",
        "always @(posedge pixel_clock or posedge reset) begin\n        if (reset)",
    );
    let desk = with_verilog_pong(&[("x == 799", "x == 800"), asynchronous]);
    desk.write("pong/top.sv", top);

    let map = "[ports]\nclk = 'pixel_clock'\nrst_n = '!reset'\n'btn[1]' = 'sink'\nhs = 'hsync'\nvs = 'vsync'\n\
               'rgb[5:4]' = 'red'\n'rgb[3:2]' = 'green'\n'rgb[1:0]' = 'blue'";
    desk.write("pong/pins.toml", map);
    desk.write("game.txt", "0 sink");
    let said = desk.dino("sim --verilog pong --top top --frames 2 --script game.txt").stderr;
    for words in [
        "640x480, at 2 clocks a pixel",
        "a line lasts 1602 clocks, expected 1600",
        "vsync is high during its pulse",
    ] {
        assert!(said.contains(words), "{said}");
    }
    assert_eq!(paddle_in(&desk, "out/frame-00001.png"), (212, 275));
    let refusal = desk.try_dino("generate --verilog pong --top top --board ulx3s-85f");
    assert!(refusal.stderr.contains("needs one pixel a clock") && !desk.path("build").exists());
}

#[test]
#[ignore = "needs verilator"]
fn full_a_tiny_tapeout_design_needs_no_map() {
    let desk = with_verilog_pong(&[]);
    desk.write(
        "pong/tt.v",
        "module tt_um_pong(input [7:0] ui_in, uio_in, output [7:0] uo_out, uio_out, uio_oe, input ena, clk, rst_n);\n\
         wire h, v; wire [1:0] r, g, b; assign uo_out = ena ? {h, b[0], g[0], r[0], v, b[1], g[1], r[1]} : 0;\n\
         pong p(clk, !rst_n, ui_in[3], ui_in[4], h, v, r, g, b, uio_out[7], );\nendmodule",
    );
    desk.write("game.txt", "0 ui_in[3]");
    desk.dino("sim --verilog pong --top tt_um_pong --frames 2 --script game.txt");
    assert_eq!(paddle_in(&desk, "out/frame-00001.png"), (204, 267));
}

fn is_refused(change: (&str, &str), code: i32, expected: &str) {
    let desk = with_verilog_pong(&[change]);
    for command in ["sim --no-images", "generate --board basys3"] {
        let outcome = desk.try_dino(&format!("{command} {VERILOG_PONG}"));
        assert!(
            outcome.code == Some(code) && outcome.stderr.contains(expected),
            "{}",
            outcome.stderr
        );
        assert_eq!(desk.listing(""), ["pong"]);
    }
}

#[test]
#[ignore = "needs verilator"]
fn a_broken_design_gets_an_error_and_no_files() {
    is_refused(("green", "verde"), 2, "pong lacks green");
    is_refused(("x <= x + 1;", "x <= x + 1"), 2, "beam.v:2");
    is_refused(("x <= x + 1;", "x <= x;"), 2, "there is no sync: hsync stayed high");
}

#[test]
#[ignore = "needs verilator"]
fn full_an_endless_loop_is_stopped() {
    is_refused(("x <= x + 1;", "while (!reset) x <= $random;"), 1, "stuck at one instant");
}

#[test]
fn another_design_takes_none_of_the_dinos_options() {
    let outcome = with_verilog_pong(&[]).try_dino(&format!("sim {VERILOG_PONG} --lives 3"));
    assert!(outcome.code == Some(2) && outcome.stderr.contains("none of this one's options"));
}

#[test]
fn the_lessons_commands_run() {
    let (desk, blocks) = (Desk::new(), code_blocks("docs/your-own-design.md".as_ref()));
    let labelled = |label| &blocks.iter().find(|block| block.label == label).unwrap().text;
    desk.write("pong.txt", labelled("pong.txt"));
    for line in labelled("pong").lines() {
        desk.pong(line.strip_prefix("cargo run --example pong -- ").unwrap());
    }
    assert_eq!(desk.column("pong.csv", "rally").last().unwrap(), "1");
    let readme = desk.text("pong-basys3/README.md");
    assert!(
        readme.contains("| Move the paddle up | BTNU | T18 |")
            && readme.contains("LD1, LD2, LD3, LD4")
    );
}

#[test]
#[ignore = "slow"]
fn full_the_rust_pong_works_as_a_crate_outside_the_checkout() {
    let desk = Desk::new();
    let page = fs::read_to_string(checkout().join("docs/your-own-design.md")).unwrap();
    let tables = page.split("```toml Cargo.toml").nth(1).unwrap().split("```").next().unwrap();
    let ours = fs::read_to_string(checkout().join("Cargo.toml")).unwrap();
    let package = "[package]\nname = \"pong\"\nedition = \"2024\"\n";
    let tables = tables.replace("DINO", &checkout().to_string_lossy().replace('\\', "/"));
    desk.write("Cargo.toml", [package, &tables, &ours[ours.find("[profile.").unwrap()..]].concat());
    desk.write("Cargo.lock", fs::read(checkout().join("Cargo.lock")).unwrap());
    for name in ["main.rs", "rules.rs"] {
        desk.write(
            &format!("src/{name}"),
            fs::read(checkout().join("examples/pong").join(name)).unwrap(),
        );
    }
    let target = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("outside");
    for command in
        [["sim", "--frames=1"], ["generate", "--board=ulx3s-85f"], ["web", "--out=a.html"]]
    {
        let run = ["run", "--target-dir", target.to_str().unwrap(), "--"];
        desk.tool("", env!("CARGO"), &[&run[..], &command].concat());
    }
    assert_eq!(paddle_in(&desk, "out/frame-00000.png"), (208, 271));
    let project =
        String::from_iter(desk.listing("build").iter().map(|it| desk.text(&format!("build/{it}"))));
    for made in [project, crate::web::all_in_page(&desk.text("a.html"))] {
        assert!(made.contains("module pong"));
        for folder in [checkout(), desk.path("src").parent().unwrap()] {
            assert!(!made.contains(folder.to_str().unwrap()), "{folder:?}");
        }
    }
}
