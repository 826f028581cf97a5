// What some signals were, or will be, at other moments. A third copy of the circuit finds out.

import { linePsOf } from "./moments.js";

/** @import { Circuit } from "./circuit.js" */
/** @import { Steps } from "./moments.js" */
/** @import { Player } from "./player.js" */
/** @typedef {{frame: number, startPs: number, endPs: number}} Span Its end may be in the next frame. */

const MOST_FRAMES_KEPT = 2048;
/** The most time to take, between two drawings, over frames that were not seen as they ran. */
const FILL_BUDGET_MS = 10;
const LOOKS_AT_THE_PAINTER_A_LINE = 8;

export class History {
  /** @type {Signal[]} */
  signals = [];
  /** Their values at the starts of some frames.
   * @type {Map<number, bigint[]>} */
  #frames = new Map();
  /** The scout is at the start of a frame of the player's course. */
  #isScoutOnCourse = false;

  /**
   * @param {Player} player
   * @param {Circuit} scout
   */
  constructor(player, scout) {
    this.player = player;
    this.scout = scout;
    player.onFrame = () => this.#note(player.now);
    player.onChange = (frame) => this.#forgetFrom(frame);
  }

  /** @param {Signal[]} signals */
  watch(signals) {
    this.signals = signals;
    this.#frames.clear();
  }

  /** Their values in each of these frames. If some are still missing, ask again.
   * @param {number} first
   * @param {number} last
   */
  ofFrames(first, last) {
    const { player, scout } = this;
    const deadlineMs = performance.now() + FILL_BUDGET_MS;
    for (let frame = first; frame <= last && performance.now() < deadlineMs; frame++) {
      if (this.#frames.has(frame)) continue;
      if (!this.#isScoutOnCourse || !player.isOnTheWay(scout, frame)) player.rewind(scout, frame);
      this.#isScoutOnCourse = true;
      while (scout.frame < frame && performance.now() < deadlineMs) {
        scout.runFrame(player.course.at(scout.frame));
      }
      this.#note(scout);
    }
    return Array.from({ length: last - first + 1 }, (_, at) => this.#frames.get(first + at));
  }

  /** Their values at each of these steps of the frame that is shown.
   * @param {Steps} steps
   * @param {number} first
   * @param {number} last
   */
  ofSteps(steps, first, last) {
    this.#sendScoutToFrameStart();
    const trace = [];
    for (let step = first; step <= last; step++) {
      if (step > 0) this.#runScoutTo(steps.timeOf(step));
      trace.push(this.scout.read(this.signals));
    }
    return trace;
  }

  /** The painting that begins in the frame that is shown, if one does.
   * @param {Signal} step The register of the painter's state.
   * @param {string[]} busySteps
   * @returns {Span | undefined}
   */
  painting(step, busySteps) {
    const { description, shown: frame } = this.player;
    const { framePs } = description.times;
    const stridePs = Math.ceil(linePsOf(description) / LOOKS_AT_THE_PAINTER_A_LINE);
    const isBusyAt = (/** @type {number} */ offsetPs) => {
      this.#runScoutTo(offsetPs);
      return busySteps.includes(step.states?.[String(this.scout.cells[step.cell])] ?? "");
    };
    this.#sendScoutToFrameStart();
    let atPs = stridePs;
    // It may still be at work on this frame's own picture.
    while (atPs < framePs && isBusyAt(atPs)) atPs += stridePs;
    while (atPs < framePs && !isBusyAt(atPs)) atPs += stridePs;
    if (atPs >= framePs) return;
    const startPs = atPs - stridePs;
    while (atPs < startPs + framePs && isBusyAt(atPs)) atPs += stridePs;
    return { frame, startPs, endPs: atPs };
  }

  #sendScoutToFrameStart() {
    this.scout.restore(this.player.frameStart());
    this.#isScoutOnCourse = false;
  }

  /** @param {number} offsetPs From the start of the frame that is shown. It may be in the next. */
  #runScoutTo(offsetPs) {
    const { player, scout } = this;
    const { framePs } = player.description.times;
    const leftPs = () => offsetPs - (scout.frame - player.shown) * framePs;
    while (leftPs() > scout.offsetPs) {
      if (scout.offsetPs === 0) scout.begin(player.course.at(scout.frame));
      scout.runTo(Math.min(leftPs(), framePs));
    }
  }

  /** @param {Circuit} circuit It is at the start of a frame. */
  #note(circuit) {
    if (this.signals.length === 0) return;
    this.#frames.delete(circuit.frame);
    this.#frames.set(circuit.frame, circuit.read(this.signals));
    const [oldest] = this.#frames.keys();
    if (this.#frames.size > MOST_FRAMES_KEPT) this.#frames.delete(oldest);
  }

  /** @param {number} frame */
  #forgetFrom(frame) {
    for (const later of this.#frames.keys()) if (later >= frame) this.#frames.delete(later);
    this.#isScoutOnCourse = false;
  }
}
