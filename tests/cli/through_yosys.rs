//! Verilog on the engine, held to Icarus, to Verilator and to the Rust circuit.

use crate::manual::checkout;
use crate::support::Desk;
use dino_netlist::flat::Netlist;
use dino_rig::yosys::Reading;
use dino_video::Verilog;

pub fn netlist_of(text: &str) -> Result<Netlist, String> {
    let (name, files) = ("top".to_owned(), [("top.v".to_owned(), text.to_owned())].into());
    let verilog = Verilog {
        top: name.clone(),
        name,
        files,
        sources: vec!["top.v".into()],
        ..Verilog::default()
    };
    Reading::of(&verilog, false)
        .map_err(|why| why.to_string())?
        .netlist(&verilog, &["clock", "other"])
}

#[test]
#[ignore = "needs yosys"]
fn what_has_no_exact_meaning_is_refused_by_name() {
    for (body, expected) in [
        (
            "wire both = clock ^ d; always @(posedge both) q <= e;",
            "both edges of a clock, or on two clocks, at top.v:2",
        ),
        ("wire r = !(r & d); always @(posedge clock) q <= r;", "a loop of logic, at top.v:2"),
        (
            "reg p = 0; always @(posedge clock or posedge p) if (p) p <= 0; else p <= d;
             always @(posedge other or posedge p) if (p) q <= 0; else q <= e;",
            "a pulse of no length may cross from one of its clocks to another, at top.v:3",
        ),
        ("always @* $display(d);", "a `$display` with no clock"),
        ("always @(posedge clock) q <= d; always @(posedge clock) q <= e;", "two drivers for `q`"),
        (
            "reg [99:0] n; always @(posedge clock) begin n <= {n, d}; q <= ^(n / {n, e}); end",
            "a division of over 64 bits",
        ),
    ] {
        let design =
            format!("module top(input clock, other, d, e, output reg q);\n{body}\nendmodule");
        let why = netlist_of(&design).expect_err(body);
        assert!(why.contains(expected), "{body}: {why}");
    }
}

#[test]
#[ignore = "needs yosys"]
fn a_rom_that_a_parameter_names_must_be_there() {
    let desk = Desk::new();
    let rom = "reg [7:0] rom [0:3]; initial $readmemh(FILE, rom);";
    desk.write(
        "top.v",
        format!("module top #(parameter FILE = \"absent.mem\") ();\n{rom}\nendmodule"),
    );
    let outcome = desk.try_dino("sim --verilog . --top top");
    assert!(outcome.code == Some(2) && outcome.stderr.contains("absent.mem"), "{}", outcome.stderr);
}

#[test]
#[ignore = "needs yosys and verilator"]
fn the_verilog_pong_runs_on_the_engine_as_under_verilator() {
    let desk = Desk::new();
    for name in ["beam.v", "pong.v"] {
        desk.write(
            name,
            std::fs::read(checkout().join("examples/pong-verilog").join(name)).unwrap(),
        );
    }
    desk.write("game.txt", "1 up 3\n5 reset\n8 down 4");
    let run = "sim --verilog . --top pong --script game.txt --frames 14 --no-images";
    assert!(!desk.dino(&format!("{run} --engine jit")).stderr.contains("Verilator"));
    assert!(desk.dino(&format!("{run} --compare")).stderr.contains("Verilator"));
}

#[test]
#[ignore = "needs yosys"]
fn the_dinos_verilog_read_back_plays_the_rust_circuits_game() {
    let desk = Desk::new();
    desk.dino("generate --out core");
    desk.write("game.txt", "frames 420\n2 jump 9\n100 duck 20\n370 jump 3");
    let run = |name: &str, options: &str| {
        desk.dino(&format!("sim --script game.txt --every 20 --out {name} --wav {name}/a.wav --engine jit {options}"));
        Vec::from_iter(desk.listing(name).iter().map(|file| desk.bytes(&format!("{name}/{file}"))))
    };
    let rust = run("rust", "--log rust.csv");
    assert!(desk.column("rust.csv", "state").contains(&"crashed".into()));
    assert!(rust.len() == 22 && run("verilog", "--verilog core") == rust);
}
