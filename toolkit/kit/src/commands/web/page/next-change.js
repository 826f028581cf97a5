// Steps to the next change of some signals, on whichever clock it comes.

import { Steps } from "./moments.js";

/** @import { Circuit } from "./circuit.js" */
/** @import { Player } from "./player.js" */

const STEPS_BETWEEN_YIELDS = 4096;

/** Gives the clock at whose edge one changed, or nothing if the course ended first. It is let run
 * one frame past its end. At each yield the player can be shown.
 * @param {Player} player
 * @param {Signal[]} signals
 * @returns {Generator<void, Clock | undefined>}
 */
export function* nextChange(player, signals) {
  const { description, now } = player;
  const sources = signals.map((signal) => description.sources[signal.sources]);
  if (sources.every(({ cells }) => cells?.length === 0)) return;
  const clocks = description.clocks.filter((_, at) => sources.some((it) => it.clocks.includes(at)));
  // An input belongs to no clock, so any will do to look at it by.
  if (clocks.length === 0) clocks.push(description.clocks[0]);
  const hasChanged = watcher(now, signals, sources);
  const lastFrame = Math.max(player.course.length - 1, player.shown + 1);
  for (;;) {
    const steps = clocks.map((clock) => new Steps(description, clock, player.shown));
    const edgesPs = steps.map((it) => it.after(now.offsetPs));
    for (let count = 1; ; count++) {
      let first = 0;
      for (let at = 1; at < edgesPs.length; at++) if (edgesPs[at] < edgesPs[first]) first = at;
      if (edgesPs[first] >= description.times.framePs) break;
      player.moveTo(edgesPs[first]);
      if (hasChanged()) return clocks[first];
      edgesPs[first] += steps[first].periodPs;
      if (count % STEPS_BETWEEN_YIELDS === 0) yield;
    }
    if (player.shown === lastFrame) return;
    player.runFrame();
    if (hasChanged()) return clocks[0];
  }
}

/** A function that says whether any of the signals differs from what it is now. To work out all of
 * the logic is slow, so that waits until a register that they are made from has changed.
 * @param {Circuit} circuit
 * @param {Signal[]} signals
 * @param {Sources[]} sources
 */
function watcher(circuit, signals, sources) {
  const { halves } = circuit;
  const before = circuit.read(signals);
  const areAllKnown = sources.every(({ cells }) => cells);
  const cells = new Set(sources.flatMap((it) => it.cells ?? []));
  const places = Uint32Array.from([...cells].flatMap((cell) => [2 * cell, 2 * cell + 1]));
  const seen = places.map((place) => halves[place]);
  return () => {
    let isQuiet = areAllKnown;
    for (let at = 0; at < places.length; at++) {
      isQuiet &&= seen[at] === halves[places[at]];
      seen[at] = halves[places[at]];
    }
    return !isQuiet && circuit.read(signals).some((value, at) => value !== before[at]);
  };
}
