//! Random designs must run the same as WebAssembly, under Node.js, as they do natively.

use crate::random_netlists::{BLEND, case, config, tapes};
use dino_engine::engine::Engine;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};
use std::process::Command;

#[test]
#[ignore = "needs node"]
fn webassembly_gives_every_signal_change_and_collision_that_native_code_does() {
    let (folder, mut runner) = (tempfile::tempdir().unwrap(), TestRunner::new(config(200)));
    let (mut jobs, mut expected, mut with_bursts) = (Vec::new(), Vec::new(), 0);
    for number in 0..runner.config().cases {
        let tape = tapes().new_tree(&mut runner).unwrap().current();
        let (design, _, experiment) = case(&tape, BLEND[number as usize % BLEND.len()]);
        let setup = experiment.setup().watch("one", &["out1", "out13", "out33"]);
        let mut engine = Engine::new(&design, &setup).unwrap();
        let paths: Vec<_> = engine.netlist().signals.iter().map(|it| it.path.clone()).collect();
        let mut lines = Vec::new();
        for (inputs, until_ps) in &experiment.steps {
            inputs.iter().for_each(|(name, value)| engine.set(name, *value).unwrap());
            if engine.run_until(*until_ps).is_err() {
                lines.push("collision".into());
                break;
            }
            let changes = engine.take_changes(0).into_iter().flat_map(|it| [it.edge, it.value]);
            let values = paths.iter().map(|path| engine.peek(path).unwrap().to_string());
            let parts = [Vec::from_iter(changes.map(|it| it.to_string())), values.collect()];
            lines.push(parts.map(|numbers| numbers.join(" ")).join(","));
        }
        expected.push(lines);
        with_bursts += u32::from(engine.shortcuts().burst_edges > 0);

        let (wasm, file) =
            (engine.to_wasm().unwrap(), folder.path().join(format!("{number}.wasm")));
        std::fs::write(&file, &wasm.module).unwrap();
        let cell = |name| wasm.signals[paths.iter().position(|path| path == name).unwrap()];
        let steps = experiment.steps.iter().map(|(inputs, until_ps)| {
            let inputs = inputs.iter().map(|(name, value)| json!([cell(name), value.to_string()]));
            json!([inputs.collect::<Value>(), until_ps])
        });
        let (steps, collision) = (steps.collect::<Value>(), wasm.collision.0);
        jobs.push(json!({
            "file": file, "steps": steps, "logs": wasm.logs, "collision": collision, "signals": wasm.signals,
        }));
    }
    let list = folder.path().join("jobs.json");
    std::fs::write(&list, Value::from(jobs).to_string()).unwrap();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/engine/wasm.mjs");
    let node = Command::new("node").arg(script).arg(list).output().expect("install Node.js");
    assert!(node.status.success(), "{}", String::from_utf8_lossy(&node.stderr));
    let seen: Vec<Vec<String>> = serde_json::from_slice(&node.stdout).unwrap();
    assert_eq!(seen.len(), expected.len());
    for (number, (seen, expected)) in seen.iter().zip(&expected).enumerate() {
        assert_eq!(seen, expected, "design {number}");
    }
    let collisions = expected.iter().filter(|lines| lines.last().unwrap() == "collision").count();
    assert!(with_bursts >= 10 && collisions >= 5, "{with_bursts} burst, {collisions} collided");
}
