// A monitor that sees only the video pins, and places each pixel by the syncs.

const HSYNC = 1;
const VSYNC = 2;
const OPAQUE = 0xff << 24;

export class Monitor {
  /** @param {Raster} raster */
  constructor(raster) {
    this.raster = raster;
    this.picture = new ImageData(raster.width, raster.height);
    this.pixels = new Uint32Array(this.picture.data.buffer).fill(OPAQUE);
    this.beam = Monitor.unlocked();
  }

  /** All that it remembers, but for the picture. A row of -1 is outside that. */
  static unlocked() {
    const dot = { sums: [0, 0, 0], isFine: false };
    return {
      syncs: 0,
      colour: OPAQUE,
      changedAt: 0,
      vsyncAt: -1,
      row: -1,
      rowAt: 0,
      drawn: 0,
      dot,
    };
  }

  /** Takes a change of the pins: hsync, vsync, red, green, blue and de, from the lowest bit.
   * @param {number} clock
   * @param {number} pins
   */
  see(clock, pins) {
    const { beam, raster } = this;
    if (beam.row >= 0) {
      const clocks = Math.min(clock - beam.rowAt, raster.visibleClocks);
      const reached = Math.ceil((clocks * raster.width) / raster.visibleClocks);
      if (reached > beam.drawn) {
        const start = beam.row * raster.width;
        this.pixels.fill(beam.colour, start + beam.drawn, start + reached);
        beam.drawn = reached;
      }
      if (raster.width !== raster.visibleClocks) this.#mixFineDots(clock);
    }
    beam.changedAt = clock;
    const syncs = ~(pins ^ raster.syncLevels) & (HSYNC | VSYNC);
    // A pin that is active from the very first clock has not been seen to begin a pulse.
    const begun = clock === 0 ? 0 : syncs & ~beam.syncs;
    if (begun & VSYNC) beam.vsyncAt = clock;
    if (begun & HSYNC && beam.vsyncAt >= 0) {
      const row = Math.round((clock - beam.vsyncAt) / raster.lineClocks) - raster.linesToPicture;
      beam.row = row >= 0 && row < raster.height ? row : -1;
      beam.rowAt = clock + raster.clocksToPicture;
      beam.drawn = 0;
    }
    beam.syncs = syncs;
    beam.colour = this.#colourOf(pins >>> 2);
  }

  /** A pixel that holds a dot shorter than itself shows the mixture that an eye would see.
   * @param {number} clock
   */
  #mixFineDots(clock) {
    const [{ beam }, { width, visibleClocks: pixel }] = [this, this.raster];
    const along = (/** @type {number} */ at) =>
      Math.min(Math.max(at - beam.rowAt, 0), pixel) * width;
    const [start, end] = [along(beam.changedAt), along(clock)];
    const isFine = (clock - beam.changedAt + 1) * width <= pixel;
    const levels = [0, 8, 16].map((shift) => (beam.colour >> shift) & 0xff);
    const boundary = Math.ceil(start / pixel) * pixel;
    if (start < boundary && start < end) {
      const length = Math.min(end, boundary) - start;
      const sums = beam.dot.sums.map((sum, channel) => sum + levels[channel] * length);
      beam.dot = { sums, isFine: beam.dot.isFine || isFine };
      if (end >= boundary && beam.dot.isFine) {
        const [red, green, blue] = sums.map((sum) => Math.floor(sum / pixel));
        const place = beam.row * width + boundary / pixel - 1;
        this.pixels[place] = OPAQUE | red | (green << 8) | (blue << 16);
      }
    }
    if (end >= boundary) {
      const length = end % pixel;
      beam.dot = { sums: levels.map((level) => level * length), isFine: isFine && length > 0 };
    }
  }

  /** @param {number} pins */
  #colourOf(pins) {
    let colour = OPAQUE;
    for (let channel = 0; channel < 3; channel++) {
      const bits = this.raster.colourBits[channel];
      // A narrow colour repeats its bits, so that its brightest is 255.
      let level = (pins << (8 - bits)) & 0xff;
      for (let step = bits; step < 8; step *= 2) level |= level >> step;
      colour |= level << (8 * channel);
      pins >>>= bits;
    }
    return this.raster.hasDe && pins === 0 ? OPAQUE : colour;
  }
}
