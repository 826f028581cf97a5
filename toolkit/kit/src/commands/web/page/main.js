// Unpacks the circuit, keeps time, and wires the page together.

import { Board } from "./board.js";
import { Circuit } from "./circuit.js";
import { Controls, keyName } from "./controls.js";
import { Course, textOf } from "./course.js";
import { find, make, pen, setText } from "./dom.js";
import { Inspector } from "./inspector.js";
import { Player } from "./player.js";
import { Speaker } from "./speaker.js";

/** The most time to simulate for between two drawings: in play, and on the way to another frame. */
const PLAY_BUDGET_MS = 25;
const SEEK_BUDGET_MS = 60;
/** A device that has owed more frames than this is let off them, and so runs slower. */
const MOST_FRAMES_OWED = 4;

class Page {
  screen = find("screen", HTMLCanvasElement);
  timeline = find("timeline", HTMLInputElement);
  line = find("line", HTMLInputElement);
  clocks = find("clocks", HTMLSelectElement);
  speaker = new Speaker();
  isPaused = false;
  /** The frame that is being sought.
   * @type {number | null} */
  target = null;
  needsDrawing = true;
  framesOwed = 0;
  lastMs = 0;
  /** The frames that were due and that were run, since the speed was last worked out. */
  pace = { due: 0, run: 0 };

  /** @param {Circuit} circuit */
  constructor(circuit) {
    const { description } = circuit;
    this.description = description;
    this.controls = new Controls(description, (control) => this.touch(control));
    this.player = new Player(circuit, () => this.controls.read());
    this.board = new Board(circuit, this.controls, (bit) => {
      this.start(new Course(this.player.course.seed ^ (1n << bit)));
    });
    this.inspector = new Inspector(this.player, () => (this.needsDrawing = true));
    this.label();
    this.wireTransport();
    this.wireKeys();
    this.wireFiles();

    // Its `set` lines have been applied already, unless a flag overrode them.
    const script = description.script?.replace(/^set .*/gm, "");
    const course = script ? Course.parse(script, description) : new Course(0n);
    course.seed = BigInt(description.seed);
    description.switchesOn.forEach((name) => course.setSwitch(name, 0, true));
    this.start(course);
    addEventListener("hashchange", () => this.followAddress());
    this.followAddress();
  }

  get clock() {
    return this.description.clocks[this.clocks.selectedIndex];
  }

  label() {
    const { name, raster, clocks, times } = this.description;
    const rates = clocks.map(({ timing }) => `${(1e6 / timing.periodPs).toFixed(2)} MHz`);
    document.title = `${name}: a circuit, running`;
    setText(find("name", HTMLElement), name);
    setText(find("facts", HTMLElement), `${raster.width}×${raster.height}, ${rates.join(" and ")}`);
    [this.screen.width, this.screen.height] = [raster.width, raster.height];
    document.body.style.setProperty("--shape", String(raster.width / raster.height));
    this.clocks.append(...clocks.map((clock) => make("option", {}, clock.name)));
    this.clocks.selectedIndex = clocks.length - 1;
    this.line.max = String(Math.floor(times.framePs / this.linePs()) - 1);
    find("sound", HTMLElement).hidden = !times.soundClock;
    const hints = this.controls.buttons.filter(({ keys }) => keys.length > 0).slice(0, 4);
    const hint = (/** @type {Control} */ it) =>
      make("span", {}, make("kbd", {}, it.keys[0]), ` ${it.name}`);
    find("hints", HTMLElement).append(...hints.map(hint));
  }

  linePs() {
    const { clocks, raster } = this.description;
    const pixel = clocks.find(({ name }) => name === "pixel_clock") ?? clocks[0];
    return raster.lineClocks * pixel.timing.periodPs;
  }

  wireTransport() {
    const { player, inspector, timeline, line } = this;
    const on = (/** @type {string} */ id, /** @type {() => void} */ action) => {
      find(id, HTMLButtonElement).onclick = () => this.attempt(action);
    };
    on("pause", () => this.setPaused(!this.isPaused));
    on("previous", () => this.seek((this.target ?? player.shown) - 1));
    on("next", () => this.seek((this.target ?? player.shown) + 1));
    on("step", () => this.inFrame(() => player.step(this.clock)));
    on("to-change", () => {
      const signals = inspector.waveform.chosen.map((place) => this.description.signals[place]);
      this.inFrame(() =>
        say(player.stepToChange(this.clock, signals) ? "" : "No change in a whole frame."),
      );
    });
    on("sound", () => {
      this.speaker.isOn = !this.speaker.isOn;
      find("sound", HTMLElement).ariaPressed = String(this.speaker.isOn);
    });
    on("inspect", () => {
      inspector.element.hidden = !inspector.element.hidden;
      find("inspect", HTMLElement).ariaExpanded = String(!inspector.element.hidden);
      inspector.element.scrollIntoView({ block: "nearest" });
    });
    timeline.oninput = () => this.seek(timeline.valueAsNumber);
    line.oninput = () =>
      this.attempt(() => this.inFrame(() => player.runTo(line.valueAsNumber * this.linePs())));
    this.clocks.onchange = () => (this.needsDrawing = true);
    addEventListener("resize", () => (this.needsDrawing = true));
    document.addEventListener("visibilitychange", () => document.hidden && this.setPaused(true));
  }

  wireKeys() {
    const { controls, screen } = this;
    const shortcuts = new Map([
      ["P", "pause"],
      ["B", "previous"],
      ["N", "next"],
      ["C", "step"],
      ["I", "inspect"],
    ]);
    addEventListener("keydown", (event) => {
      const key = keyName(event) ?? "";
      const control = controls.all.find(({ keys }) => keys.includes(key));
      const shortcut = shortcuts.get(key);
      if (control && !event.repeat) controls.press(control, event.code);
      else if (!control && shortcut) find(shortcut, HTMLElement).click();
      else if (key === "Backspace") this.seek((this.target ?? this.player.shown) - 60);
      else if (key === "Escape") screen.focus();
      else if (!control) return;
      event.preventDefault();
    });
    addEventListener("keyup", (event) => controls.release(event.code));
    addEventListener("blur", () => controls.releaseAll());
    controls.buttons.slice(0, 1).forEach((first) => controls.attach(screen, first));
    // After a click, the keys are the game's again.
    addEventListener("click", ({ detail, target }) => {
      if (detail > 0 && !(target instanceof HTMLSelectElement))
        screen.focus({ preventScroll: true });
    });
    for (const gesture of this.description.times.soundClock ? ["keydown", "pointerup"] : []) {
      addEventListener(gesture, () => this.speaker.wake());
    }
    screen.focus({ preventScroll: true });
  }

  wireFiles() {
    const picker = find("picker", HTMLInputElement);
    find("save", HTMLElement).onclick = () => {
      const href = URL.createObjectURL(new Blob([this.player.course.toScript(this.description)]));
      make("a", { href, download: `${this.description.name}-recording.txt` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    };
    find("load", HTMLElement).onclick = () => picker.click();
    picker.onchange = async () => {
      const [file] = picker.files ?? [];
      try {
        this.start(Course.parse(await textOf(file), this.description));
        say(`Playing ${file.name}.`);
      } catch (error) {
        say(`${file.name}: ${/** @type {Error} */ (error).message}`);
      }
      picker.value = "";
    };
  }

  followAddress() {
    const frame = /^#frame=(\d{1,7})$/.exec(location.hash)?.[1];
    if (frame) this.seek(Number(frame));
  }

  /** @param {Course} course */
  start(course) {
    this.player.load(course);
    this.target = null;
    this.setPaused(false);
  }

  /** A button takes over from a replay, and ends a pause. A switch does neither.
   * @param {Control} control
   */
  touch({ kind, name }) {
    const isOn = !this.controls.switches.has(name);
    this.target = null;
    this.player.changeCourse((course, frame) =>
      kind === "switch" ? course.setSwitch(name, frame, isOn) : course.cut(frame),
    );
    this.setPaused(this.isPaused && kind === "switch");
  }

  /** @param {boolean} isPaused */
  setPaused(isPaused) {
    if (isPaused !== this.isPaused) [this.framesOwed, this.pace] = [0, { due: 0, run: 0 }];
    [this.isPaused, this.needsDrawing] = [isPaused, true];
    setText(find("pause", HTMLElement), isPaused ? "Play" : "Pause");
  }

  /** @param {number} frame */
  seek(frame) {
    this.setPaused(true);
    this.target = Math.max(frame, 0);
    this.player.headFor(this.target);
  }

  /** Pauses, to move within a frame.
   * @param {() => void} move
   */
  inFrame(move) {
    this.setPaused(true);
    if (this.target === null) move();
  }

  /** If the circuit fails, this stops it and says why.
   * @param {() => void} action
   */
  attempt(action) {
    try {
      action();
    } catch (error) {
      this.target = null;
      this.setPaused(true);
      say(`Stopped: ${/** @type {Error} */ (error).message}.`);
    }
    this.needsDrawing = true;
  }

  /** @param {number} nowMs */
  tick(nowMs) {
    requestAnimationFrame((nextMs) => this.tick(nextMs));
    const elapsedMs = this.lastMs ? nowMs - this.lastMs : 0;
    this.lastMs = nowMs;
    this.controls.pollGamepads();
    if (this.target !== null) this.attempt(() => this.approach());
    else if (!this.isPaused) this.attempt(() => this.play(elapsedMs));
    if (this.needsDrawing) this.draw();
  }

  approach() {
    const deadlineMs = performance.now() + SEEK_BUDGET_MS;
    while (this.player.shown !== this.target && performance.now() < deadlineMs) this.runFrame();
    if (this.player.shown === this.target) this.target = null;
  }

  /** @param {number} elapsedMs */
  play(elapsedMs) {
    const [{ player, pace }, deadlineMs] = [this, performance.now() + PLAY_BUDGET_MS];
    const due = elapsedMs / (player.framePs / 1e9);
    this.framesOwed = Math.min(this.framesOwed + due, MOST_FRAMES_OWED);
    pace.due += due;
    // Half a frame early is allowed, or a display at the same rate would show some twice.
    while ((this.framesOwed > 0.5 || player.shown < 0) && performance.now() < deadlineMs) {
      this.runFrame();
      this.speaker.play(player.circuit.soundChanges, player.framePs);
      this.framesOwed -= 1;
      pace.run += 1;
    }
    if (pace.due < 90) return;
    const percent = Math.round((100 * pace.run) / pace.due);
    const warning = `This device runs the circuit at ${percent}% of its real speed.`;
    setText(find("speed", HTMLElement), percent < 90 ? warning : "");
    this.pace = { due: 0, run: 0 };
  }

  runFrame() {
    const { player } = this;
    if (player.isReplaying) this.controls.follow(player.course.at(player.circuit.frame));
    player.runTo();
  }

  draw() {
    const { player, screen, timeline, target } = this;
    const { circuit, course, shown } = player;
    this.needsDrawing = false;
    if (shown >= 0 && !circuit.hasBegun && target === null) {
      pen(screen).putImageData(circuit.monitor.picture, 0, 0);
      screen.dataset.frame = String(shown);
    }
    timeline.max = String(Math.max(course.length - 1, target ?? 0));
    timeline.value = String(target ?? shown);
    const lines = circuit.offsetPs / this.linePs();
    const clocks = Math.floor((lines % 1) * this.description.raster.lineClocks);
    const within = `frame ${circuit.frame}, line ${Math.floor(lines)}, clock ${clocks}`;
    const place = circuit.hasBegun ? within : `frame ${Math.max(shown, 0)}`;
    setText(find("place", HTMLElement), target === null ? place : `${place}, going to ${target}`);
    this.line.value = String(Math.floor(lines));
    const values = circuit.sample();
    this.board.show({
      values,
      presses: course.at(shown + Number(circuit.hasBegun)),
      seed: course.seed,
    });
    if (target === null) this.inspector.show(values, this.clock);
  }
}

/** @param {string} text */
function say(text) {
  setText(find("message", HTMLElement), text);
}

/** @param {string} id */
function unpack(id) {
  const text = atob(find(id, HTMLElement).textContent ?? "");
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")));
}

try {
  const [description, module] = [unpack("description").json(), unpack("module").arrayBuffer()];
  const { instance } = await WebAssembly.instantiate(await module);
  const page = new Page(new Circuit(await description, instance.exports));
  // For the browser's console, the tests and the benchmark.
  Object.assign(window, { page });
  say("");
  requestAnimationFrame((nowMs) => page.tick(nowMs));
} catch (error) {
  say(`This browser cannot run the circuit (${error}). Try a newer one.`);
}
