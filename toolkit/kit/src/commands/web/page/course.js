// A game: its seed, and which controls are down in which frames.

export const MOST_FRAMES = 10_000_000;

/** @typedef {{name: string, start: number, end: number}} Press It is up again in frame `end`. */

export class Course {
  /** How many frames it has. */
  length = 0;
  /** It came from a script, and nobody has played on from it. */
  isScript = false;
  /** For each control, its presses in order. That of a switch which is left on has no end.
   * @type {Map<string, Press[]>} */
  #presses = new Map();

  /** @param {bigint} seed */
  constructor(seed) {
    this.seed = seed;
  }

  copy() {
    const copy = Object.assign(new Course(this.seed), this);
    copy.#presses = structuredClone(this.#presses);
    return copy;
  }

  /** @param {number} frame */
  at(frame) {
    const down = new Set();
    for (const [name, presses] of this.#presses) {
      const last = presses.findLast(({ start }) => start <= frame);
      if (last && frame < last.end) down.add(name);
    }
    return /** @type {Set<string>} */ (down);
  }

  /** All of them, by their first frames and then by name. */
  presses() {
    const all = [...this.#presses.values()].flat();
    return all.sort((one, other) => one.start - other.start || (one.name < other.name ? -1 : 1));
  }

  /** Whether the other is the same game, though it may go on for longer.
   * @param {Course} other
   */
  isLike(other) {
    const [own, others] = [this, other].map((course) => JSON.stringify(course.presses()));
    return this.seed === other.seed && own === others;
  }

  /** It must start no earlier than the control's last press.
   * @param {Press} press
   */
  add(press) {
    const presses = this.#presses.get(press.name) ?? [];
    const last = presses.at(-1);
    if (last && press.start <= last.end) last.end = Math.max(last.end, press.end);
    else presses.push({ ...press });
    this.#presses.set(press.name, presses);
  }

  /** Leaves a switch on, or off, from a frame onwards.
   * @param {string} name
   * @param {number} frame
   * @param {boolean} isOn
   */
  setSwitch(name, frame, isOn) {
    const presses = this.#presses.get(name) ?? [];
    presses.length = presses.findLastIndex(({ start }) => start < frame) + 1;
    const last = presses.at(-1);
    if (last) last.end = Math.min(last.end, frame);
    if (isOn) this.add({ name, start: frame, end: Infinity });
  }

  /** Makes it a frame longer.
   * @param {Set<string>} buttons
   */
  record(buttons) {
    buttons.forEach((name) => this.add({ name, start: this.length, end: this.length + 1 }));
    this.length += 1;
    this.isScript = false;
  }

  /** Makes it this long. From then on the buttons are up, and the switches stay as in `lastFrame`.
   * @param {number} length
   * @param {Control[]} controls
   */
  endAt(length, controls, lastFrame = length) {
    const down = this.at(lastFrame);
    for (const { name, kind } of controls) {
      this.setSwitch(name, length, kind === "switch" && down.has(name));
    }
    this.length = length;
    this.isScript = false;
  }
}
