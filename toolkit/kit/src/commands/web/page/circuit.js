// The circuit, with clocks, a power-up reset, buttons and perhaps a monitor on its pins.

/** @import { Monitor } from "./monitor.js" */
/** @typedef {(timePs: bigint, unused: bigint) => bigint} Entry */
/** @typedef {[timePs: number, level: number]} Level A change of a pin, timed from its frame's start. */
/**
 * @typedef {object} Snapshot
 * @property {BigUint64Array} cells
 * @property {Monitor["beam"] | undefined} beam
 * @property {Level[]} resets
 * @property {number} frame
 * @property {number} soundLevel
 */

export class Circuit {
  /** The frame being run, or the next to run, and how far into it the circuit is. */
  frame = 0;
  offsetPs = 0;
  soundLevel = 0;
  /** Those of the sound pin in this frame, if there is a monitor.
   * @type {Level[]} */
  soundChanges = [];
  /** Those of the reset that are still to come.
   * @type {Level[]} */
  #resets = [];
  #startPs = 0n;
  /** @type {Map<string, number>} */
  #inputCells = new Map();

  /**
   * @param {Description} description
   * @param {WebAssembly.Instance} instance
   * @param {Monitor} [monitor]
   */
  constructor(description, { exports }, monitor) {
    const { buffer } = /** @type {WebAssembly.Memory} */ (exports.memory);
    this.description = description;
    this.run = /** @type {Entry} */ (exports.run);
    this.observe = /** @type {Entry} */ (exports.observe);
    this.cells = new BigUint64Array(buffer);
    this.halves = new Uint32Array(buffer);
    this.monitor = monitor;
    for (const { name } of description.pins) {
      const signal = description.signals.find(({ path }) => path === name);
      if (signal) this.#inputCells.set(name, signal.cell);
    }
    this.switchedOff = this.snapshot();
  }

  /** Its state at the start of a frame. This is right only until it next runs.
   * @returns {Snapshot}
   */
  state() {
    const { frame, soundLevel } = this;
    const cells = this.cells.subarray(0, this.description.cells.stateCount);
    return { cells, beam: this.monitor?.beam, resets: this.#resets, frame, soundLevel };
  }

  /** The same, to keep.
   * @returns {Snapshot}
   */
  snapshot() {
    const state = this.state();
    const beam = state.beam && { ...state.beam };
    return { ...state, cells: state.cells.slice(), beam, resets: [...state.resets] };
  }

  /** The picture is right again once a whole frame has been run.
   * @param {Snapshot} snapshot
   */
  restore({ cells, beam, resets, frame, soundLevel }) {
    this.cells.set(cells);
    if (this.monitor && beam) this.monitor.beam = { ...beam };
    this.#resets = [...resets];
    this.soundLevel = soundLevel;
    this.#enter(frame);
  }

  /** Runs from power-up to the start of frame 0, with that frame's switches.
   * @param {Set<string>} presses
   * @param {bigint} seed
   */
  powerUp(presses, seed) {
    const { times } = this.description;
    this.restore(this.switchedOff);
    this.#set("seed", seed);
    this.#setControls(presses, ["switch"]);
    this.#set("reset", 1n);
    this.#runUntil(BigInt(times.releasePs));
    this.#set("reset", 0n);
    this.#runUntil(BigInt(times.originPs));
  }

  /** Puts these controls down for the frame at whose start it is.
   * @param {Set<string>} presses
   */
  begin(presses) {
    const { times, controls } = this.description;
    this.#setControls(presses, ["switch", "button"]);
    if (controls.some((control) => control.kind === "reset" && presses.has(control.name))) {
      this.#resets.push([times.resetPulsePs[0], 1], [times.resetPulsePs[1], 0]);
    }
    this.soundChanges = [[0, this.soundLevel]];
  }

  /** Runs the frame that has begun up to a time in it, which may be its end.
   * @param {number} offsetPs
   */
  runTo(offsetPs) {
    const { framePs } = this.description.times;
    for (; this.#resets.length > 0 && this.#resets[0][0] < offsetPs; this.#resets.shift()) {
      this.#runUntil(this.#startPs + BigInt(this.#resets[0][0]));
      this.#set("reset", BigInt(this.#resets[0][1]));
    }
    this.#runUntil(this.#startPs + BigInt(offsetPs));
    this.offsetPs = offsetPs;
    if (offsetPs === framePs) {
      this.#resets = this.#resets.map(([timePs, level]) => [timePs - framePs, level]);
      this.#enter(this.frame + 1);
    }
  }

  /** @param {Set<string>} presses */
  runFrame(presses) {
    this.begin(presses);
    this.runTo(this.description.times.framePs);
  }

  /** The values of some signals now.
   * @param {Signal[]} signals
   */
  read(signals) {
    this.observe(0n, 0n);
    return signals.map(({ cell }) => this.cells[cell]);
  }

  /** A view of a memory's words, which must have at most 32 bits.
   * @param {string} path
   */
  memory(path) {
    const found = this.description.memories.find((memory) => memory.path === path);
    if (!found) throw new Error(`there is no memory ${path}`);
    const Words = [Uint8Array, Uint16Array, Uint32Array][Math.log2(found.wordBytes)];
    return new Words(this.cells.buffer, 8 * found.cell, found.depth);
  }

  /** @param {number} frame */
  #enter(frame) {
    const { originPs, framePs } = this.description.times;
    this.frame = frame;
    this.offsetPs = 0;
    this.#startPs = BigInt(originPs) + BigInt(frame) * BigInt(framePs);
  }

  /** An input that the design lacks is passed over.
   * @param {string} pin
   * @param {bigint} value
   */
  #set(pin, value) {
    const cell = this.#inputCells.get(pin);
    if (cell !== undefined) this.cells[cell] = value;
  }

  /**
   * @param {Set<string>} presses
   * @param {string[]} kinds
   */
  #setControls(presses, kinds) {
    const values = new Map();
    for (const { name, pin, bit, kind } of this.description.controls) {
      const isDown = kinds.includes(kind) && presses.has(name);
      values.set(pin, (values.get(pin) ?? 0n) | (BigInt(isDown) << BigInt(bit)));
    }
    values.forEach((value, pin) => this.#set(pin, value));
  }

  /** @param {bigint} timePs */
  #runUntil(timePs) {
    const { logs, collision } = this.description.cells;
    for (let stoppedFor = 1; stoppedFor !== 0;) {
      for (const log of logs) this.halves[2 * log] = 0;
      stoppedFor = Number(this.run(timePs, 0n));
      if (stoppedFor & collision[0]) {
        const { path } = this.description.memories[this.halves[2 * collision[1]]];
        throw new Error(`in frame ${this.frame}, one word of ${path} is read while it is written`);
      }
      if (this.monitor) this.#readLogs(this.monitor);
    }
  }

  /** @param {Monitor} monitor */
  #readLogs(monitor) {
    const { cells, times } = this.description;
    const [[video, sound], { halves }] = [cells.logs, this];
    const end = 2 * video + 2 + 4 * halves[2 * video];
    for (let at = 2 * video + 2; at < end; at += 4) {
      monitor.see(halves[at] + halves[at + 1] * 2 ** 32, halves[at + 2]);
    }
    for (let entry = 0; times.soundClock && entry < halves[2 * sound]; entry++) {
      const { periodPs, firstPs } = times.soundClock;
      const edgePs = this.cells[sound + 1 + 2 * entry] * BigInt(periodPs) + BigInt(firstPs);
      this.soundLevel = Number(this.cells[sound + 2 + 2 * entry]);
      this.soundChanges.push([Number(edgePs - this.#startPs), this.soundLevel]);
    }
  }
}
