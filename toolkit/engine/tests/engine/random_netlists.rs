//! Random designs must run the same with skipping, without it, and under Icarus.

use crate::icarus::Experiment;
use crate::random_block::{CLOCKS, RandomBlock, Tape, WIDTHS};
use dino_engine::engine::{ClockTiming, Engine};
use dino_netlist::Design;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// A design, the Verilog that zeroes its memories, and what to do with it.
fn case(tape: &[u32]) -> (Design, String, Experiment) {
    let tape = &mut Tape(tape.iter());
    // These periods and phases make edges coincide always, often or never.
    let mut timing = || {
        ClockTiming::from_period_ps(tape.pick(&[20, 20, 30, 70, 410]))
            .first_rising_at(tape.pick(&[10, 10, 20]))
    };
    let mut experiment =
        Experiment { clocks: CLOCKS.map(|name| (name, timing())).into(), steps: Vec::new() };
    let mut until_ps = 3;
    for _ in 0..24 {
        until_ps += tape.pick(&[10, 30, 200, 3000, 9000]);
        let changed = (0..tape.below(4)).map(|_| tape.pick(&WIDTHS)).collect::<Vec<_>>();
        experiment.steps.push((
            changed.into_iter().map(|width| (format!("in{width}"), tape.value(width))).collect(),
            until_ps,
        ));
    }
    let children = tape.below(4);
    let block = RandomBlock::new(tape, "dut", children);
    let design = Design::lower_with_related_clocks(&block, "random", &[CLOCKS.into()]).unwrap();
    (design, block.start_up, experiment)
}

fn config(cases: u32) -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 300,
        ..ProptestConfig::default()
    }
}

fn tapes() -> impl Strategy<Value = Vec<u32>> {
    prop::collection::vec(any::<u32>(), 0..4000)
        .prop_filter("too short to say much", |tape| tape.len() > 200)
}

proptest! {
    #![proptest_config(config(250))]

    #[test]
    fn skipping_changes_nothing(tape in tapes()) {
        let (design, _, experiment) = case(&tape);
        let setup = experiment.setup().watch("one", &["out1", "out13", "out33"]).watch("two", &["out3", "out8"]);
        let [fast, plain] = [setup.clone(), setup.without_skipping()].map(|setup| {
            let mut engine = Engine::new(&design, &setup).unwrap();
            // A RAM collision ends the run, and must do so at the same edge.
            let outputs = experiment.on_engine(&design, &mut engine).map_err(|error| error.to_string())?;
            let registers: Vec<u64> = design.flatten(false).signals.iter().map(|signal| engine.peek(&signal.path).unwrap()).collect();
            Ok::<_, String>((outputs, registers, engine.take_changes(0), engine.take_changes(1)))
        });
        prop_assert!(fast == plain, "{}", design.verilog().into_values().collect::<String>());
    }
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    #[ignore = "needs iverilog"]
    fn the_verilog_does_what_the_engine_does(tape in tapes()) {
        let (design, start_up, experiment) = case(&tape);
        let outputs = experiment.on_engine(&design, &mut Engine::new(&design, &experiment.setup()).unwrap());
        // What a RAM collision gives is undefined.
        prop_assume!(!matches!(outputs, Err(dino_engine::Error::Collision { .. })));
        prop_assert!(outputs.unwrap() == experiment.on_icarus(&design, &start_up), "{}", design.verilog().into_values().collect::<String>());
    }
}
