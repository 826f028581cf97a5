//! A block's `assert!` and `assume!`, on the engine and in the Verilog.

use dino_engine::engine::{Engine, Setup};
use dino_netlist::{Design, prelude::*};
use std::process::Command;

#[block]
struct Stairs {
    pub climbs: In<bool>,
    pub falls: In<bool>,
    pub height: Out<Register<Signed<12>>>,
}

const ASSERTION_LINE: u32 = line!() + 11;

#[logic]
impl Stairs {
    fn logic() {
        if climbs {
            assume!(!falls, "it goes one way at a time");
            next.height += 1;
        } else if falls {
            next.height -= 1;
        }
        assert!(height >= past(height) || height > -700, "it stays above 100% \"deep\"");
    }
}

#[block]
struct House {
    pub climbs: In<bool>,
    pub falls: In<bool>,
    stairs: Stairs,
}

#[logic]
impl House {
    fn logic() {
        stairs = In { climbs, falls };
    }
}

fn house() -> Design {
    Design::lower(&House::default(), "house").unwrap()
}

fn engine(setup: Setup, inputs: &[&str]) -> Engine {
    let mut engine = Engine::new(&house(), &setup).unwrap();
    inputs.iter().for_each(|input| engine.set(input, 1).unwrap());
    engine
}

#[test]
fn a_broken_assertion_names_its_line_its_instance_and_its_first_values() {
    for setup in [Setup::default(), Setup::default().without_skipping()] {
        let mut engine = engine(setup.with_checks(), &["falls"]);
        engine.step("clock", 700).unwrap();
        let message = engine.step("clock", 1000).unwrap_err().to_string();
        let line = format!("checks.rs:{ASSERTION_LINE}");
        let parts = [&line, "stairs", "it stays above", "height = -700", "= -699"];
        assert!(parts.iter().all(|part| message.contains(part)), "{message}");
    }
}

#[test]
fn an_assumption_binds_the_parent_and_nothing_is_checked_unless_asked() {
    let both = ["climbs", "falls"];
    let error = engine(Setup::default().with_checks(), &both).step("clock", 1).unwrap_err();
    assert!(error.to_string().contains("one way at a time"), "{error}");
    engine(Setup::default(), &both).step("clock", 1000).unwrap();
}

#[test]
#[ignore = "needs iverilog"]
fn icarus_reports_the_same_edge_when_checks_are_defined() {
    const BENCH: &str = "module bench; reg clock = 0; always #1 clock = !clock;
        house dut (.clock(clock), .climbs(1'b0), .falls(1'b1)); initial #1402 $finish; endmodule";
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in house().verilog().into_iter().chain([("bench.v".into(), BENCH.into())]) {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let reports = |define| {
        let run = |program| {
            let mut command = Command::new(program);
            command.current_dir(&folder);
            command
        };
        let arguments = ["-g2001", define, "-o", "bench", "-c", "house.f", "bench.v"];
        assert!(run("iverilog").args(arguments).status().unwrap().success());
        let printed = String::from_utf8(run("vvp").arg("bench").output().unwrap().stdout).unwrap();
        Vec::from_iter(printed.lines().filter(|it| it.contains("broken")).map(String::from))
    };
    assert_eq!(reports("-DCHECKS"), ["bench.dut.stairs: broken: it stays above 100% \"deep\""]);
    assert_eq!(reports("-DOTHER"), [""; 0]);
}
