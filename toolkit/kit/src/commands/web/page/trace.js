// Draws one row of the waveform.

import { pen } from "./dom.js";
import { valueText } from "./values.js";

/** A number that changes more often than once in this many pixels is drawn as a graph. */
const LEAST_BOX_PIXELS = 22;
const CURSOR_COLOUR = "#ffc86130";

/** @typedef {{first: number, count: number, cursor: number}} View In steps. */

/** A bit, or a number that seldom rests, is a graph. The rest are boxes with their values in them.
 * @param {HTMLCanvasElement} canvas
 * @param {View} view
 * @param {Signal} signal
 * @param {(bigint | undefined)[]} values From the view's first step. Some may not be known yet.
 */
export function drawTrace(canvas, view, signal, values) {
  const { context, width, height, x } = prepare(canvas, view);
  const [top, bottom] = [3.5, height - 3.5];
  const runs = runsOf(values);
  const numberOf = (/** @type {bigint} */ bits) =>
    Number(signal.isSigned ? BigInt.asIntN(signal.width, bits) : bits);
  const numbers = signal.width === 1 ? [0, 1] : runs.map(({ value }) => numberOf(value));
  const [least, most] = [Math.min(...numbers), Math.max(...numbers)];
  const isBusy = (runs.length - 1) * LEAST_BOX_PIXELS > Math.min(width, x(values.length));
  const isGraph = !signal.states && (signal.width === 1 || isBusy);
  context.beginPath();
  for (const { start, end, value } of runs) {
    const [left, right] = [x(start), x(end)];
    if (isGraph) {
      const y = bottom - ((numberOf(value) - least) / (most - least)) * (bottom - top);
      context.lineTo(left, y);
      context.lineTo(right, y);
    } else {
      context.roundRect(left, top, right - left, bottom - top, 3);
      const text = fitted(context, valueText(signal, value), right - left - 3, !!signal.states);
      context.fillText(text, (left + right) / 2, height / 2);
    }
  }
  context.stroke();
}

/** The steps' numbers, at as many of them as have room.
 * @param {HTMLCanvasElement} canvas
 * @param {View} view
 */
export function drawScale(canvas, view) {
  const { context, width, height, x } = prepare(canvas, view);
  const room = context.measureText(`${view.first + view.count}  `).width;
  const stride = [1, 2, 5, 10, 20, 50, 100].find((steps) => x(steps) >= room) ?? 200;
  for (let at = 0; at < view.count; at++) {
    const step = view.first + at;
    const half = context.measureText(String(step)).width / 2;
    const middle = Math.min(Math.max(x(at + 0.5), half), width - half);
    if (step % stride === 0) context.fillText(String(step), middle, height / 2);
  }
}

/** Clears a canvas to its cursor. `x` gives where a step starts, counting from the view's first.
 * @param {HTMLCanvasElement} canvas
 * @param {View} view
 */
function prepare(canvas, { first, count, cursor }) {
  const { clientWidth: width, clientHeight: height } = canvas;
  [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
  const [context, { color, fontFamily }] = [pen(canvas), getComputedStyle(canvas)];
  const x = (/** @type {number} */ at) => (at * width) / count;
  context.scale(devicePixelRatio, devicePixelRatio);
  context.fillStyle = CURSOR_COLOUR;
  context.fillRect(x(cursor - first), 0, Math.max(x(1), 2), height);
  Object.assign(context, { strokeStyle: color, fillStyle: color, font: `11px ${fontFamily}` });
  Object.assign(context, { textAlign: "center", textBaseline: "middle" });
  return { context, width, height, x };
}

/** @param {(bigint | undefined)[]} values */
function runsOf(values) {
  /** @type {{start: number, end: number, value: bigint}[]} */
  const runs = [];
  values.forEach((value, at) => {
    const last = runs.at(-1);
    if (last?.end === at && last.value === value) last.end += 1;
    else if (value !== undefined) runs.push({ start: at, end: at + 1, value });
  });
  return runs;
}

/** A state's name can be cut short. A number would then be another number.
 * @param {CanvasRenderingContext2D} context
 * @param {string} text
 * @param {number} room
 * @param {boolean} mayCut
 */
function fitted(context, text, room, mayCut) {
  const letters = Math.max(Math.floor(room / context.measureText("0").width), 0);
  return text.length <= letters || mayCut ? text.slice(0, letters) : "";
}
