// Keys, the mouse and fingers, turned into the bytes that a terminal would send.

/**
 * @typedef {import("./screen.js").Place} Place
 * @typedef {(keys: string) => void} Type
 * @typedef {object} Gesture
 * @property {"tap" | "drag" | "swipe"} kind What it has turned out to be so far.
 * @property {Place} start
 * @property {number} x Where it began, in pixels.
 * @property {number} y The same or, in a swipe, where it last turned the wheel.
 */

/** @type {Record<string, string>} Keys that leave a text field, or act on what is round it. */
const OUTER_KEYS = {
  Escape: "\x1b[27u",
  Tab: "\t",
  ArrowUp: "\x1b[A",
  ArrowDown: "\x1b[B",
  PageUp: "\x1b[5~",
  PageDown: "\x1b[6~",
};
/** @type {Record<string, string>} */
const KEYS = {
  ...OUTER_KEYS,
  Enter: "\r",
  Backspace: "\x7f",
  Delete: "\x1b[3~",
  ArrowRight: "\x1b[C",
  ArrowLeft: "\x1b[D",
  Home: "\x1b[H",
  End: "\x1b[F",
};
const BACK_TAB = "\x1b[Z";

// xterm's numbers.
const LEFT_BUTTON = 0;
const DRAG = 32;
const HOVER = 35;
const WHEEL_UP = 64;
const WHEEL_DOWN = 65;

/** Pixels that a finger may wander in a tap. */
const SLOP = 10;
/** Rows that a notch of the wheel scrolls in the app. */
const NOTCH = 2;
const MOST_NOTCHES = 5;

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("cells"));
const text = /** @type {HTMLElement} */ (document.getElementById("text"));

/**
 * @param {Type} type
 * @param {() => boolean} isPlaying
 */
export function listenForKeys(type, isPlaying) {
  addEventListener("keydown", (event) => {
    text.classList.toggle("selecting", event.key === "Shift");
    const keys = isPlaying() ? bytesOf(event) : "";
    if (!keys) return;
    event.preventDefault();
    type(keys);
  });
  for (const name of ["keyup", "blur"]) {
    addEventListener(name, () => text.classList.remove("selecting"));
  }
}

/**
 * Nothing, for a key that is the browser's or a text field's.
 * @param {KeyboardEvent} event
 */
function bytesOf(event) {
  const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
  if (event.isComposing || (isShortcut && !event.getModifierState("AltGraph"))) return "";
  if (event.key === "Tab" && event.shiftKey) return BACK_TAB;
  if (event.target instanceof HTMLInputElement) return OUTER_KEYS[event.key] ?? "";
  const isCharacter = Array.from(event.key).length === 1;
  return isCharacter ? event.key : (KEYS[event.key] ?? "");
}

export class Pointer {
  /** @type {Gesture | null} */
  #gesture = null;
  /** @type {import("./screen.js").Region | null} */
  #dragRegion = null;
  #lastMotion = "";
  #wheeled = 0;
  #screen;
  #type;

  /**
   * @param {import("./screen.js").Screen} screen
   * @param {Type} type
   */
  constructor(screen, type) {
    this.#screen = screen;
    this.#type = type;
    canvas.addEventListener("pointerdown", (event) => this.#press(event));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("pointerup", (event) => this.#release(event));
    canvas.addEventListener("pointercancel", () => this.#cancel());
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    // Or a finger's click would land on a field that the tap itself has just brought up.
    canvas.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
    // A click leaves the focus in a text field, as it does in the app.
    canvas.addEventListener("mousedown", (event) => event.preventDefault());
  }

  /** @param {import("./screen.js").Region | null} region Elsewhere a finger scrolls. */
  dragWithin(region) {
    this.#dragRegion = region;
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (!event.isPrimary || event.button !== 0) return;
    const start = this.#screen.placeOf(event);
    const isMouse = event.pointerType === "mouse";
    this.#gesture = { kind: isMouse ? "drag" : "tap", start, x: event.clientX, y: event.clientY };
    if (isMouse) {
      canvas.setPointerCapture(event.pointerId);
      if (!(document.activeElement instanceof HTMLInputElement)) getSelection()?.removeAllRanges();
      this.#type(report(LEFT_BUTTON, start));
    } else if (document.activeElement instanceof HTMLInputElement) {
      document.activeElement.blur();
    }
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (!event.isPrimary) return;
    const gesture = this.#gesture;
    if (gesture?.kind === "tap") this.#recognise(gesture, event);
    if (!gesture || gesture.kind === "drag") {
      const motion = report(gesture ? DRAG : HOVER, this.#screen.placeOf(event));
      if (motion !== this.#lastMotion) this.#type(motion);
      this.#lastMotion = motion;
    } else if (gesture.kind === "swipe") {
      this.#swipe(gesture, event);
    }
  }

  /**
   * Over the cards, a finger drags one. Elsewhere it scrolls.
   * @param {Gesture} gesture
   * @param {PointerEvent} event
   */
  #recognise(gesture, event) {
    if (Math.hypot(event.clientX - gesture.x, event.clientY - gesture.y) < SLOP) return;
    if (this.#dragRegion && contains(this.#dragRegion, gesture.start)) {
      gesture.kind = "drag";
      this.#type(report(LEFT_BUTTON, gesture.start));
    } else {
      gesture.kind = "swipe";
    }
  }

  /**
   * @param {Gesture} gesture
   * @param {PointerEvent} event
   */
  #swipe(gesture, event) {
    const step = NOTCH * this.#screen.cellSize.height;
    const notches = Math.trunc((gesture.y - event.clientY) / step);
    gesture.y -= notches * step;
    this.#turnWheel(notches, gesture.start);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const gesture = this.#gesture;
    if (!event.isPrimary || !gesture) return;
    this.#gesture = null;
    if (gesture.kind === "tap") {
      this.#type(report(LEFT_BUTTON, gesture.start) + release(gesture.start));
    } else if (gesture.kind === "drag") {
      this.#type(release(this.#screen.placeOf(event)));
    }
  }

  #cancel() {
    // Off the screen, a release hits nothing.
    if (this.#gesture?.kind === "drag") this.#type(release({ x: -1, y: -1 }));
    this.#gesture = null;
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    if (event.ctrlKey) return; // That zooms.
    event.preventDefault();
    const row = this.#screen.cellSize.height;
    const rows = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY / row : event.deltaY;
    this.#wheeled += rows / NOTCH;
    if (Math.abs(this.#wheeled) < 1) return;
    // One notch for each event, as in a terminal, however far a mouse says that a notch goes.
    this.#turnWheel(Math.sign(this.#wheeled), this.#screen.placeOf(event));
    this.#wheeled = 0;
  }

  /**
   * @param {number} notches Down, or up if below zero.
   * @param {Place} place
   */
  #turnWheel(notches, place) {
    if (notches === 0) return;
    const notch = report(notches < 0 ? WHEEL_UP : WHEEL_DOWN, place);
    this.#type(notch.repeat(Math.min(Math.abs(notches), MOST_NOTCHES)));
  }
}

/**
 * @param {number} code
 * @param {Place} place
 */
function report(code, place) {
  return `\x1b[<${code};${place.x + 1};${place.y + 1}M`;
}

/** @param {Place} place */
function release(place) {
  return `\x1b[<${LEFT_BUTTON};${place.x + 1};${place.y + 1}m`;
}

/**
 * @param {import("./screen.js").Region} region
 * @param {Place} place
 */
function contains([left, top, width, height], { x, y }) {
  return x >= left && x < left + width && y >= top && y < top + height;
}
