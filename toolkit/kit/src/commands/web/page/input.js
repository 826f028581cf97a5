// Sends keys, touches of the screen and gamepads to the game, or to the page's own buttons.

import { find } from "./dom.js";
import { startOf } from "./moments.js";
import { say } from "./status.js";

/** @import { Controls } from "./controls.js" */
/** @import { Transport } from "./transport.js" */

/** The page's button for each key that the design does not take. */
const SHORTCUTS = new Map([
  ["P", "#pause"],
  ["B", "#previous"],
  ["N", "#next"],
  ["C", '#clocks [aria-pressed="true"]'],
  ["I", "#inspect"],
  ["U", "#undo"],
]);
const BACKSPACE_FRAMES = 60;
/** A button, a slider or a list has its own use for these. */
const WIDGET_KEYS = ["Space", "Enter", "Up", "Down", "Left", "Right"];
const PAD_START = 9;
/** The buttons of a standard gamepad that stand for these keys. */
const PAD_BUTTONS = new Map([
  ["Space", 0],
  ["Enter", PAD_START],
  ["Up", 12],
  ["Down", 13],
  ["Left", 14],
  ["Right", 15],
]);

export class Input {
  screen = find("screen", HTMLCanvasElement);
  /** The numbers of the gamepads' buttons that are down.
   * @type {Set<number>} */
  #padButtons = new Set();
  /** The player has pressed a button since the last pause or replay. */
  #isPlaying = false;

  /**
   * @param {Controls} controls
   * @param {Transport} transport
   */
  constructor(controls, transport) {
    this.controls = controls;
    this.transport = transport;
    addEventListener("keydown", (event) => this.#onKey(event));
    addEventListener("keyup", (event) => controls.release(event.code));
    addEventListener("blur", () => controls.releaseAll());
    addEventListener("pointerdown", () => say(""), { capture: true });
    // The mouse leaves the keys where they were: with the game, or with the inspector.
    find("main", HTMLElement).addEventListener("mousedown", (event) => {
      if (event.target instanceof HTMLButtonElement) event.preventDefault();
    });
    if (controls.buttons.length > 0) this.#wireScreen(controls.buttons[0]);
    if (transport.player.description.times.soundClock) {
      addEventListener("keydown", () => transport.speaker.wake());
      addEventListener("pointerup", () => transport.speaker.wake());
    }
    this.screen.focus({ preventScroll: true });
  }

  /** Called before each drawing. */
  poll() {
    const { player, isLive } = this.transport;
    const down = player.course.at(player.shown);
    const isPressed = this.controls.buttons.some(({ name }) => down.has(name));
    this.#isPlaying = isLive && (this.#isPlaying || isPressed);
    this.screen.classList.toggle("playing", this.#isPlaying);
    this.#pollGamepads();
  }

  /** In play, a finger counts as it lands. At other times it may be starting a swipe.
   * @param {Control} button
   */
  #wireScreen(button) {
    let isWaitingForTap = false;
    this.controls.attach(this.screen, button, ({ pointerType }) => {
      isWaitingForTap = pointerType === "touch" && !this.#isPlaying;
      return !isWaitingForTap;
    });
    this.screen.addEventListener("click", () => {
      if (isWaitingForTap) this.controls.press(button);
    });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { controls, transport } = this;
    const key = keyName(event);
    if (key === null) return;
    const isLooking = event.target instanceof Element && event.target.closest("#inspector");
    const control = isLooking ? undefined : controls.all.find(({ keys }) => keys.includes(key));
    const shortcut = SHORTCUTS.get(key);
    if (!control && !shortcut && key !== "Backspace" && key !== "Escape") return;
    event.preventDefault();
    if (control && event.repeat) return;
    say("");
    if (control) {
      controls.press(control, event.code);
    } else if (shortcut) {
      /** @type {HTMLElement | null} */ (document.querySelector(shortcut))?.click();
    } else if (key === "Backspace") {
      transport.seek(startOf(transport.place.frame - BACKSPACE_FRAMES));
    } else {
      transport.stopLongJourney();
      this.screen.focus({ preventScroll: true });
    }
  }

  /** A button that has none of the usual keys takes the pad's button of its own number. */
  #pollGamepads() {
    const [before, down] = [this.#padButtons, gamepadButtons()];
    this.#padButtons = down;
    for (const number of before) {
      if (!down.has(number)) this.controls.release(`pad ${number}`);
    }
    for (const number of down) {
      if (before.has(number)) continue;
      const control = this.controls.buttons.find(({ keys }, index) => {
        const usual = keys.flatMap((key) => PAD_BUTTONS.get(key) ?? []);
        return usual.length > 0 ? usual.includes(number) : index === number;
      });
      if (control) this.controls.press(control, `pad ${number}`);
      else if (number === PAD_START) this.transport.playOrPause();
    }
  }
}

function gamepadButtons() {
  /** @type {Set<number>} */
  const down = new Set();
  try {
    for (const pad of navigator.getGamepads()) {
      pad?.buttons.forEach(({ pressed }, number) => pressed && down.add(number));
    }
  } catch {
    // A host may forbid gamepads, and then there are none.
  }
  return down;
}

/** A key as a design names it, or null if the browser or the focused element should have it.
 * @param {KeyboardEvent} event
 */
function keyName({ key, target, ctrlKey, altKey, metaKey }) {
  const name = key
    .replace(/^Arrow/, "")
    .replace(/^ $/, "Space")
    .replace("Control", "Ctrl");
  const isOnWidget = target instanceof Element && target.matches("button, input");
  const isBrowsers = (ctrlKey && name !== "Ctrl") || altKey || metaKey || name === "Tab";
  if (isBrowsers || (isOnWidget && WIDGET_KEYS.includes(name))) return null;
  return name.length === 1 ? name.toUpperCase() : name;
}
