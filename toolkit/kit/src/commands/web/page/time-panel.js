// Pause, the timeline, the steps and Undo.

import { find, make, setText } from "./dom.js";
import { Steps, momentAfter, momentText, startOf } from "./moments.js";

/** @import { Edits } from "./edits.js" */
/** @import { Waveform } from "./waveform.js" */

export class TimePanel {
  #timeline = find("timeline", HTMLInputElement);
  /** @type {Map<Clock, HTMLElement>} */
  #clockButtons = new Map();

  /**
   * @param {Edits} edits
   * @param {Waveform} waveform Its clock is the one that was last stepped.
   */
  constructor(edits, waveform) {
    const { transport, player } = edits;
    const screen = find("screen", HTMLElement);
    this.edits = edits;
    this.waveform = waveform;
    find("pause", HTMLElement).onclick = ({ detail }) => {
      transport.playOrPause();
      if (detail > 0 && !transport.isPaused) screen.focus({ preventScroll: true });
    };
    find("previous", HTMLElement).onclick = () => {
      const { frame, offsetPs } = transport.place;
      transport.seek(startOf(offsetPs > 0 ? frame : frame - 1));
    };
    find("next", HTMLElement).onclick = () => transport.seek(startOf(transport.place.frame + 1));
    find("undo", HTMLElement).onclick = () => edits.undo();
    find("redo", HTMLElement).onclick = () => edits.redo();
    this.#timeline.oninput = () => transport.seek(startOf(this.#timeline.valueAsNumber));
    this.#timeline.onclick = () => {
      if (find("inspector", HTMLElement).hidden) screen.focus({ preventScroll: true });
    };
    for (const clock of player.description.clocks.toReversed()) {
      const button = make("button", {}, `+\u00a0${clock.name.replaceAll("_", " ")}`);
      button.title = `The next edge of ${clock.name} (C steps the marked clock)`;
      button.onclick = () => this.#step(clock);
      this.#clockButtons.set(clock, button);
      find("clocks", HTMLElement).append(button);
    }
  }

  /** What has been asked for, which shows at once. */
  showWishes() {
    const { transport, player, undos, redos } = this.edits;
    const { frame } = transport.place;
    setText(find("pause", HTMLElement), transport.isPaused ? "Play" : "Pause");
    this.#timeline.max = String(Math.max(player.course.length - 1, frame));
    this.#timeline.valueAsNumber = frame;
    find("undo", HTMLButtonElement).disabled = undos.length === 0;
    find("redo", HTMLButtonElement).disabled = redos.length === 0;
    for (const [clock, button] of this.#clockButtons) {
      button.ariaPressed = String(clock === this.waveform.clock);
    }
  }

  showMoment() {
    const { description, moment } = this.edits.player;
    setText(find("place", HTMLElement), momentText(description, moment));
  }

  /** @param {Clock} clock */
  #step(clock) {
    const { transport, player } = this.edits;
    const { frame, offsetPs } = transport.place;
    const edgePs = new Steps(player.description, clock, frame).after(offsetPs);
    this.waveform.clock = clock;
    transport.seek(momentAfter(player.description, frame, edgePs));
  }
}
