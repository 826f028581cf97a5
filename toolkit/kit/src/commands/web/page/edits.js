// Every way in which the course is changed. Each that would lose something can be undone.

import { Course } from "./course.js";
import { startOf } from "./moments.js";
import { notify } from "./status.js";

/** @import { Moment } from "./moments.js" */
/** @import { Transport } from "./transport.js" */
/** @typedef {{course: Course, moment: Moment, differsFrom: number}} Version */

const MOST_UNDOS = 200;

export class Edits {
  /** @type {Version[]} */
  undos = [];
  /** @type {Version[]} */
  redos = [];

  /** @param {Transport} transport */
  constructor(transport) {
    this.transport = transport;
    this.player = transport.player;
  }

  /** Plays another course from power-up.
   * @param {Course} course
   */
  start(course) {
    if (this.player.course.length > 0) this.#keep(0);
    this.player.follow(course, 0);
    this.transport.seek(startOf(0));
    this.transport.setPaused(false);
  }

  /** @param {bigint} bit */
  flipSeed(bit) {
    const { course, description } = this.player;
    const other = new Course(course.seed ^ (1n << bit));
    const down = course.at(this.transport.place.frame);
    for (const { name, kind } of description.controls) {
      if (kind === "switch") other.setSwitch(name, 0, down.has(name));
    }
    this.start(other);
    notify(`A new game, with seed ${other.seed}. Undo brings back the last.`);
  }

  /** Gives the buttons to the player, from the frame after the one that is shown or asked for. */
  takeOver() {
    const { player, transport } = this;
    transport.stopSearch();
    const [{ course }, frame] = [player, transport.place.frame + 1];
    if (frame < course.length) {
      this.#keep(frame);
      notify(`You took over at frame ${frame}. Undo brings back the rest.`);
    }
    if (frame !== course.length) {
      course.endAt(frame, player.description.controls);
      player.follow(course, frame);
    }
    transport.setPaused(false);
  }

  /** A replay plays on. In a pause it counts from the frame before, which makes this picture.
   * @param {string} name
   */
  flipSwitch(name) {
    const { player, transport } = this;
    const [{ course }, { place, isPaused }] = [player, transport];
    const isOn = course.at(isPaused ? place.frame : place.frame + 1).has(name);
    const frame = isPaused ? Math.max(place.frame - 1, 0) : place.frame + 1;
    if (frame < course.length) this.#keep(frame);
    course.setSwitch(name, frame, !isOn);
    player.follow(course, frame);
    if (isPaused) transport.seek(place);
  }

  undo() {
    this.#swap(this.undos, this.redos);
  }

  redo() {
    this.#swap(this.redos, this.undos);
  }

  /** @param {number} differsFrom The first frame that is about to change. */
  #keep(differsFrom) {
    const moment = this.transport.place;
    this.undos.push({ course: this.player.course.copy(), moment, differsFrom });
    // The oldest is likeliest to be the game that is missed.
    if (this.undos.length > MOST_UNDOS) this.#dropSecondOldest();
    this.redos = [];
  }

  #dropSecondOldest() {
    const [{ differsFrom }] = this.undos.splice(1, 1);
    this.undos[0].differsFrom = Math.min(this.undos[0].differsFrom, differsFrom);
  }

  /**
   * @param {Version[]} from
   * @param {Version[]} to
   */
  #swap(from, to) {
    const version = from.pop();
    if (!version) return;
    const { player, transport } = this;
    // Play may have gone on past the end of either, and is not a part of the other.
    const differsFrom = Math.min(version.differsFrom, version.course.length, player.course.length);
    to.push({ course: player.course, moment: transport.place, differsFrom });
    player.follow(version.course, differsFrom);
    transport.seek(version.moment);
  }
}
