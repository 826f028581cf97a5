// Reads the waveforms that `sim` writes.
import { read } from "./support.js";

/** For each path below the top, its changes: pairs of a time and a value or a state's name. */
export function readWave(file) {
  const [changes, byCode, scopes] = [new Map(), new Map(), []];
  let timePs = 0;
  for (const line of read(file).split("\n")) {
    const words = line.split(" ");
    if (words[0] === "$scope") scopes.push(words[2]);
    else if (words[0] === "$upscope") scopes.pop();
    else if (words[0] === "$var") {
      if (!byCode.has(words[3])) byCode.set(words[3], []);
      changes.set([...scopes.slice(1), words[4]].join("."), byCode.get(words[3]));
    } else if (line.startsWith("#")) timePs = Number(line.slice(1));
    else if (/^[01]/.test(line)) byCode.get(line.slice(1)).push([timePs, BigInt(line[0])]);
    else if (line.startsWith("b")) byCode.get(words[1]).push([timePs, BigInt(`0${words[0]}`)]);
    else if (line.startsWith("s")) byCode.get(words[1]).push([timePs, words[0].slice(1)]);
  }
  return changes;
}

/** Every signal's value just after a time. */
export function valuesAt(wave, timePs) {
  const valueOf = (changes) => changes.findLast(([changePs]) => changePs <= timePs)?.[1];
  return new Map([...wave].map(([path, changes]) => [path, valueOf(changes)]));
}
