// The tree of blocks, the chosen one's source, the waveform and the back page.

import { BackPage } from "./back-page.js";
import { find, setText } from "./dom.js";
import { ListingView } from "./listing.js";
import { linePsOf } from "./moments.js";
import { Tree } from "./tree.js";
import { Waveform } from "./waveform.js";

/** @import { History } from "./history.js" */
/** @import { Transport } from "./transport.js" */
/** @typedef {"rust" | "verilog"} Language */

export class Inspector {
  element = find("inspector", HTMLElement);
  /** The one that was asked for. A block with no Rust shows its Verilog all the same.
   * @type {Language} */
  language = "rust";
  #line = find("line", HTMLInputElement);
  /** The listing is made only once it is to be seen. */
  #isListingStale = true;

  /**
   * @param {Transport} transport
   * @param {History} history
   */
  constructor(transport, history) {
    const { description } = transport.player;
    const { blocks, pages, times } = description;
    this.transport = transport;
    this.block = blocks[0];
    this.waveform = new Waveform(transport, history);
    this.tree = new Tree(find("tree", HTMLElement), description, (block) => {
      this.choose(block, this.language);
      if (!blocks.some(({ path }) => path.startsWith(`${block.path}.`))) this.#showPane("source");
    });
    this.listing = new ListingView(
      find("listing", HTMLElement),
      description,
      (signal) => this.waveform.toggle(signal),
      () => (transport.needsDrawing = true),
    );
    this.backPage = pages && new BackPage(pages, transport, history);
    for (const id of ["back-page", "to-back-page"]) find(id, HTMLElement).hidden = !pages;

    for (const language of /** @type {const} */ (["rust", "verilog"])) {
      find(language, HTMLElement).onclick = () => this.choose(this.block, language);
    }
    for (const tab of find("panes", HTMLElement).querySelectorAll("button")) {
      tab.onclick = () => this.#showPane(tab.value);
    }
    find("inspect", HTMLElement).onclick = ({ detail }) => {
      this.setOpen(!this.isOpen);
      // One who opens it with the mouse in the middle of a game keeps the keys.
      if (this.isOpen && (detail === 0 || !transport.isLive)) this.focus();
    };
    this.#line.max = String(Math.round(times.framePs / linePsOf(description)) - 1);
    this.#line.oninput = () => {
      const offsetPs = this.#line.valueAsNumber * linePsOf(description);
      transport.seek({ frame: transport.place.frame, offsetPs });
    };
    this.choose(this.block, this.language);
    this.#showPane("source");
  }

  get isOpen() {
    return !this.element.hidden;
  }

  /** @param {boolean} isOpen */
  setOpen(isOpen) {
    this.element.hidden = !isOpen;
    document.body.classList.toggle("inspecting", isOpen);
    find("inspect", HTMLElement).ariaExpanded = String(isOpen);
    if (!isOpen) find("screen", HTMLElement).focus({ preventScroll: true });
    this.transport.needsDrawing = true;
  }

  /** Takes the keys from the game. On a small screen, the tree may be out of sight. */
  focus() {
    this.element.focus({ preventScroll: true });
    this.tree.focus();
  }

  /**
   * @param {Block} block
   * @param {Language} language
   */
  choose(block, language) {
    this.block = block;
    this.language = language;
    this.tree.mark(block);
    setText(find("path", HTMLElement), block.path || block.module);
    find("rust", HTMLElement).hidden = block.rust.length === 0;
    for (const id of ["rust", "verilog"]) {
      find(id, HTMLElement).ariaPressed = String(id === this.#languageShown());
    }
    this.#isListingStale = true;
    this.transport.needsDrawing = true;
  }

  show() {
    if (!this.isOpen) return;
    const { player, place } = this.transport;
    if (this.#isListingStale) this.listing.open(this.block[this.#languageShown()]);
    this.#isListingStale = false;
    this.listing.show(player.now, this.waveform.chosen);
    this.waveform.show();
    this.backPage?.show();
    this.#line.valueAsNumber = Math.floor(place.offsetPs / linePsOf(player.description));
  }

  #languageShown() {
    return this.block.rust.length > 0 ? this.language : "verilog";
  }

  /** A small screen has room for one at a time.
   * @param {string} pane
   */
  #showPane(pane) {
    this.element.dataset.pane = pane;
    for (const tab of find("panes", HTMLElement).querySelectorAll("button")) {
      tab.ariaPressed = String(tab.value === pane);
    }
    this.transport.needsDrawing = true;
  }
}
