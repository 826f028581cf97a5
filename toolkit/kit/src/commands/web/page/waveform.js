// A row for each chosen signal. Its cursor is the page's moment, so to move one is to move the other.

import { find, make, setText } from "./dom.js";
import { Steps, startOf } from "./moments.js";
import { nextChange } from "./next-change.js";
import { notify } from "./status.js";
import { drawScale, drawTrace } from "./trace.js";
import { valueText } from "./values.js";

/** @import { History } from "./history.js" */
/** @import { Transport } from "./transport.js" */
/** @typedef {{element: HTMLElement, name: HTMLElement, canvas: HTMLCanvasElement, value: HTMLElement}} Row */

const FEWEST_STEPS = 3;
const MOST_STEPS = 768;
/** The part of the view that is put after the cursor, when that has left it. */
const PART_AHEAD = 1 / 3;

export class Waveform {
  #traces = find("traces", HTMLElement);
  #scale = find("scale", HTMLCanvasElement);
  /** @type {Map<Signal, Row>} */
  #rows = new Map();
  /** A step is a frame at the start of one, and inside one it is an edge of the clock. */
  #frameView = { first: 0, count: 96, cursor: 0 };
  #clockView = { first: 0, count: 8, cursor: 0 };

  /**
   * @param {Transport} transport
   * @param {History} history
   */
  constructor(transport, history) {
    this.transport = transport;
    this.history = history;
    this.player = transport.player;
    const { clocks } = this.player.description;
    /** The clock whose edges are its steps. */
    this.clock = clocks[clocks.length - 1];
    find("zoom-in", HTMLElement).onclick = () => this.#zoom(1 / 2);
    find("zoom-out", HTMLElement).onclick = () => this.#zoom(2);
    find("to-change", HTMLElement).onclick = () => {
      transport.search(this.#toNextChange(), "Looking for a change");
    };
    this.#traces.onclick = (event) => this.#pointAt(event);
    this.#traces.onpointermove = (event) => {
      if (event.buttons === 1 && event.pointerType === "mouse") this.#pointAt(event);
    };
    this.#traces.onkeydown = ({ key }) => {
      if (key === "ArrowLeft") this.#goTo(this.#stepOfPlace() - 1);
      if (key === "ArrowRight") this.#goTo(this.#stepOfPlace() + 1);
    };
  }

  get chosen() {
    return [...this.#rows.keys()];
  }

  /** @param {Signal} signal */
  toggle(signal) {
    const { chosen } = this;
    this.choose(
      chosen.includes(signal) ? chosen.filter((it) => it !== signal) : [...chosen, signal],
    );
    // The panel would else hide a row that has just been asked for.
    if (!chosen.includes(signal)) this.#traces.scrollTop = this.#traces.scrollHeight;
  }

  /** @param {Signal[]} signals */
  choose(signals) {
    this.#rows.forEach(({ element }) => element.remove());
    this.#rows = new Map(signals.map((signal) => [signal, this.#row(signal)]));
    for (const [signal, { element, name }] of this.#rows) {
      name.append(make("bdi", {}, shortName(signal, signals)));
      this.#traces.append(element);
    }
    this.history.watch(this.chosen);
    this.transport.needsDrawing = true;
  }

  show() {
    const { player, history, chosen } = this;
    const steps = this.#steps();
    const unit = steps ? `a step is an edge of ${this.clock.name}` : "a step is a frame";
    setText(find("unit", HTMLElement), chosen.length > 0 ? unit : "click a name in the source");
    for (const id of ["zoom-in", "zoom-out", "to-change"]) {
      find(id, HTMLButtonElement).disabled = chosen.length === 0;
    }
    this.#traces.hidden = chosen.length === 0;
    if (chosen.length === 0) return;

    const view = this.#view();
    const lastStep = steps?.last ?? player.course.length - 1;
    view.cursor = steps?.at(player.now.offsetPs) ?? player.shown;
    if (view.cursor < view.first || view.cursor >= view.first + view.count) {
      const ahead = this.transport.isPaused ? Math.floor(view.count * PART_AHEAD) : 0;
      view.first = Math.max(Math.min(view.cursor + ahead, lastStep) - view.count + 1, 0);
    }
    const [first, last] = [view.first, Math.min(view.first + view.count - 1, lastStep)];
    const trace = steps ? history.ofSteps(steps, first, last) : history.ofFrames(first, last);
    // The other clock may have had an edge since this one's last.
    const present = player.now.read(chosen);
    trace[view.cursor - first] = present;
    if (trace.includes(undefined)) this.transport.needsDrawing = true;

    drawScale(this.#scale, view);
    [...this.#rows].forEach(([signal, { canvas, value }], at) => {
      const values = trace.map((sample) => sample?.[at]);
      drawTrace(canvas, view, signal, values);
      setText(value, valueText(signal, present[at]));
    });
  }

  /** Those of the clock, if the moment is inside a frame. */
  #steps() {
    const { frame, offsetPs } = this.player.moment;
    return offsetPs > 0 ? new Steps(this.player.description, this.clock, frame) : undefined;
  }

  #view() {
    return this.#steps() ? this.#clockView : this.#frameView;
  }

  #stepOfPlace() {
    const { frame, offsetPs } = this.transport.place;
    return this.#steps()?.at(offsetPs) ?? frame;
  }

  /** @param {number} step */
  #goTo(step) {
    const [{ player, transport }, steps] = [this, this.#steps()];
    if (steps) {
      const offsetPs = steps.timeOf(Math.min(Math.max(step, 1), steps.last));
      transport.seek({ frame: player.shown, offsetPs });
    } else {
      transport.seek(startOf(Math.min(step, player.course.length - 1)));
    }
  }

  /** @param {MouseEvent} event */
  #pointAt({ target, offsetX }) {
    if (!(target instanceof HTMLCanvasElement)) return;
    const { first, count } = this.#view();
    this.#goTo(first + Math.min(Math.floor((offsetX / target.clientWidth) * count), count - 1));
  }

  /** The cursor stays where it is on the screen.
   * @param {number} factor
   */
  #zoom(factor) {
    const view = this.#view();
    const count = view.count * factor;
    if (count < FEWEST_STEPS || count > MOST_STEPS) return;
    const before = Math.floor(((view.cursor - view.first + 0.5) * count) / view.count);
    view.first = Math.max(view.cursor - before, 0);
    view.count = count;
    this.transport.needsDrawing = true;
  }

  *#toNextChange() {
    const from = this.player.moment;
    const clock = yield* nextChange(this.player, this.chosen);
    if (clock) {
      this.clock = clock;
    } else {
      notify(`None of these changes up to the end of frame ${this.player.shown}.`);
      yield* this.player.seek(from);
    }
  }

  /**
   * @param {Signal} signal
   * @returns {Row}
   */
  #row(signal) {
    const name = make("button", { title: `Remove ${signal.path}` });
    name.onclick = () => {
      this.toggle(signal);
      find("inspector", HTMLElement).focus({ preventScroll: true });
    };
    const [canvas, value] = [make("canvas", {}), make("output", { ariaLive: "off" })];
    value.dataset.signal = signal.path;
    return {
      element: make("div", { className: "trace" }, name, canvas, value),
      name,
      canvas,
      value,
    };
  }
}

/** The last two parts of its path, or as many more as tell it from the others.
 * @param {Signal} signal
 * @param {Signal[]} all
 */
function shortName(signal, all) {
  const parts = signal.path.split(".");
  for (let count = 2; count < parts.length; count++) {
    const name = parts.slice(-count).join(".");
    if (!all.some((it) => it !== signal && `.${it.path}`.endsWith(`.${name}`))) return name;
  }
  return signal.path;
}
