// Saves the game as a script, and loads one.

import { find, make } from "./dom.js";
import { textOf } from "./script-file.js";
import { courseOf, scriptOf } from "./script.js";
import { causeOf, notify, say } from "./status.js";

/** @import { Edits } from "./edits.js" */

/** How long a browser is given to start a download. */
const DOWNLOAD_MS = 60_000;

/** @param {Edits} edits */
export function wireFiles(edits) {
  const { player } = edits;
  const picker = find("picker", HTMLInputElement);
  find("save", HTMLElement).onclick = () => {
    const href = URL.createObjectURL(new Blob([scriptOf(player.course, player.description)]));
    make("a", { href, download: `${player.description.name}-recording.txt` }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
  };
  find("load", HTMLElement).onclick = () => picker.click();
  picker.onchange = async () => {
    const [file] = picker.files ?? [];
    if (!file) return;
    try {
      edits.start(courseOf(await textOf(file), player.description));
      notify(`Playing ${file.name}.`);
    } catch (error) {
      say(`${file.name}: ${causeOf(error)}`);
    }
    picker.value = "";
  };
}
