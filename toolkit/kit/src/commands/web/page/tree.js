// The blocks as a tree. The keyboard stops at it once, and the arrows move within it.

import { make } from "./dom.js";

/** @typedef {{block: Block, button: HTMLButtonElement, list: HTMLElement, parent?: Entry}} Entry */

export class Tree {
  /** Parents first.
   * @type {Entry[]} */
  #entries = [];

  /**
   * @param {HTMLElement} element
   * @param {Description} description
   * @param {(block: Block) => void} onChoose
   */
  constructor(element, { blocks, name }, onChoose) {
    for (const block of blocks) {
      const parent = this.#entries.findLast((it) => isWithin(block, it.block));
      const ownName = block.path.slice(parent?.block.path.length).replace(/^\./, "") || name;
      const button = make("button", { title: block.module, tabIndex: -1 }, ownName);
      const entry = { block, button, list: make("ul", {}), parent };
      button.onclick = () => {
        const isOpen = button.ariaExpanded === "true";
        onChoose(block);
        setOpen(entry, !isOpen);
      };
      button.onkeydown = (event) => this.#onKey(entry, event);
      (parent?.list ?? element).append(make("li", {}, button, entry.list));
      if (parent) setOpen(parent, false);
      this.#entries.push(entry);
    }
  }

  /** Marks a block as the chosen one, and opens the way to it.
   * @param {Block} chosen
   */
  mark(chosen) {
    for (const entry of this.#entries) {
      const { block, button } = entry;
      button.ariaCurrent = String(block === chosen);
      button.tabIndex = block === chosen ? 0 : -1;
      if (isWithin(chosen, block)) setOpen(entry, true);
    }
  }

  focus() {
    this.#entries.find(({ button }) => button.tabIndex === 0)?.button.focus();
  }

  /**
   * @param {Entry} entry
   * @param {KeyboardEvent} event
   */
  #onKey(entry, event) {
    const visible = this.#entries.filter(({ button }) => button.offsetParent);
    const at = visible.indexOf(entry);
    if (event.key === "ArrowDown") visible[at + 1]?.button.focus();
    else if (event.key === "ArrowUp") visible[at - 1]?.button.focus();
    else if (event.key === "ArrowRight") setOpen(entry, true);
    else if (event.key !== "ArrowLeft") return;
    else if (entry.button.ariaExpanded === "true") setOpen(entry, false);
    else entry.parent?.button.focus();
    event.preventDefault();
  }
}

/** A block is within itself.
 * @param {Block} inner
 * @param {Block} outer
 */
function isWithin(inner, outer) {
  return outer.path === "" || `${inner.path}.`.startsWith(`${outer.path}.`);
}

/**
 * @param {Entry} entry
 * @param {boolean} isOpen
 */
function setOpen({ button, list }, isOpen) {
  if (list.children.length > 0) button.ariaExpanded = String(isOpen);
}
