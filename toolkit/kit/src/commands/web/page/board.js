// A board with a part on each of the circuit's ports.

import { find, make } from "./dom.js";
import { signalAt } from "./values.js";

/** @import { Circuit } from "./circuit.js" */
/** @import { Controls } from "./controls.js" */
/** @import { Course } from "./course.js" */
/** @typedef {{values: bigint[], presses: Set<string>, seed: bigint}} BoardState */

/** The segments of each decimal digit, clockwise from the top and then the middle. */
const SEGMENTS = [
  "abcdef",
  "bc",
  "abdeg",
  "abcdg",
  "bcfg",
  "acdfg",
  "acdefg",
  "abc",
  "abcdefg",
  "abcdfg",
];

/** The lowest bit of each digit, from the left. */
const DIGIT_PLACES = [20n, 16n, 12n, 8n, 4n, 0n];
const MOST_KEYS_IN_A_LABEL = 3;

export class Board {
  /** Each brings one part up to date.
   * @type {((state: BoardState) => void)[]} */
  #painters = [];
  /** The outputs that it shows.
   * @type {Signal[]} */
  #signals = [];

  /**
   * @param {Description} description
   * @param {Controls} controls
   * @param {(bit: bigint) => void} flipSeed
   */
  constructor(description, controls, flipSeed) {
    for (const pin of description.pins) {
      const { name, width, kind } = pin;
      const own = controls.all.filter((control) => control.pin === name).reverse();
      const bits = Array.from({ length: width }, (_, index) => BigInt(width - 1 - index));
      if (["digits", "led", "sound"].includes(kind)) {
        const place = this.#signals.push(signalAt(description, name)) - 1;
        const digits = () => DIGIT_PLACES.map((low) => this.#digit(place, low));
        const parts = kind === "digits" ? digits() : bits.map((bit) => this.#led(name, place, bit));
        addGroup("outputs", pin, parts, []);
      } else if (kind === "button" || kind === "reset") {
        const parts = own.map((control) => this.#button(control, controls));
        addGroup("buttons", pin, parts, own);
      } else if (kind === "switch") {
        const parts = own.map((control) => {
          const isOn = (/** @type {BoardState} */ { presses }) => presses.has(control.name);
          return this.#switch(control.name, isOn, () => controls.press(control));
        });
        addGroup("switches", pin, parts, own);
      } else if (kind === "seed") {
        const parts = bits.map((bit) => {
          const isOn = (/** @type {BoardState} */ { seed }) => ((seed >> bit) & 1n) === 1n;
          return this.#switch(`seed[${bit}]`, isOn, () => flipSeed(bit));
        });
        addGroup("switches", pin, parts, []);
      }
    }
  }

  /**
   * @param {Circuit} circuit
   * @param {Course} course
   */
  show(circuit, course) {
    const [values, presses] = [circuit.read(this.#signals), course.at(circuit.frame)];
    this.#painters.forEach((paint) => paint({ values, presses, seed: course.seed }));
  }

  /**
   * @param {number} place
   * @param {bigint} low
   */
  #digit(place, low) {
    const segments = [..."abcdefg"].map((letter) => make("i", { className: letter }));
    const digit = make("span", { className: "digit", role: "img" }, ...segments);
    this.#painters.push(({ values }) => {
      const value = Number((values[place] >> low) & 15n);
      if (digit.ariaLabel === String(value)) return;
      digit.ariaLabel = String(value);
      const lit = SEGMENTS[value] ?? "";
      segments.forEach((it) => it.classList.toggle("on", lit.includes(it.classList[0])));
    });
    return digit;
  }

  /**
   * @param {string} name
   * @param {number} place
   * @param {bigint} bit
   */
  #led(name, place, bit) {
    const led = make("span", { className: "lamp", role: "img" });
    this.#painters.push(({ values }) => {
      const isOn = led.classList.toggle("on", ((values[place] >> bit) & 1n) === 1n);
      led.ariaLabel = `${name} is ${isOn ? "on" : "off"}`;
    });
    return led;
  }

  /**
   * @param {Control} control
   * @param {Controls} controls
   */
  #button(control, controls) {
    const button = make("button", { ariaLabel: control.name });
    controls.attach(button, control);
    button.addEventListener("keydown", ({ key, code, repeat }) => {
      if ((key === " " || key === "Enter") && !repeat) controls.press(control, code);
    });
    this.#painters.push(({ presses }) => button.classList.toggle("on", presses.has(control.name)));
    return button;
  }

  /**
   * @param {string} name
   * @param {(state: BoardState) => boolean} isOn
   * @param {() => void} flip
   */
  #switch(name, isOn, flip) {
    const slider = make("button", { role: "switch", ariaLabel: name, onclick: flip });
    this.#painters.push((state) => (slider.ariaChecked = String(isOn(state))));
    return slider;
  }
}

/** Puts a pin's parts on the board, over its name and the first key of each of its controls.
 * @param {string} row
 * @param {Pin} pin
 * @param {HTMLElement[]} parts
 * @param {Control[]} controls
 */
function addGroup(row, { name, kind, purpose }, parts, controls) {
  const keys = controls.flatMap((control) => control.keys.slice(0, 1));
  const label = make("span", { className: "label" }, name, " ");
  label.append(...keys.slice(-MOST_KEYS_IN_A_LABEL).map((key) => make("kbd", {}, key)));
  const group = make("div", { className: `group ${kind}`, title: purpose });
  group.append(make("div", {}, ...parts), label);
  find(row, HTMLElement).append(group);
}
