// What the page shows, as the end of an address: for links, and to bring a game back after a reload.

import { MOST_FRAMES } from "./course.js";
import { find } from "./dom.js";
import { courseOf, scriptOf } from "./script.js";
import { causeOf, notify, say } from "./status.js";
import { signalAt } from "./values.js";

/** @import { Course } from "./course.js" */
/** @import { Edits } from "./edits.js" */
/** @import { Inspector, Language } from "./inspector.js" */

const ADDRESS_KEYS = ["frame", "ps", "block", "language", "signal", "clock", "script"];
/** @type {Language[]} */
const LANGUAGES = ["rust", "verilog"];

export class Address {
  /**
   * @param {Edits} edits
   * @param {Inspector} inspector
   * @param {Course} ownCourse The one that the page was made with.
   */
  constructor(edits, inspector, ownCourse) {
    this.edits = edits;
    this.inspector = inspector;
    this.ownCourse = ownCourse;
    this.transport = edits.transport;
    this.description = edits.player.description;
    addEventListener("hashchange", () => this.#follow(location.hash.slice(1)));
    addEventListener("pagehide", () => this.#store());
    // A phone may end a hidden page with no warning.
    document.addEventListener("visibilitychange", () => this.#store());
    find("link", HTMLElement).onclick = () => this.#share();
  }

  /** Goes to where the page was before it was reloaded, or else to where its address says. */
  open() {
    if (this.#restore()) return notify("Your game is back. Play carries on.");
    this.#follow(location.hash.slice(1));
    const query = [...new URLSearchParams(location.search).keys()];
    if (query.some((key) => ADDRESS_KEYS.includes(key.toLowerCase()))) {
      say("This address is wrong: write `#` in place of its `?`, as in `#frame=300`.");
    }
  }

  /** What comes after the `#`. */
  text() {
    const { inspector, transport } = this;
    const [{ frame, offsetPs }, { course }] = [transport.place, transport.player];
    const parts = new URLSearchParams({ frame: String(frame) });
    if (offsetPs > 0) parts.set("ps", String(offsetPs));
    if (inspector.isOpen) {
      parts.set("block", inspector.block.path || inspector.block.module);
      if (inspector.language !== "rust") parts.set("language", inspector.language);
      for (const { path } of inspector.waveform.chosen) parts.append("signal", path);
      if (offsetPs > 0) parts.set("clock", inspector.waveform.clock.name);
    }
    if (!course.isLike(this.ownCourse)) parts.set("script", scriptOf(course, this.description));
    return parts.toString();
  }

  /** Says whether it could. If any part of it is wrong, none is followed.
   * @param {string} text
   */
  #follow(text) {
    const { edits, inspector, transport } = this;
    let asked;
    try {
      asked = readAddress(new URLSearchParams(text), this.description);
    } catch (error) {
      say(`This address is wrong: ${causeOf(error)}.`);
      return false;
    }
    const { course, moment, block, language, signals, clock } = asked;
    say("");
    if (course) edits.start(course);
    if (moment) transport.seek(moment);
    if (clock) inspector.waveform.clock = clock;
    if (signals.length > 0) inspector.waveform.choose(signals);
    if (block || language || signals.length > 0) {
      inspector.choose(block ?? inspector.block, language ?? "rust");
      inspector.setOpen(true);
      inspector.focus();
    }
    return true;
  }

  async #share() {
    history.replaceState(null, "", `#${this.text()}`);
    try {
      await navigator.clipboard.writeText(location.href);
      notify("The link to this moment is copied, and is in the address bar.");
    } catch {
      notify("The link to this moment is in the address bar.");
    }
  }

  /** A page that has been made again with another game or other settings starts afresh. */
  #storageKey() {
    return `${location.pathname}\n${scriptOf(this.ownCourse, this.description)}`;
  }

  #store() {
    const { course } = this.transport.player;
    const isButton = (/** @type {string} */ name) =>
      this.description.controls.some((it) => it.name === name && it.kind !== "switch");
    const isPlayed =
      !course.isLike(this.ownCourse) || course.presses().some((it) => isButton(it.name));
    try {
      sessionStorage.removeItem(this.#storageKey());
      if (isPlayed) sessionStorage.setItem(this.#storageKey(), this.text());
    } catch {
      // A browser may allow no storage. The game can still be saved as a file.
    }
  }

  /** Says whether there was a game to bring back. */
  #restore() {
    const stored = this.#stored();
    if (!stored) return false;
    // The circuit may have been edited since, and have lost a block or a signal.
    const game = stored.split("&").filter((part) => /^(frame|script)=/.test(part));
    return this.#follow(stored) || this.#follow(game.join("&"));
  }

  #stored() {
    const [visit] = performance.getEntriesByType("navigation");
    const isNewVisit = visit instanceof PerformanceNavigationTiming && visit.type === "navigate";
    try {
      return isNewVisit ? null : sessionStorage.getItem(this.#storageKey());
    } catch {
      return null;
    }
  }
}

/**
 * @param {URLSearchParams} parts
 * @param {Description} description
 */
function readAddress(parts, description) {
  const { blocks, clocks, times } = description;
  const stray = [...parts.keys()].find((key) => !ADDRESS_KEYS.includes(key));
  if (stray !== undefined) {
    throw new Error(`\`${stray.slice(0, 40)}\` means nothing here; use ${ADDRESS_KEYS.join(", ")}`);
  }
  /**
   * @template T
   * @param {string} key
   * @param {(word: string) => T | undefined} read
   * @param {string} remedy
   */
  const part = (key, read, remedy) => {
    const word = parts.get(key);
    const value = word === null ? undefined : read(word);
    if (word === null || value !== undefined) return value;
    throw new Error(`the ${key} cannot be \`${word.slice(0, 60)}\`; ${remedy}`);
  };
  const number = (/** @type {string} */ key, /** @type {number} */ limit) =>
    part(
      key,
      (word) => (/^\d+$/.test(word) && Number(word) < limit ? Number(word) : undefined),
      `make it a whole number from 0 to ${limit - 1}`,
    );
  const blockAt = (/** @type {string} */ word) =>
    blocks.find(({ path }) => path === word) ?? (word === blocks[0].module ? blocks[0] : undefined);
  const [frame, offsetPs] = [number("frame", MOST_FRAMES), number("ps", times.framePs)];
  const hasMoment = frame !== undefined || offsetPs !== undefined;
  const clockNames = clocks.map(({ name }) => name).join(" or ");
  const script = parts.get("script");
  return {
    moment: hasMoment ? { frame: frame ?? 0, offsetPs: offsetPs ?? 0 } : undefined,
    block: part("block", blockAt, "give a path from the inspector, with a dot between its names"),
    language: part(
      "language",
      (word) => LANGUAGES.find((it) => it === word),
      "use rust or verilog",
    ),
    clock: part("clock", (word) => clocks.find(({ name }) => name === word), `use ${clockNames}`),
    signals: parts.getAll("signal").map((path) => signalAt(description, path)),
    course: script === null ? undefined : courseOf(script, description),
  };
}
