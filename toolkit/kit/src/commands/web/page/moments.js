// Points in the circuit's time. A frame's own moment is its first pixel, as in `sim --watch`.

/** @typedef {{frame: number, offsetPs: number}} Moment */

/** @param {number} frame */
export function startOf(frame) {
  return { frame, offsetPs: 0 };
}

/** The moment this long after a frame's start, which may be in a later frame.
 * @param {Description} description
 * @param {number} frame
 * @param {number} offsetPs
 */
export function momentAfter({ times: { framePs } }, frame, offsetPs) {
  return { frame: frame + Math.floor(offsetPs / framePs), offsetPs: offsetPs % framePs };
}

/** @param {Description} description */
export function linePsOf(description) {
  return description.raster.lineClocks * description.times.pixelPs;
}

/** Such as `frame 15` or `frame 15, line 803, clock 12`.
 * @param {Description} description
 * @param {Moment} moment
 */
export function momentText(description, { frame, offsetPs }) {
  if (offsetPs === 0) return `frame ${frame}`;
  const { lineClocks } = description.raster;
  const clocks = Math.floor(offsetPs / description.times.pixelPs);
  return `frame ${frame}, line ${Math.floor(clocks / lineClocks)}, clock ${clocks % lineClocks}`;
}

/** One clock's steps through one frame. Step 0 is its start, and step 1 is just after an edge. */
export class Steps {
  /**
   * @param {Description} description
   * @param {Clock} clock
   * @param {number} frame
   */
  constructor({ times }, { timing: { periodPs, firstPs } }, frame) {
    const startPs = BigInt(times.originPs) + BigInt(frame) * BigInt(times.framePs);
    const sinceEdgePs = Number((startPs - BigInt(firstPs + 1 - periodPs)) % BigInt(periodPs));
    this.periodPs = periodPs;
    this.firstPs = periodPs - sinceEdgePs;
    this.last = this.at(times.framePs - 1);
  }

  /** The latest step by this time.
   * @param {number} offsetPs
   */
  at(offsetPs) {
    return Math.floor((offsetPs - this.firstPs) / this.periodPs) + 1;
  }

  /** @param {number} step */
  timeOf(step) {
    return step === 0 ? 0 : this.firstPs + (step - 1) * this.periodPs;
  }

  /** The time of the first step after this time. It may be past the frame's end.
   * @param {number} offsetPs
   */
  after(offsetPs) {
    return this.timeOf(this.at(offsetPs) + 1);
  }
}
