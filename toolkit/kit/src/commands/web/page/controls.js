// Which buttons the player holds down: by keys, by touch, or on a gamepad.

export class Controls {
  /** What holds each button down: a key's place, a pointer, or a gamepad.
   * @type {Map<string, string>} */
  #holders = new Map();
  /** Presses that the circuit has yet to see, even if they are over.
   * @type {Set<string>} */
  #tapped = new Set();

  /**
   * @param {Description} description
   * @param {(control: Control) => void} onTouch Called before a button goes down, and for a switch.
   */
  constructor({ controls }, onTouch) {
    this.all = controls;
    this.buttons = controls.filter(({ kind }) => kind === "button");
    this.onTouch = onTouch;
  }

  /** Presses a button, or flips a switch. With no holder, a button is up again after one frame.
   * @param {Control} control
   * @param {string} [holder]
   */
  press(control, holder) {
    this.onTouch(control);
    if (control.kind === "button" && holder) this.#holders.set(holder, control.name);
    if (control.kind !== "switch") this.#tapped.add(control.name);
  }

  /** @param {string} holder */
  release(holder) {
    this.#holders.delete(holder);
  }

  releaseAll() {
    this.#holders.clear();
  }

  forgetTaps() {
    this.#tapped.clear();
  }

  /** The buttons that are down for the next frame. */
  read() {
    const buttons = new Set([...this.#tapped, ...this.#holders.values()]);
    this.forgetTaps();
    return buttons;
  }

  /** Makes an element work a button for as long as a finger or the mouse is on it.
   * @param {HTMLElement} element
   * @param {Control} control
   * @param {(event: PointerEvent) => boolean} counts
   */
  attach(element, control, counts = () => true) {
    element.addEventListener("pointerdown", (event) => {
      // On a Mac, a click with Ctrl is a right-click.
      if (event.button !== 0 || event.ctrlKey || !counts(event)) return;
      element.setPointerCapture(event.pointerId);
      this.press(control, `pointer ${event.pointerId}`);
    });
    element.addEventListener("lostpointercapture", (it) => this.release(`pointer ${it.pointerId}`));
    // A finger that stays down holds the button, and asks for no menu.
    element.addEventListener("contextmenu", (event) => {
      if (this.#holders.size > 0) event.preventDefault();
    });
  }
}
