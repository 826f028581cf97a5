// The framebuffer that is not on the screen, and a slider through the painting of it.

import { find, pen } from "./dom.js";
import { momentAfter } from "./moments.js";
import { signalAt } from "./values.js";

/** @import { History, Span } from "./history.js" */
/** @import { Transport } from "./transport.js" */

/** Past the palette's end, an index's three bits are its red, green and blue. */
const TEST_COLOURS = [
  0x000000, 0xff0000, 0x00ff00, 0xffff00, 0x0000ff, 0xff00ff, 0x00ffff, 0xffffff,
];

export class BackPage {
  #canvas = find("back", HTMLCanvasElement);
  #slider = find("painting", HTMLInputElement);
  /** The painting that the slider is of.
   * @type {Span | undefined} */
  #span;

  /**
   * @param {Pages} pages
   * @param {Transport} transport
   * @param {History} history
   */
  constructor(pages, transport, history) {
    const { description } = transport.player;
    this.pages = pages;
    this.transport = transport;
    this.history = history;
    this.signals = [pages.lighting, pages.front].map((path) => signalAt(description, path));
    this.picture = new ImageData(pages.columns, pages.rows);
    [this.#canvas.width, this.#canvas.height] = [pages.columns, pages.rows];
    this.#slider.hidden = !pages.painter;
    this.#slider.oninput = () => this.#slide();
  }

  show() {
    const { pages, picture, transport } = this;
    const { now } = transport.player;
    const [lighting, front] = now.read(this.signals).map(Number);
    const row = now.memory(pages.palette).subarray(lighting << pages.colourBits);
    const palette = row.length > 0 ? row : TEST_COLOURS;
    const bytes = new DataView(picture.data.buffer);
    let at = 0;
    for (const bank of pages.banks[1 - front]) {
      for (const index of now.memory(bank).subarray(0, (bytes.byteLength - at) / 4)) {
        bytes.setUint32(at, (palette[index] << 8) | 0xff);
        at += 4;
      }
    }
    pen(this.#canvas).putImageData(picture, 0, 0);
    if (transport.isOnJourney) return;
    const part = transport.isPaused && now.offsetPs > 0 ? this.#partDone() : 0;
    this.#slider.valueAsNumber = Math.round(part * Number(this.#slider.max));
  }

  #slide() {
    const { transport } = this;
    const part = this.#slider.valueAsNumber / Number(this.#slider.max);
    const span = transport.isOnJourney ? this.#span : this.#spanOfMoment();
    if (!span) return;
    const offsetPs = Math.round(span.startPs + part * (span.endPs - span.startPs));
    transport.seek(momentAfter(transport.player.description, span.frame, offsetPs));
  }

  #partDone() {
    const span = this.#spanOfMoment();
    return span ? (this.#sinceStartOf(span.frame) - span.startPs) / (span.endPs - span.startPs) : 0;
  }

  /** The painting that begins in this frame, unless the slider's has run on into it. */
  #spanOfMoment() {
    const [{ painter }, { player }] = [this.pages, this.transport];
    const span = this.#span;
    const hasRunOn =
      span && span.frame < player.shown && this.#sinceStartOf(span.frame) <= span.endPs;
    if (painter && !hasRunOn) {
      const step = signalAt(player.description, painter.step);
      this.#span = this.history.painting(step, painter.busySteps);
    }
    return this.#span;
  }

  /** @param {number} frame */
  #sinceStartOf(frame) {
    const { moment, description } = this.transport.player;
    return (moment.frame - frame) * description.times.framePs + moment.offsetPs;
  }
}
