//! Synthesis, placing and routing with the open tools.

use crate::support::{Project, ULX3S, beside_the_tests, dino, succeed};
use serde_json::Value;

const ECP5_85F: [&str; 5] = ["--85k", "--package", "CABGA381", "--speed", "6"];

/// The frequency that a clock reaches and the one it needs, in megahertz.
fn fmax(report: &Value, clock: &str) -> (f64, f64) {
    let mut nets = report["fmax"].as_object().unwrap().iter();
    let (_, figures) = nets.find(|(net, _)| net.contains(clock)).unwrap();
    (figures["achieved"].as_f64().unwrap(), figures["constraint"].as_f64().unwrap())
}

fn check_ulx3s_build(project: &Project, needed_mhz: [f64; 3]) {
    let report = project.read_json("dino_output/report.json");
    for (clock, needed) in ["pixel_clock", "game_clock", "serial_clock"].into_iter().zip(needed_mhz)
    {
        let (achieved, constraint) = fmax(&report, clock);
        println!("{clock}: {achieved:.1} MHz, needs {constraint:.2}");
        assert!((constraint - needed).abs() < 0.2 && achieved >= constraint);
    }
    let bitstream = std::fs::read(project.folder.join("dino_output/dino.bit")).unwrap();
    assert!(bitstream.len() > 100_000);
    assert!(String::from_utf8_lossy(&bitstream[..64]).contains("LFE5U-85F"));
}

#[test]
#[ignore = "needs yosys, nextpnr-ecp5 and ecppack"]
fn full_dino_build_takes_the_ulx3s_to_a_bitstream_that_meets_timing() {
    let project = Project::for_board(ULX3S);
    let printed = succeed(dino().args(["build", "--board", ULX3S, "--out"]).arg(&project.folder));
    println!("{printed}");
    assert!(printed.contains("block RAMs") && printed.contains("pixel_clock to serial_clock"));
    check_ulx3s_build(&project, [71.25, 33.93, 356.25]);
    assert!(project.read("dino_output/yosys.log").contains("End of script"));
    assert!(!project.read("dino_output/nextpnr-ecp5.log").contains("Warning: IO"));
}

#[test]
#[ignore = "needs yosys, nextpnr-himbaechel and gowin_pack"]
fn full_dino_build_takes_the_tang_boards_to_bitstreams_that_meet_timing() {
    for (board, needed_mhz) in [("tang-nano-9k", [25.2, 31.5]), ("tang-nano-20k", [74.25, 37.125])]
    {
        let project = Project::for_board(board);
        println!(
            "{}",
            succeed(dino().args(["build", "--board", board, "--out"]).arg(&project.folder))
        );
        let report = project.read_json("dino_output/report.json");
        for (clock, needed) in ["pixel_clock", "game_clock"].into_iter().zip(needed_mhz) {
            let (achieved, constraint) = fmax(&report, clock);
            assert!(
                (constraint - needed).abs() < 0.01 && achieved >= constraint,
                "{board}: {clock}"
            );
        }
        assert!(report["utilization"]["BSRAM"]["used"].as_u64().unwrap() <= 16);
        assert!(project.read("dino_output/dino.fs").len() > 1_000_000);
    }
}

#[test]
#[ignore = "needs shellcheck"]
fn the_open_flows_script_passes_shellcheck() {
    for board in [ULX3S, "tang-nano-9k"] {
        succeed(Project::for_board(board).tool("shellcheck").arg("build.sh"));
    }
}

#[test]
#[ignore = "needs yosys, nextpnr-ecp5 and ecppack"]
fn full_the_script_builds_the_ulx3s_in_its_fastest_mode_with_five_seeds() {
    let project = Project::generate(&["--board", ULX3S, "--mode", "1280x720"]);
    succeed(project.tool("sh").arg("build.sh"));
    check_ulx3s_build(&project, [74.17, 33.71, 370.83]);

    // Any change to the game is placed afresh, so timing must not rest on one lucky placement.
    let script = project.read("build.sh");
    let options = script.lines().find_map(|line| line.split_once("nextpnr-ecp5\" ")).unwrap().1;
    for seed in ["1", "2", "3", "4"] {
        succeed(project.tool("nextpnr-ecp5").args(options.split(' ')).args(["--seed", seed]));
        check_ulx3s_build(&project, [74.17, 33.71, 370.83]);
    }
}

#[test]
#[ignore = "needs yosys and nextpnr-ecp5"]
fn full_the_core_is_small_and_fast_with_three_seeds() {
    let project = Project::generate(&[]);
    let script = Project::for_board(ULX3S).read("synth.ys");
    let is_mapping = |line: &&str| !line.starts_with('#') && !line.starts_with("read_verilog");
    let mapping = Vec::from_iter(script.lines().filter(is_mapping)).join("; ");
    let mapping = mapping.replace("dino_top", "dino_core").replace("dino_output/dino", "core");
    project.yosys("dino_core.f", &mapping);
    let clocks = "FREQUENCY PORT \"pixel_clock\" 96 MHZ;\nFREQUENCY PORT \"game_clock\" 40 MHZ;\n";
    project.write("core.lpf", clocks);
    let options = "--json core.json --lpf core.lpf --lpf-allow-unconstrained --timing-allow-fail \
                   --report report.json --seed";
    let results = ["1", "2", "3"].map(|seed| {
        succeed(project.tool("nextpnr-ecp5").args(ECP5_85F).args(options.split(' ')).arg(seed));
        let report = project.read_json("report.json");
        let [luts, flip_flops, rams, multipliers] =
            ["TRELLIS_COMB", "TRELLIS_FF", "DP16KD", "MULT18X18D"]
                .map(|cell| report["utilization"][cell]["used"].as_u64().unwrap());
        let (pixel_mhz, game_mhz) = (fmax(&report, "pixel_clock").0, fmax(&report, "game_clock").0);
        println!(
            "seed {seed}: {luts} LUT cells, {flip_flops} flip-flops, {rams} block RAMs, \
             {multipliers} multipliers, pixel {pixel_mhz:.1} MHz, game {game_mhz:.1} MHz"
        );
        let is_small = luts <= 3600 && flip_flops <= 1300 && rams <= 48 && multipliers == 0;
        is_small && pixel_mhz >= 105.0 && game_mhz >= 50.0
    });
    assert_eq!(results, [true; 3]);
}

/// Yosys's `synth_intel`, around three gaps in it: it declares `altpll` only when asked to, it lacks
/// `altddio_out`, and its `altsyncram` has neither contents nor a second port. So the M9Ks stay as
/// Yosys's own cells.
fn synth_intel(family: &str) -> String {
    let synthesis = format!("synth_intel -family {family} -top dino_top");
    format!(
        "read_verilog -lib ddio.v; verilog_defines -DNO_CLEARBOX; {synthesis} -run :map_bram; \
         memory_bram -rules +/intel/common/brams_m9k.txt; {synthesis} -run map_ffram:check"
    )
}

/// Yosys's rule for the M10K has one clock, so this takes a copy with two.
fn synth_intel_alm(project: &Project) -> String {
    succeed(project.tool("yosys").args([
        "-q",
        "-p",
        "write_file m10k.txt +/intel_alm/common/bram_m10k.txt",
    ]));
    project.write("m10k.txt", &project.read("m10k.txt").replace("clocks 1 1", "clocks 1 2"));
    let synthesis = "synth_intel_alm -family cyclonev -top dino_top";
    format!(
        "{synthesis} -run :map_bram; memory_bram -rules m10k.txt; {synthesis} -run map_ffram:check"
    )
}

/// Yosys also checks the vendor parts here, against its own declarations of them.
#[test]
#[ignore = "needs yosys"]
fn full_every_board_maps_within_its_block_ram() {
    // Each kind of cell, with how much of a data sheet's block it is.
    let cells = [
        ("$__M9K_ALTSYNCRAM_SINGLEPORT_FULL", 1.0),
        ("RAMB36E1", 1.0),
        ("RAMB18E1", 0.5),
        ("DP16KD", 1.0),
        ("$__MISTRAL_M10K", 1.0),
    ];
    let synth_xilinx = "synth_xilinx -family xc7 -flatten -top dino_top";
    let boards = [
        ("arty-a7-35t", synth_xilinx, 50.0),
        ("basys3 --scale 2", synth_xilinx, 50.0),
        ("de0-cv", "", 308.0),
        ("de1-soc", "", 397.0),
        ("de10-lite --scale 2", &*synth_intel("max10"), 182.0),
        ("de10-lite", &synth_intel("max10"), 182.0),
        ("de2-115", &synth_intel("cycloneive"), 432.0),
        ("thu-ep4ce115", &synth_intel("cycloneive"), 432.0),
        ("basys3", synth_xilinx, 50.0),
        ("nexys-a7-100t", synth_xilinx, 135.0),
        (ULX3S, "synth_ecp5 -top dino_top", 208.0),
    ];
    let parts = std::fs::read_to_string(beside_the_tests("vendor_parts.v")).unwrap();
    let ddio = parts.split_inclusive("endmodule").find(|it| it.contains("module altddio_out"));
    for (board, synthesis, available) in boards {
        let project =
            Project::generate(&Vec::from_iter(["--board"].into_iter().chain(board.split(' '))));
        project.write("ddio.v", ddio.unwrap());
        let synthesis = if synthesis.is_empty() { &synth_intel_alm(&project) } else { synthesis };
        project.yosys("dino_top.f", &format!("{synthesis}; tee -q -o stat.json stat -json"));
        let counts = &project.read_json("stat.json")["design"]["num_cells_by_type"];
        let blocks_in = |&(cell, share): &(&str, f64)| counts[cell].as_f64().unwrap_or(0.0) * share;
        let used: f64 = cells.iter().map(blocks_in).sum();

        let readme = project.read("README.md");
        let foreseen = readme.split_once("Memory: at most ").unwrap().1.split(' ').next().unwrap();
        let foreseen: f64 = foreseen.parse().unwrap();
        println!("{board}: Yosys uses {used} block RAMs; dino foresaw {foreseen} of {available}");
        assert!(0.9 * foreseen < used && used <= foreseen && foreseen <= available, "{counts}");
    }
}
