//! Signed thresholds at their edges, in the engine and in the Verilog.

use super::*;
use dino_hdl::body::BodyControl;
use dino_netlist::Design;
use std::fmt::Write;
use std::process::Command;

/// Raw readings along the thigh after a push, and whether each is a flight.
const EDGES: [(i16, bool); 6] =
    [(-32768, false), (-513, false), (-512, true), (-1, true), (0, true), (32767, true)];

/// One second for each of [`EDGES`].
fn edge_cases(baud: f64) -> Vec<PinEvent> {
    let case = |&(raw, _): &(i16, bool)| {
        let along = |seconds, g| (seconds, [g, 0.0, 0.0], 85.0);
        [
            along(0.52, -1.0),
            along(0.12, -2.0),
            along(0.12, f64::from(raw) / 2048.0),
            along(0.24, -1.0),
        ]
    };
    waveform(thigh::sent(25.0, &EDGES.iter().flat_map(case).collect::<Vec<_>>()), baud)
}

fn seconds_with_a_flight() -> Vec<usize> {
    (0..EDGES.len()).filter(|&second| EDGES[second].1).collect()
}

#[test]
fn the_jump_threshold_is_exact_in_the_engine() {
    let jumps = starts_s(&play(edge_cases(BAUD)), Move::Jump);
    assert_eq!(jumps.iter().map(|&s| s as usize).collect::<Vec<_>>(), seconds_with_a_flight());
}

#[test]
#[ignore = "needs iverilog"]
fn the_jump_threshold_is_exact_in_the_verilog() {
    // A slow line allows a slow clock, and Icarus needs one.
    let mut settings = BodySettings::default();
    settings.sensor_baud = 9600;
    let clock_hz = 16 * 9600;
    let body = BodyControl::new(&settings, clock_hz);
    let mut files = Design::lower(&body, "dino_body").unwrap().verilog();
    let (half_ps, tick_clocks) = (500_000_000_000 / clock_hz, clock_hz / 60);
    let mut bench = format!(
        "module bench; reg clock = 0, rx = 1; integer count = 0; wire jump;
         always #{half_ps} clock = !clock;
         always @(posedge clock) count <= count == {tick_clocks} ? 0 : count + 1;
         always @(posedge jump) $display(\"%0d\", $time / 64'd1000000000000);
         dino_body body(.clock(clock), .reset(1'b0), .tick(count == 0), .sensor_rx(rx), .jump(jump));
         initial begin\n"
    );
    let mut now_ps = 0;
    for PinEvent { time_ps, value, .. } in edge_cases(9600.0) {
        writeln!(bench, "#(64'd{}) rx = {value};", time_ps - now_ps).unwrap();
        now_ps = time_ps;
    }
    files.insert("bench.v".into(), bench + "$finish(0); end endmodule\n");
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let run = |program: &str, arguments: &[&str]| {
        let output = Command::new(program).args(arguments).current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    run("iverilog", &["-g2001", "-f", "dino_body.f", "bench.v"]);
    let seconds: Vec<usize> = run("vvp", &["a.out"]).lines().map(|s| s.parse().unwrap()).collect();
    assert_eq!(seconds, seconds_with_a_flight());
}
