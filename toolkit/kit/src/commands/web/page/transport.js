// Keeps time: plays at the circuit's own rate, or works towards another moment a slice at a time.

import { MOST_FRAMES } from "./course.js";
import { startOf } from "./moments.js";
import { Speaker } from "./speaker.js";
import { causeOf, notify, say, sayProgress } from "./status.js";

/** @import { Moment } from "./moments.js" */
/** @import { Player } from "./player.js" */
/**
 * @typedef {object} Journey
 * @property {Iterator<void>} steps
 * @property {Moment | null} destination A search has none.
 * @property {string} purpose
 * @property {number} spentMs
 */

/** The most time to simulate for between two drawings: in play, and on a journey. */
const PLAY_BUDGET_MS = 25;
const JOURNEY_BUDGET_MS = 60;
/** After this long, a journey shows where it has got to, and can be stopped there. */
const LONG_JOURNEY_MS = 400;
/** A device that has owed more frames than this is let off them, and so runs slower. */
const MOST_FRAMES_OWED = 4;
const FRAMES_TO_JUDGE_SPEED = 90;

export class Transport {
  speaker = new Speaker();
  /** If it is not, play goes on from the end of any journey. */
  isPaused = false;
  needsDrawing = true;
  /** Called when a button that has been tapped will not be played after all. */
  onTurningBack = () => {};
  /** @type {Journey | null} */
  #journey = null;
  #framesOwed = 0;
  /** The frames that were due and that were run, since the speed was last worked out. */
  #pace = { due: 0, run: 0 };

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
  }

  /** The moment that has been asked for, or else the present one.
   * @returns {Moment}
   */
  get place() {
    const { player } = this;
    return this.#journey?.destination ?? (player.shown < 0 ? startOf(0) : player.moment);
  }

  /** Whether it is playing a new game, and no replay. */
  get isLive() {
    return !this.isPaused && this.player.shown === this.player.course.length - 1;
  }

  get isOnJourney() {
    return this.#journey !== null;
  }

  /** Whether the player's moment is one to show. Those on a short journey would only flicker. */
  get hasMomentToShow() {
    return this.player.shown >= 0 && (!this.#journey || this.#isJourneyLong());
  }

  /** @param {boolean} isPaused */
  setPaused(isPaused) {
    if (isPaused !== this.isPaused) {
      this.#framesOwed = 0;
      this.#pace = { due: 0, run: 0 };
      sayProgress("");
    }
    this.isPaused = isPaused;
    this.needsDrawing = true;
  }

  playOrPause() {
    this.stopLongJourney();
    this.setPaused(!this.isPaused);
  }

  /** Pauses, and goes to a moment.
   * @param {Moment} moment
   */
  seek({ frame, offsetPs }) {
    const destination = { frame: Math.min(Math.max(frame, 0), MOST_FRAMES - 1), offsetPs };
    if (destination.frame < this.player.course.length) this.onTurningBack();
    this.#setOut(this.player.seek(destination), destination, `Going to frame ${destination.frame}`);
  }

  /** Pauses, and searches from the moment that has been asked for.
   * @param {Iterable<void>} search
   * @param {string} purpose
   */
  search(search, purpose) {
    const arrival = this.player.seek(this.place);
    function* both() {
      yield* arrival;
      yield* search;
    }
    this.#setOut(both(), null, purpose);
  }

  stopSearch() {
    if (this.#journey?.destination === null && this.player.shown >= 0) this.#endJourney();
  }

  stopLongJourney() {
    if (!this.#isJourneyLong()) return;
    this.onTurningBack();
    this.#endJourney();
  }

  /** Does what is due before the next drawing. If the circuit fails, this stops it and says why.
   * @param {number} elapsedMs
   */
  advance(elapsedMs) {
    try {
      if (this.#journey) this.#travel(this.#journey);
      else if (!this.isPaused) this.#play(elapsedMs);
    } catch (error) {
      // The frame that failed is half run, and nothing can go on from there.
      this.player.rewind(this.player.ahead, Math.max(this.player.shown, 0));
      this.#endJourney();
      this.setPaused(true);
      say(`Stopped: ${causeOf(error)}.`);
    }
  }

  /**
   * @param {Iterator<void>} steps
   * @param {Moment | null} destination
   * @param {string} purpose
   */
  #setOut(steps, destination, purpose) {
    this.setPaused(true);
    this.#journey = { steps, destination, purpose, spentMs: 0 };
  }

  #isJourneyLong() {
    return this.#journey !== null && this.#journey.spentMs > LONG_JOURNEY_MS;
  }

  #endJourney() {
    this.#journey = null;
    this.needsDrawing = true;
    sayProgress("");
  }

  /** @param {Journey} journey */
  #travel(journey) {
    const startMs = performance.now();
    do {
      if (journey.steps.next().done) return this.#endJourney();
    } while (performance.now() < startMs + JOURNEY_BUDGET_MS);
    journey.spentMs += performance.now() - startMs;
    if (this.#isJourneyLong()) sayProgress(`${journey.purpose}. Escape or Play stops here.`);
    this.needsDrawing = true;
  }

  /** @param {number} elapsedMs */
  #play(elapsedMs) {
    const [{ player }, deadlineMs] = [this, performance.now() + PLAY_BUDGET_MS];
    const { framePs } = player.description.times;
    const due = elapsedMs / (framePs / 1e9);
    this.#framesOwed = Math.min(this.#framesOwed + due, MOST_FRAMES_OWED);
    this.#pace.due += due;
    // Half a frame early is allowed, or a display at the same rate would show some twice.
    while ((this.#framesOwed > 0.5 || player.shown < 0) && performance.now() < deadlineMs) {
      player.runFrame();
      this.speaker.play(player.ahead.soundChanges, framePs);
      this.#framesOwed -= 1;
      this.#pace.run += 1;
      this.needsDrawing = true;
      if (player.course.isScript && player.shown === player.course.length - 1) {
        this.setPaused(true);
        return notify("The script ends here. Play, or a button, carries on.");
      }
    }
    if (this.#pace.due >= FRAMES_TO_JUDGE_SPEED) this.#judgeSpeed();
  }

  #judgeSpeed() {
    const percent = Math.round((100 * this.#pace.run) / this.#pace.due);
    sayProgress(
      percent < 90 ? `This device runs the circuit at ${percent}% of its real speed.` : "",
    );
    this.#pace = { due: 0, run: 0 };
  }
}
