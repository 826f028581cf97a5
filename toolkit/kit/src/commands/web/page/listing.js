// A block's Rust or Verilog, with each value beside its name. The compiler has said which is which.

import { make, setText } from "./dom.js";
import { valueText } from "./values.js";

/** @import { Circuit } from "./circuit.js" */

/** A comment, a string, a number, or a word. */
const TOKENS = /(\/\/.*|\/\*[^]*?\*\/)|("(?:\\.|[^"\\\n])*"|\b\d[\w']*)|[A-Za-z_]\w*/g;
const KEYWORDS = new Set(
  `always as assign begin case const default else end endcase endmodule enum fn for if impl in input
   let localparam match module mut output parameter posedge pub reg signed struct type use wire`.split(
    /\s+/,
  ),
);
/** A name with more values than this shows them when it is asked to. */
const MOST_VALUES_UNFOLDED = 3;
/** How many lines to show above the first of the logic. */
const LINES_OF_CONTEXT = 2;

export class ListingView {
  /** @type {{signal: Signal, button: HTMLElement, value: HTMLElement}[]} */
  #shown = [];
  /** The line to scroll to, until the listing has been seen and so can be scrolled. */
  #firstLine = -1;

  /**
   * @param {HTMLElement} element
   * @param {Description} description
   * @param {(signal: Signal) => void} onChoose
   * @param {() => void} onUnfold
   */
  constructor(element, description, onChoose, onUnfold) {
    this.element = element;
    this.description = description;
    this.onChoose = onChoose;
    this.onUnfold = onUnfold;
  }

  /** @param {Listing[]} listings */
  open(listings) {
    this.#shown = [];
    this.element.replaceChildren();
    for (const { text: number, mentions } of listings) {
      const [text, file] = [this.description.texts[number], make("div", { className: "file" })];
      let done = 0;
      for (const [gap, length, values] of mentions) {
        colourInto(file, text.slice(done, done + gap));
        done += gap + length;
        file.append(this.#mention(text.slice(done - length, done), values));
      }
      colourInto(file, text.slice(done));
      this.element.append(file);
    }
    this.#firstLine = Math.max((listings[0]?.logicLine ?? 0) - 1 - LINES_OF_CONTEXT, 0);
  }

  /**
   * @param {Circuit} circuit
   * @param {Signal[]} chosen
   */
  show(circuit, chosen) {
    const { element } = this;
    if (this.#firstLine >= 0 && element.clientHeight > 0) {
      element.scrollTo(0, this.#firstLine * parseFloat(getComputedStyle(element).lineHeight));
      this.#firstLine = -1;
    }
    const values = circuit.read(this.#shown.map(({ signal }) => signal));
    this.#shown.forEach(({ signal, button, value }, at) => {
      setText(value, valueText(signal, values[at]));
      value.classList.toggle("zero", values[at] === 0n);
      button.classList.toggle("chosen", chosen.includes(signal));
    });
  }

  /**
   * @param {string} name
   * @param {Mention[2]} values
   */
  #mention(name, values) {
    const mention = make("span", { className: "mention" });
    const unfold = () => {
      const buttons = values.map(([label, signal]) => this.#button(label, signal, "part"));
      mention.replaceChildren(name, ...buttons);
    };
    if (values.length === 1 && values[0][0] === "") {
      mention.append(this.#button(name, values[0][1], "name"));
    } else if (values.length <= MOST_VALUES_UNFOLDED) {
      unfold();
    } else {
      const button = make("button", { className: "name folded", title: "Show its values" }, name);
      button.onclick = () => {
        unfold();
        this.element.focus({ preventScroll: true });
        this.onUnfold();
      };
      mention.append(button);
    }
    return mention;
  }

  /**
   * @param {string} text
   * @param {number} number The signal's.
   * @param {string} className
   */
  #button(text, number, className) {
    const signal = this.description.signals[number];
    const { path, width, comment } = signal;
    const value = make("span", { className: "value" });
    value.dataset.signal = path;
    const button = make("button", { className, onclick: () => this.onChoose(signal) }, text, value);
    button.title = `${path}, ${width} ${width === 1 ? "bit" : "bits"}\n${comment}`.trim();
    // The keyboard stops once at each signal.
    if (this.#shown.some((it) => it.signal === signal)) button.tabIndex = -1;
    this.#shown.push({ signal, button, value });
    return button;
  }
}

/**
 * @param {HTMLElement} element
 * @param {string} text It has no value in it.
 */
function colourInto(element, text) {
  let done = 0;
  for (const { 0: token, 1: comment, 2: literal, index } of text.matchAll(TOKENS)) {
    if (!comment && !literal && !KEYWORDS.has(token)) continue;
    const className = comment ? "comment" : literal ? "literal" : "keyword";
    element.append(text.slice(done, index), make("span", { className }, token));
    done = index + token.length;
  }
  element.append(text.slice(done));
}
