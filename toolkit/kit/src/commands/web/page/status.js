// What the page has to say. It lies over the screen's edge, so that nothing moves to make room.

import { find, setText } from "./dom.js";

const NOTICE_MS = 6000;

let noticeTimer = 0;

/** It stays until the next thing is done.
 * @param {string} text
 */
export function say(text) {
  clearTimeout(noticeTimer);
  setText(find("message", HTMLElement), text);
}

/** The same for what needs no remedy, and so goes away by itself.
 * @param {string} text
 */
export function notify(text) {
  say(text);
  noticeTimer = setTimeout(() => say(""), NOTICE_MS);
}

/** How the circuit is getting on. This has a place of its own.
 * @param {string} text
 */
export function sayProgress(text) {
  setText(find("progress", HTMLElement), text);
}

/** @param {unknown} error */
export function causeOf(error) {
  return error instanceof Error ? error.message : String(error);
}
