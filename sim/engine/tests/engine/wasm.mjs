// Runs each module that wasm.rs lists, and prints what it saw at each step.
import { readFileSync } from "node:fs";

function run({ file, steps, logs, collision, signals }) {
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(file)));
  const cells = new BigUint64Array(exports.memory.buffer);
  const lines = [];
  for (const [inputs, untilPs] of steps) {
    for (const [cell, value] of inputs) cells[cell] = BigInt(value);
    const changes = logs.map(() => []);
    for (let stopped = true; stopped;) {
      for (const log of logs) cells[log] = 0n;
      stopped = exports.run(BigInt(untilPs), 0n);
      if (stopped & BigInt(collision)) return [...lines, "collision"];
      logs.forEach((log, index) => {
        changes[index].push(...cells.subarray(log + 1, log + 1 + 2 * Number(cells[log])));
      });
    }
    exports.observe(0n, 0n);
    lines.push([...changes, signals.map((cell) => cells[cell])].map((it) => it.join(" ")).join());
  }
  return lines;
}

console.log(JSON.stringify(JSON.parse(readFileSync(process.argv[2], "utf8")).map(run)));
