// A course as a script, and back. `tests/web/scripts.json` holds this and `dino sim` to one meaning.

import { Course, MOST_FRAMES } from "./course.js";
import { checkSettings } from "./script-settings.js";

/** @import { Choices } from "./script-settings.js" */

const FRAMES_AFTER_SCRIPT = 120;
const MOST_NAMES = 4096;
const LARGEST_NUMBER = 2n ** 64n - 1n;

/**
 * @param {Course} course
 * @param {Description} description
 */
export function scriptOf(course, description) {
  const frames = Math.max(course.length, 1);
  const lines = [
    "version 1",
    `seed ${course.seed}`,
    `frames ${frames}`,
    ...setLinesOf(description),
  ];
  for (const { name, start, end } of course.presses()) {
    if (start < frames) lines.push(`${start} ${name} ${Math.min(end, frames) - start}`);
  }
  return `${lines.join("\n")}\n`;
}

/** Those that make this page's circuit.
 * @param {Description} description
 */
export function setLinesOf({ setLines }) {
  return setLines.map(([name, it]) => `set ${name} ${/^[\w.-]+$/.test(it) ? it : `"${it}"`}`);
}

/** Throws for the first bad line, with its number and a remedy.
 * @param {string} text
 * @param {Description} description
 */
export function courseOf(text, description) {
  const script = new ScriptText();
  for (const [index, line] of text.split(/\r\r\n|\r\n|\r|\n/).entries()) {
    onLine(index + 1, () => script.read(line, index + 1));
  }
  checkSettings(script.choices, description);
  return script.courseFor(description);
}

/** A script as it was written, before it is held to a design. */
class ScriptText {
  /** @type {bigint | undefined} */
  seed;
  /** @type {bigint | undefined} */
  frames;
  /** @type {Choices} */
  choices = new Map();
  /** Each with the word that stands for its button.
   * @type {{word: string, start: number, end: number}[]} */
  presses = [];
  /** What can be checked only against a design, in order, under a key that each is made once for.
   * @type {Map<string, {line: number, check: (description: Description) => void}>} */
  #checks = new Map();

  /**
   * @param {string} text
   * @param {number} line
   */
  read(text, line) {
    this.#lookForSpreadsheetError(text, line);
    const code = text.split("#")[0].toLowerCase();
    const words = code.split(/[\s,;="]+/).filter(Boolean);
    const [first, second, third] = words;
    const isHeader = (first === "sep" && !second) || (first === "frame" && second === "button");
    if (words.length === 0 || isHeader) return;

    if (first === "version" && words.length === 2) {
      const version = wholeNumber(second, "version", 0n, LARGEST_NUMBER);
      if (version !== 1n) throw new Error(`this is a version ${version} script; make a new page`);
    } else if (first === "seed" && words.length === 2) {
      const seed = wholeNumber(second, "seed", 0n, LARGEST_NUMBER);
      this.seed = agreeing(this.seed, seed, "seed");
      this.#checkLater("seed", line, ({ pins }) => {
        const bits = pins.find(({ kind }) => kind === "seed")?.width ?? 0;
        wholeNumber(String(seed), "seed", 0n, 2n ** BigInt(bits) - 1n);
      });
    } else if (first === "frames" && words.length === 2) {
      const frames = wholeNumber(second, "number of frames", 1n, BigInt(MOST_FRAMES));
      this.frames = agreeing(this.frames, frames, "frames");
    } else if (first === "set" && words.length > 2) {
      this.choices.set(second.replaceAll("-", "_"), { value: settingValue(text), line });
    } else if ([2, 3].includes(words.length) && !/^\p{Alphabetic}/u.test(first)) {
      const start = wholeNumber(first, "frame", 0n, BigInt(MOST_FRAMES));
      const held = wholeNumber(third ?? "1", "number of frames held", 1n, BigInt(MOST_FRAMES));
      this.presses.push({ word: second, start: Number(start), end: Number(start + held) });
      this.#checkLater(`button ${second}`, line, (description) => checkButton(second, description));
    } else {
      const remedy = "write a frame, a button and the frames held, such as `10 up 12`";
      throw new Error(`cannot read \`${excerpt(text)}\`; ${remedy}, or start a comment with #`);
    }
    if (this.choices.size + this.#checks.size > MOST_NAMES) {
      throw new Error("no design has this many settings and buttons; check their names");
    }
  }

  /** @param {Description} description */
  courseFor(description) {
    for (const { line, check } of this.#checks.values()) onLine(line, () => check(description));
    const { controls } = description;
    if (this.presses.length + this.choices.size === 0 && (this.seed ?? this.frames) === undefined) {
      const example = `10 ${controls[0]?.name ?? "up"} 12`;
      throw new Error(`it presses nothing; write one press a line, such as \`${example}\``);
    }
    const course = new Course(this.seed ?? 0n);
    let lastRelease = 0;
    for (const { word, start, end } of this.presses.sort((one, other) => one.start - other.start)) {
      course.add({ name: controlCalled(word, controls) ?? word, start, end });
      lastRelease = Math.max(lastRelease, end);
    }
    const length = Math.min(Number(this.frames ?? lastRelease + FRAMES_AFTER_SCRIPT), MOST_FRAMES);
    course.endAt(length, controls, length - 1);
    course.isScript = true;
    return course;
  }

  /**
   * @param {string} key
   * @param {number} line
   * @param {(description: Description) => void} check
   */
  #checkLater(key, line, check) {
    if (!this.#checks.has(key)) this.#checks.set(key, { line, check });
  }

  /** A cell such as `#DIV/0!` would otherwise pass for the start of a comment.
   * @param {string} text
   * @param {number} line
   */
  #lookForSpreadsheetError(text, line) {
    const start = text.indexOf("#");
    if (start < 0) return;
    const [before, rest] = [text.slice(0, start), text.slice(start)];
    const [cell, next] = rest.split(/[,;\t" ]/).filter(Boolean);
    const remedy = "correct it, or delete the row";
    const spoilt = () =>
      new Error(`a spreadsheet has left \`${excerpt(cell)}\` in this row; ${remedy}`);
    if (/[^" ]/.test(before)) {
      // After three cells, the row is whole and this is a comment.
      const isShort = before.split(/[,;\t ]/).filter((it) => /[^"]/.test(it)).length < 3;
      if (isSpreadsheetError(cell) && isShort && /[,;\t]"*$/.test(before)) throw spoilt();
      return;
    }
    // A column that is too narrow shows as ####. Either way, a button follows.
    const isOverflow = /^#{3,}$/.test(cell) && !rest.includes(" ");
    if (!next || !(isSpreadsheetError(cell) || isOverflow)) return;
    if (isSpreadsheetError(next)) throw spoilt();
    this.#checkLater(`spoilt ${next}`, line, ({ controls }) => {
      if (controlCalled(next, controls)) throw spoilt();
    });
  }
}

/** Gives any error of `read` the line's number.
 * @param {number} line
 * @param {() => void} read
 */
function onLine(line, read) {
  try {
    read();
  } catch (cause) {
    throw new Error(`line ${line}: ${/** @type {Error} */ (cause).message}`, { cause });
  }
}

/** They are translated, so most are known by their shape.
 * @param {string} cell
 */
function isSpreadsheetError(cell) {
  return /^#(N\/[ADB]|NV|\P{Lowercase}{3,}[!?])$/u.test(cell);
}

/** What follows `set` and its name: up to a comment, or anything at all between quotes.
 * @param {string} text
 */
function settingValue(text) {
  let rest = text.replace(/^([\s,;="]*[^\s,;="]+){2}/, "");
  if (text.trimStart().startsWith('"')) rest = rest.replace(/^"/, "");
  rest = rest.replace(/^[\s,;=]+/, "");
  const quoted = /^"(.*?)"[\s,;=]*(#|$)/.exec(rest) ?? /^"(.*)"/.exec(rest);
  return quoted?.[1] ?? /^.*[^\s,;="]/.exec(rest.split("#")[0])?.[0] ?? "";
}

/**
 * @param {string} word
 * @param {Control[]} controls
 */
function controlCalled(word, controls) {
  const bare = (/** @type {string} */ name) => name.toLowerCase().replace(/[-_[\]]/g, "");
  const exact = controls.find(({ name }) => name.toLowerCase() === word.toLowerCase());
  return (exact ?? controls.find(({ name }) => bare(name) === bare(word)))?.name;
}

/**
 * @param {string} word
 * @param {Description} description
 */
function checkButton(word, { name, controls }) {
  if (controlCalled(word, controls)) return;
  const names = controls.map((control) => control.name).join(", ");
  const remedy = names ? `use one of ${names}` : `${name} has none`;
  throw new Error(`there is no button \`${excerpt(word)}\`; ${remedy}`);
}

/** A spreadsheet may write 10 as 10.0.
 * @param {string} word
 * @param {string} what
 * @param {bigint} least
 * @param {bigint} most
 */
function wholeNumber(word, what, least, most) {
  const number = BigInt(/^\+?0*(\d{1,20})(\.00?)?$/.exec(word)?.[1] ?? -1);
  if (number >= least && number <= most) return number;
  const remedy = `make it a whole number from ${least} to ${most}`;
  throw new Error(`the ${what} cannot be \`${excerpt(word)}\`; ${remedy}`);
}

/**
 * @param {bigint | undefined} earlier
 * @param {bigint} number
 * @param {string} name
 */
function agreeing(earlier, number, name) {
  if ((earlier ?? number) === number) return number;
  throw new Error(`an earlier \`${name}\` line says otherwise; keep only one`);
}

/** @param {string} text */
function excerpt(text) {
  const start = text.trim().slice(0, 40);
  return start.replace(/\p{Cc}/gu, " ");
}
