// What `description.rs` tells the page about a design. A cell is 8 bytes of the module's memory.

interface Description {
  name: string;
  seed: string;
  script: string | null;
  /** The switches that are on from the start. */
  switchesOn: string[];
  /** The `set` lines that would make this circuit again. */
  setLines: [string, string][];
  settings: Setting[];
  /** What each preset changes. */
  presets: [string, [string, string][]][];
  pins: Pin[];
  controls: Control[];
  raster: Raster;
  times: {
    /** The end of the power-up reset, and the start of frame 0. */
    releasePs: number;
    originPs: number;
    framePs: number;
    /** The period of the clock that the video runs on. */
    pixelPs: number;
    /** When a press of the reset begins and ends, from the start of its frame. */
    resetPulsePs: [number, number];
    soundClock: Timing | null;
  };
  clocks: Clock[];
  cells: {
    /** A copy of this many, from the first, is a snapshot. */
    stateCount: number;
    /** The bit of `run`'s result for a collision, and the cell with the memory's number. */
    collision: [number, number];
    /** The video's and then the sound's: a count, and an edge and a value for each change. */
    logs: number[];
  };
  signals: Signal[];
  sources: Sources[];
  memories: { path: string; cell: number; depth: number; wordBytes: number }[];
  pages: Pages | null;
  /** Parents first. */
  blocks: Block[];
  texts: string[];
}

interface Setting {
  name: string;
  /** Its default, and in words what else it could be. */
  usual: string;
  range: string;
  isSwitch: boolean;
  /** It changes only the pictures, so a script plays the same game whatever it is. */
  isArt: boolean;
}

interface Pin {
  name: string;
  width: number;
  kind: string;
  purpose: string;
}

/** One bit of an input, under the name that a script has for it. */
interface Control {
  name: string;
  pin: string;
  bit: number;
  kind: "button" | "switch" | "reset";
  keys: string[];
}

interface Raster {
  width: number;
  height: number;
  visibleClocks: number;
  lineClocks: number;
  /** From the start of each sync. */
  clocksToPicture: number;
  linesToPicture: number;
  /** The levels of hsync and vsync during their pulses, as two bits. */
  syncLevels: number;
  colourBits: number[];
  hasDe: boolean;
}

interface Timing {
  periodPs: number;
  firstPs: number;
}

interface Clock {
  name: string;
  timing: Timing;
}

interface Signal {
  path: string;
  cell: number;
  width: number;
  isSigned: boolean;
  states: Record<string, string> | null;
  comment: string;
  /** A place in `sources`. */
  sources: number;
}

/** The registers and inputs that a signal is made from. */
interface Sources {
  /** There are none if one of them has no name. */
  cells: number[] | null;
  /** Places in `clocks`. */
  clocks: number[];
}

/** The framebuffers, by the paths of their memories and signals. */
interface Pages {
  columns: number;
  rows: number;
  banks: string[][];
  front: string;
  palette: string;
  lighting: string;
  colourBits: number;
  /** The register of its painter's state, and the states in which that paints. */
  painter: { step: string; busySteps: string[] } | null;
}

interface Block {
  path: string;
  module: string;
  /** A design that is only in Verilog has no Rust. */
  rust: Listing[];
  verilog: Listing[];
}

interface Listing {
  /** A place in `texts`. */
  text: number;
  mentions: Mention[];
  logicLine: number;
}

/** A name, which starts `gap` characters after the last. Each value is a place in `signals`. */
type Mention = [gap: number, length: number, values: [label: string, signal: number][]];
