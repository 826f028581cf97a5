// Unpacks the circuit, and wires the page together.

import { Address } from "./address.js";
import { Board } from "./board.js";
import { Circuit } from "./circuit.js";
import { Controls } from "./controls.js";
import { Course } from "./course.js";
import { find, pen, setText } from "./dom.js";
import { Edits } from "./edits.js";
import { wireFiles } from "./files.js";
import { History } from "./history.js";
import { Input } from "./input.js";
import { Inspector } from "./inspector.js";
import { Monitor } from "./monitor.js";
import { Player } from "./player.js";
import { courseOf, setLinesOf } from "./script.js";
import { say } from "./status.js";
import { TimePanel } from "./time-panel.js";
import { Transport } from "./transport.js";

class Page {
  screen = find("screen", HTMLCanvasElement);
  #lastMs = 0;

  /**
   * @param {Description} description
   * @param {WebAssembly.Instance[]} instances Three, of the circuit.
   */
  constructor(description, [ahead, now, scout]) {
    this.description = description;
    this.monitor = new Monitor(description.raster);
    const player = new Player(
      new Circuit(description, ahead, this.monitor),
      new Circuit(description, now),
    );
    const transport = new Transport(player);
    const edits = new Edits(transport);
    const controls = new Controls(description, ({ kind, name }) => {
      if (kind === "switch") edits.flipSwitch(name);
      else edits.takeOver();
    });
    player.readButtons = () => controls.read();
    transport.onTurningBack = () => controls.forgetTaps();
    this.player = player;
    this.transport = transport;
    this.board = new Board(description, controls, (bit) => edits.flipSeed(bit));
    this.inspector = new Inspector(transport, new History(player, new Circuit(description, scout)));
    this.timePanel = new TimePanel(edits, this.inspector.waveform);
    this.input = new Input(controls, transport);
    this.#label();
    this.#wireSound();
    wireFiles(edits);
    addEventListener("resize", () => (transport.needsDrawing = true));
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) transport.setPaused(true);
    });

    const course = ownCourseOf(description);
    this.address = new Address(edits, this.inspector, course.copy());
    player.follow(course, 0);
    say("");
    this.address.open();
  }

  /** @param {number} nowMs */
  tick(nowMs) {
    requestAnimationFrame((nextMs) => this.tick(nextMs));
    this.input.poll();
    this.transport.advance(this.#lastMs ? nowMs - this.#lastMs : 0);
    this.#lastMs = nowMs;
    if (this.transport.needsDrawing) this.#draw();
  }

  /** Everything that shows the circuit is drawn together, so all of it is of one moment. */
  #draw() {
    const { player, transport, screen } = this;
    transport.needsDrawing = false;
    this.timePanel.showWishes();
    if (!transport.hasMomentToShow) return;
    pen(screen).putImageData(this.monitor.picture, 0, 0);
    screen.dataset.frame = String(player.shown);
    this.timePanel.showMoment();
    this.board.show(player.now, player.course);
    this.inspector.show();
  }

  #label() {
    const { name, raster, clocks } = this.description;
    const rates = clocks.map(({ timing }) => `${(1e6 / timing.periodPs).toFixed(2)} MHz`);
    document.title = `${name}: a circuit, running`;
    setText(find("name", HTMLElement), name);
    setText(find("facts", HTMLElement), `${raster.width}×${raster.height}, ${rates.join(" and ")}`);
    [this.screen.width, this.screen.height] = [raster.width, raster.height];
    document.body.style.setProperty("--shape", String(raster.width / raster.height));
  }

  #wireSound() {
    const [button, { speaker }] = [find("sound", HTMLElement), this.transport];
    button.hidden = !this.description.times.soundClock;
    button.onclick = () => {
      speaker.isOn = !speaker.isOn;
      button.ariaPressed = String(speaker.isOn);
    };
  }
}

/** The game that the page was made with.
 * @param {Description} description
 */
function ownCourseOf(description) {
  const { script, seed, switchesOn } = description;
  // A flag may have overridden the script's own seed.
  const presses = script?.replace(/^seed .*/m, "");
  const text = [presses, `seed ${seed}`, ...setLinesOf(description)].join("\n");
  const course = script === null ? new Course(BigInt(seed)) : courseOf(text, description);
  for (const name of switchesOn) course.setSwitch(name, 0, true);
  return course;
}

/** @param {string} id */
function unpack(id) {
  const text = atob(find(id, HTMLElement).textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")));
}

try {
  const [description, bytes] = [unpack("description").json(), unpack("module").arrayBuffer()];
  const module = await WebAssembly.compile(await bytes);
  const instances = await Promise.all([1, 2, 3].map(() => WebAssembly.instantiate(module)));
  const page = new Page(await description, instances);
  // For the browser's console, the tests and the benchmark.
  Object.assign(window, { page });
  requestAnimationFrame((nowMs) => page.tick(nowMs));
} catch (error) {
  say(`This browser cannot run the circuit (${error}). Try a newer one.`);
}
