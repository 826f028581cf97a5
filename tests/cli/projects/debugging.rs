//! A design in Verilog has the tools that one in Rust has.

use super::{GREEN, RED, assert_refused, colour, desk_with, top, top_with};
use crate::support::Desk;

/// `slope` counts frames down from 0.
const COUNTING: &str = "assign colour = 12'h0f0; reg signed [7:0] slope = 0;
    always @(negedge vsync) begin slope <= slope - 1; $display(\"slope %0d\", slope); end";

#[test]
#[ignore = "needs yosys and verilator"]
fn what_it_prints_is_printed_once() {
    let desk = desk_with(&[("top.v", &top(COUNTING))]);
    for engine in ["jit", "verilator"] {
        let printed =
            desk.dino(&format!("sim --verilog . --frames 3 --no-images --engine {engine}")).stdout;
        let lines = Vec::from_iter(printed.lines().filter(|line| line.starts_with("slope")));
        // A monitor needs one vsync before frame 0.
        assert_eq!(lines, ["slope 0", "slope -1", "slope -2", "slope -3"], "{engine}");
    }
}

#[test]
#[ignore = "needs yosys"]
fn its_own_names_and_signs_are_listed_watched_waited_for_and_recorded() {
    let rom = "reg [7:0] squares [0:3]; initial {squares[0], squares[1], squares[2], squares[3]} = 32'h00010409;";
    let desk = desk_with(&[(
        "top.v",
        &top(&format!("{COUNTING} {rom} wire [7:0] square = squares[slope[1:0]];")),
    )]);
    let listed = desk.dino("signals --verilog .").stdout;
    assert!(listed.contains("raster.x") && listed.contains("slope"), "{listed}");

    desk.dino("sim --verilog . --no-images --frames 50 --until \"slope < -2\" --watch slope,square --log log.csv");
    assert_eq!(desk.column("log.csv", "slope"), ["-1", "-2", "-3"]);
    assert_eq!(desk.column("log.csv", "square"), ["9", "4", "1"]);

    desk.dino("sim --verilog . --no-images --frames 2 --wave all.vcd --wave-frames 1..2 --wave-signals slope");
    let wave = desk.text("all.vcd");
    assert!(
        wave.contains("b11111110 ") && wave.contains("b11111101 ") && !wave.contains("b11111100 ")
    );
}

#[test]
#[ignore = "needs yosys"]
fn what_keeps_it_from_skipping_is_named() {
    let noise = "reg [15:0] noise = 1; always @(posedge pixel_clock) noise <= {noise, ~^(noise & 16'hb400)};";
    let desk = desk_with(&[("top.v", &top(&format!("{noise} assign colour = noise;")))]);
    let outcome = desk.dino("sim --verilog . --no-images --frames 2 --why-slow");
    assert!((outcome.stdout + &outcome.stderr).contains("noise"));
}

#[test]
#[ignore = "needs yosys and a solver"]
fn its_own_assertions_are_proved_or_broken() {
    let counter = |last| {
        format!(
            "module digit (input clk, step, output reg [3:0] n = 0);
             always @(posedge clk) if (step) n <= n == {last} ? 0 : n + 1;
             `ifdef FORMAL\nalways @* assert (n < 10);\n`endif\nendmodule"
        )
    };
    let desk = Desk::new();
    desk.write("digit.v", counter(9));
    desk.dino("prove --verilog . --top digit");
    desk.write("digit.v", counter(10));
    let outcome = desk.try_dino("prove --verilog . --top digit");
    assert!(
        outcome.code == Some(1) && outcome.stdout.contains("digit.v:4"),
        "{}{}",
        outcome.stdout,
        outcome.stderr
    );
}

#[test]
#[ignore = "needs yosys"]
fn an_asynchronous_reset_works_while_its_clock_stands_still() {
    let body = "reg is_used = 0; wire first_line = y == 0 && !was_reset; reg was_reset = 0;
        always @(posedge pixel_clock) if (y == 1) was_reset <= 1;
        always @(posedge first_line or posedge reset) if (reset) is_used <= 0; else is_used <= 1;
        assign colour = is_used ? 12'hf00 : 12'h0f0;";
    let body = body.replace("y == 0 &&", "y == 0 && x == 700 &&");
    let desk = desk_with(&[("top.v", &top_with("reset,", &body)), ("s.txt", "0 reset")]);
    assert_eq!(colour(&desk, "--verilog ."), RED);
    assert_eq!(colour(&desk, "--verilog . --script s.txt"), GREEN);
}

#[test]
#[ignore = "needs yosys"]
fn a_script_for_another_circuit_is_refused_on_a_generated_core() {
    let desk = Desk::new();
    desk.dino("generate --out core");
    desk.write("s.txt", "frames 3\nset lives 3\n");
    assert_refused(&desk, "sim --verilog core --script s.txt", "lives");
}

#[cfg(unix)]
#[test]
#[ignore = "needs yosys and verilator"]
fn ctrl_c_ends_a_build_of_verilators() {
    use crate::support::wait_until;
    use std::os::unix::process::CommandExt;
    // No earlier build of it can have been kept.
    let new = format!("assign colour = {};", fastrand::u32(..));
    let desk = desk_with(&[("top.v", &top(&new))]);
    let mut command = desk.command("sim --verilog . --engine verilator --frames 1 --out frames");
    command.process_group(0);
    let mut run =
        command.stderr(std::fs::File::create(desk.path("said")).unwrap()).spawn().unwrap();
    wait_until("it builds", || desk.text("said").contains("uilding"));
    std::thread::sleep(std::time::Duration::from_millis(500));
    desk.tool("", "kill", &["-INT", "--", &format!("-{}", run.id())]);
    assert!(!run.wait().unwrap().success() && !desk.path("frames/frame-00000.png").exists());
    let said = desk.text("said");
    assert!(said.contains("interrupted") && !said.contains("monitor"), "{said}");
}

#[test]
#[cfg(unix)]
#[ignore = "needs yosys and verilator"]
fn a_wave_from_verilator_fills_no_disk_and_what_a_killed_run_left_is_swept() {
    let (desk, temporary) = (desk_with(&[("top.v", &top(COUNTING))]), tempfile::tempdir().unwrap());
    let run = "sim --verilog . --engine verilator --frames 2 --no-images --wave w.vcd --wave-signals slope";
    // The compiler's own files are large, so this builds it beforehand.
    desk.dino(run);
    let left = temporary.path().join("dino-verilator-killed");
    std::fs::create_dir(&left).unwrap();
    std::fs::File::open(&left).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();

    // No file may pass 2 MB, where a frame of all the signals has ten times as much.
    let mut limited = std::process::Command::new("sh");
    limited.args([
        "-c",
        &format!("ulimit -f 4096 && exec \"$0\" {run}"),
        env!("CARGO_BIN_EXE_dino"),
    ]);
    let outcome =
        limited.current_dir(desk.path("")).env("TMPDIR", temporary.path()).output().unwrap();
    assert!(outcome.status.success(), "{}", String::from_utf8_lossy(&outcome.stderr));
    assert!(desk.text("w.vcd").contains("slope"));
    assert_eq!(std::fs::read_dir(temporary.path()).unwrap().count(), 0);
}
