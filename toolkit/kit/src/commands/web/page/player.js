// Moves the circuit along its course, forwards and back, in bounded memory.
//
// A frame's picture is whole only at its end, but its values are those of its start. So there are
// two copies of the circuit: `ahead` draws the picture, and `now` stays behind to be looked at.

import { Course } from "./course.js";

/** @import { Circuit, Snapshot } from "./circuit.js" */
/** @import { Moment } from "./moments.js" */

const FIRST_SPACING_FRAMES = 20;
const MOST_SNAPSHOT_BYTES = 64 << 20;

export class Player {
  course = new Course(0n);
  /** The frame whose picture is on the monitor, and in which `now` is. It is -1 if there is none. */
  shown = -1;
  /** Gives the buttons for a frame that the course lacks. */
  readButtons = () => /** @type {Set<string>} */ (new Set());
  /** Called with `now` at the start of each frame that is run. */
  onFrame = () => {};
  /** Called when what happens from a frame on has changed.
   * @type {(frame: number) => void} */
  onChange = () => {};
  /** Snapshots at the starts of some frames. When they fill their room, every other one goes.
   * @type {Map<number, Snapshot>} */
  #snapshots = new Map();
  #spacingFrames = FIRST_SPACING_FRAMES;
  /** The start of the frame that is shown, once `now` has left it.
   * @type {Snapshot | null} */
  #frameStart = null;

  /**
   * @param {Circuit} ahead It has the monitor.
   * @param {Circuit} now
   */
  constructor(ahead, now) {
    this.ahead = ahead;
    this.now = now;
    this.description = now.description;
  }

  /** @returns {Moment} */
  get moment() {
    return { frame: this.now.frame, offsetPs: this.now.offsetPs };
  }

  /** Takes a course that is the same as the last up to the start of `frame`.
   * @param {Course} course
   * @param {number} frame
   */
  follow(course, frame) {
    this.course = course;
    for (const later of this.#snapshots.keys()) {
      if (later > frame) this.#snapshots.delete(later);
    }
    if (frame === 0) this.#spacingFrames = FIRST_SPACING_FRAMES;
    if (frame === 0 || frame < this.ahead.frame) {
      this.rewind(this.ahead, frame);
      this.shown = -1;
    }
    this.onChange(frame);
  }

  /** Shows the next frame. */
  runFrame() {
    const { ahead, now, course } = this;
    this.#remember();
    if (ahead.frame === course.length) course.record(this.readButtons());
    now.restore(ahead.state());
    this.#frameStart = null;
    this.shown = now.frame;
    this.onFrame();
    ahead.runFrame(course.at(ahead.frame));
  }

  /** Goes to a moment, and yields after each frame on the way.
   * @param {Moment} moment
   */
  *seek({ frame, offsetPs }) {
    if (frame !== this.shown) {
      if (!this.isOnTheWay(this.ahead, frame)) this.rewind(this.ahead, frame);
      for (this.runFrame(); this.shown < frame; this.runFrame()) yield;
    }
    this.moveTo(offsetPs);
  }

  /** Moves `now` to any time in the frame that is shown.
   * @param {number} offsetPs
   */
  moveTo(offsetPs) {
    const { now } = this;
    if (offsetPs < now.offsetPs) now.restore(this.frameStart());
    if (offsetPs === now.offsetPs) return;
    if (now.offsetPs === 0) {
      this.frameStart();
      now.begin(this.course.at(now.frame));
    }
    now.runTo(offsetPs);
  }

  frameStart() {
    return (this.#frameStart ??= this.now.snapshot());
  }

  /** Whether a circuit on the course would reach `frame` no sooner for being rewound.
   * @param {Circuit} circuit
   * @param {number} frame
   */
  isOnTheWay(circuit, frame) {
    return circuit.frame <= frame && circuit.frame >= this.#lastSnapshotBy(frame);
  }

  /** Puts a circuit at the start of `frame`, or as soon before it as can be done at once.
   * @param {Circuit} circuit
   * @param {number} frame
   */
  rewind(circuit, frame) {
    const snapshot = this.#snapshots.get(this.#lastSnapshotBy(frame));
    if (snapshot) circuit.restore(snapshot);
    else circuit.powerUp(this.course.at(0), this.course.seed);
  }

  /** @param {number} frame */
  #lastSnapshotBy(frame) {
    return Math.max(0, ...[...this.#snapshots.keys()].filter((it) => it <= frame));
  }

  #remember() {
    const { frame } = this.ahead;
    if (frame === 0 || frame % this.#spacingFrames !== 0 || this.#snapshots.has(frame)) return;
    this.#snapshots.set(frame, this.ahead.snapshot());
    if (this.#snapshots.size * 8 * this.description.cells.stateCount > MOST_SNAPSHOT_BYTES) {
      this.#spacingFrames *= 2;
      for (const kept of this.#snapshots.keys()) {
        if (kept % this.#spacingFrames !== 0) this.#snapshots.delete(kept);
      }
    }
  }
}
