// A real text field over the app's own, so that any keyboard and any script can be used.
//
// Each edit goes to the app as the keys that would make it. The app has the last word: once the
// typing pauses, this field takes over whatever the app's field holds.

/**
 * @typedef {object} AppField
 * @property {number} id
 * @property {import("./screen.js").Region} region
 * @property {string} value
 * @property {number} longest Or 0, for no limit.
 * @property {string} hint
 */

const form = /** @type {HTMLFormElement} */ (document.getElementById("field"));
const line = /** @type {HTMLInputElement} */ (document.getElementById("line"));

const PAUSE = 700;
const LONGEST = 500;
const END = "\x1b[F";
const BACKSPACE = "\x7f";

export class Field {
  /** @type {AppField | null} */
  #theirs = null;
  /** What the app's field will hold once it has had all the keys that were sent. */
  #sent = "";
  #cursorIsAtEnd = false;
  #composing = false;
  /** Runs while the typing goes on. */
  #timer = 0;
  #screen;
  #type;

  /**
   * @param {import("./screen.js").Screen} screen
   * @param {boolean} touch
   * @param {(keys: string) => void} type
   */
  constructor(screen, touch, type) {
    this.#screen = screen;
    this.#type = type;
    line.addEventListener("input", () => this.#sendEdit());
    line.addEventListener("compositionstart", () => (this.#composing = true));
    line.addEventListener("compositionend", () => (this.#composing = false));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit();
    });
    // iOS raises its keyboard only for a field that is focused inside the tap itself.
    form.addEventListener("click", () => line.focus({ preventScroll: true }));
    // Or the field would lose the focus, and move away from under the finger.
    form.querySelector("button")?.addEventListener("mousedown", (event) => event.preventDefault());
    if (touch) {
      line.addEventListener("focus", () => form.classList.add("raised"));
      line.addEventListener("blur", () => form.classList.remove("raised"));
      visualViewport?.addEventListener("scroll", () => this.place());
    }
  }

  /** @param {AppField | null} theirs */
  follow(theirs) {
    const isAnother = theirs?.id !== this.#theirs?.id;
    this.#theirs = theirs;
    if (!theirs) line.blur();
    form.hidden = !theirs;
    if (!theirs) return;
    line.maxLength = theirs.longest || LONGEST;
    line.placeholder = theirs.hint;
    this.place();
    if (isAnother || !this.#timer) this.#takeTheirValue();
    if (isAnother) {
      this.#cursorIsAtEnd = false;
      line.focus({ preventScroll: true });
    }
  }

  place() {
    if (!this.#theirs) return;
    const [x, y, width] = this.#theirs.region;
    const cell = this.#screen.cellSize;
    form.style.setProperty("--field-left", `${x * cell.width}px`);
    form.style.setProperty("--field-top", `${y * cell.height}px`);
    form.style.setProperty("--field-width", `${width * cell.width}px`);
    form.style.setProperty("--field-raised-top", `${visualViewport?.offsetTop ?? 0}px`);
  }

  #sendEdit() {
    const before = Array.from(this.#sent);
    const after = Array.from(line.value.replace(/\p{Cc}/gu, " "));
    let kept = 0;
    while (kept < before.length && before[kept] === after[kept]) kept += 1;
    const keys = BACKSPACE.repeat(before.length - kept) + after.slice(kept).join("");
    this.#type(this.#cursorIsAtEnd ? keys : END + keys);
    this.#cursorIsAtEnd = true;
    this.#sent = after.join("");
    this.#awaitPause();
  }

  #submit() {
    this.#type("\r");
    // Most fields are empty after Enter. One that is not fills in again after the pause.
    line.value = "";
    this.#sent = "";
    this.#composing = false;
    this.#awaitPause();
  }

  #awaitPause() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#timer = 0;
      this.#takeTheirValue();
    }, PAUSE);
  }

  #takeTheirValue() {
    if (!this.#theirs || this.#composing) return;
    this.#sent = this.#theirs.value;
    if (line.value !== this.#sent) line.value = this.#sent;
  }
}
