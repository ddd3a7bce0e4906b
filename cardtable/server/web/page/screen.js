// The app's cells: fitted to the window, drawn on a canvas, and kept as text in the document.

import { drawShape, isOrnament } from "./shapes.js";

/**
 * @typedef {{ x: number, y: number }} Place A column and a row, from 0.
 * @typedef {[x: number, y: number, width: number, height: number]} Region
 * @typedef {[text: string, style: string, width?: number]} Piece
 * @typedef {[x: number, y: number, ...pieces: Piece[]]} Run
 * @typedef {{ ink: string, paper: string, font: string, underline: boolean }} Style
 * @typedef {{ text: string, style: Style }} Cell Its text is empty under the rest of a wide word.
 */

const FONTS = `ui-monospace, Menlo, "Cascadia Mono", Consolas, "DejaVu Sans Mono", monospace`;
// What a phone gets when it is upright, and when it is turned.
const FEWEST_COLUMNS = 46;
const FEWEST_ROWS = 20;
/** With this many rows, the app makes its buttons and lists taller for fingers. */
const ROWS_FOR_FINGERS = 30;
/** Pixels. Two such rows are as high as a finger needs. */
const FINGER_ROW = 22;
// A cell's height over its width. At 2, the pixels of the cards are square.
const USUAL_SHAPE = 2;
const TALLEST_SHAPE = 2.5;

// Its size is the window's. `innerWidth` would follow a pinch, or grow to hold the last picture.
const root = document.documentElement;
const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("cells"));
const text = /** @type {HTMLElement} */ (document.getElementById("text"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));

/** @type {Cell} */
const BLANK = { text: " ", style: readStyle("f1f5ec 11592e ") };

export class Screen {
  columns = 0;
  rows = 0;
  windowWidth = 0;
  /** In the page's pixels. */
  cellSize = { width: 1, height: 1 };
  /** In the display's pixels. Whole numbers, so that no seam shows between cells. */
  #width = 1;
  #height = 1;
  #fontSize = 1;
  /** @type {Cell[][]} */
  #cells = [];
  /** @type {Set<number>} */
  #changedRows = new Set();
  #touch;

  /** @param {boolean} touch */
  constructor(touch) {
    this.#touch = touch;
    this.fit();
  }

  /** Gives whether the number of columns or rows has changed. */
  fit() {
    const density = devicePixelRatio;
    const wanted = cellSizeFor(root.clientWidth, root.clientHeight, this.#touch);
    this.#width = Math.max(2, Math.floor(wanted.width * density));
    this.#height = Math.max(4, 2 * Math.floor((wanted.height * density) / 2));
    const columns = Math.max(1, Math.floor((root.clientWidth * density) / this.#width));
    const rows = Math.max(1, Math.floor((root.clientHeight * density) / this.#height));
    const changed = columns !== this.columns || rows !== this.rows;
    this.columns = columns;
    this.rows = rows;
    this.windowWidth = root.clientWidth;
    this.cellSize = { width: this.#width / density, height: this.#height / density };
    this.#layOut(density);
    this.#refill((x, y) => this.#cells[y]?.[x] ?? BLANK);
    // A canvas is emptied when it is resized, so this can't wait for the next frame.
    this.#drawChanges();
    return changed;
  }

  clear() {
    this.#refill(() => BLANK);
    this.#drawChanges();
  }

  /** @param {Run[]} runs */
  update(runs) {
    if (this.#changedRows.size === 0) requestAnimationFrame(() => this.#drawChanges());
    for (const [left, y, ...pieces] of runs) {
      const row = this.#cells[y];
      if (!row) continue;
      pieces.flatMap(cellsOf).forEach((cell, at) => {
        if (left + at < row.length) row[left + at] = cell;
      });
      this.#changedRows.add(y);
    }
  }

  /**
   * @param {MouseEvent} event
   * @returns {Place}
   */
  placeOf(event) {
    const box = canvas.getBoundingClientRect();
    return {
      x: Math.floor((event.clientX - box.left) / this.cellSize.width),
      y: Math.floor((event.clientY - box.top) / this.cellSize.height),
    };
  }

  /** @param {number} density */
  #layOut(density) {
    canvas.width = this.columns * this.#width;
    canvas.height = this.rows * this.#height;
    canvas.style.width = `${canvas.width / density}px`;
    canvas.style.height = `${canvas.height / density}px`;

    pen.font = `100px ${FONTS}`;
    const advance = pen.measureText("0").width / 100;
    this.#fontSize = Math.min(this.#width / advance, 0.85 * this.#height);
    const margin = Math.floor((root.clientWidth * density - canvas.width) / 2);
    const variables = {
      "--cell-margin": `${margin / density}px`,
      "--cell-height": `${this.cellSize.height}px`,
      "--cell-font": `${this.#fontSize / density}px ${FONTS}`,
      "--cell-spacing": `${(this.#width - this.#fontSize * advance) / density}px`,
    };
    for (const [name, value] of Object.entries(variables)) {
      document.body.style.setProperty(name, value);
    }
  }

  /** @param {(x: number, y: number) => Cell} cellAt */
  #refill(cellAt) {
    this.#cells = Array.from({ length: this.rows }, (_, y) =>
      Array.from({ length: this.columns }, (_, x) => cellAt(x, y)),
    );
    this.#changedRows = new Set(this.#cells.keys());
    text.replaceChildren(...this.#cells.map(() => document.createElement("div")));
  }

  #drawChanges() {
    for (const y of this.#changedRows) {
      const row = this.#cells[y];
      this.#drawRow(row, y * this.#height);
      const words = row.map((cell) => (isOrnament(cell.text) ? " " : cell.text)).join("");
      text.children[y].textContent = words.trimEnd();
    }
    this.#changedRows.clear();
    // The strip that whole cells leave over continues the bottom bar.
    document.body.style.setProperty("--edge", this.#cells[this.rows - 1][0].style.paper);
  }

  /**
   * @param {Cell[]} row
   * @param {number} top
   */
  #drawRow(row, top) {
    const width = this.#width;
    const height = this.#height;
    row.forEach((cell, x) => {
      pen.fillStyle = cell.style.paper;
      pen.fillRect(x * width, top, width, height);
    });
    // A tall letter must leave nothing behind in a row that is not drawn again.
    pen.save();
    pen.beginPath();
    pen.rect(0, top, canvas.width, height);
    pen.clip();
    pen.textAlign = "center";
    row.forEach((cell, x) => {
      let span = 1;
      while (cell.text && row[x + span]?.text === "") span += 1;
      this.#drawCell(cell, { left: x * width, top, width: span * width, height });
    });
    pen.restore();
  }

  /**
   * @param {Cell} cell
   * @param {import("./shapes.js").Box} box
   */
  #drawCell({ text, style }, box) {
    const baseline = Math.round(box.top + box.height / 2 + 0.35 * this.#fontSize);
    pen.fillStyle = pen.strokeStyle = style.ink;
    if (style.underline) {
      const thickness = Math.ceil(this.#fontSize / 16);
      pen.fillRect(box.left, baseline + 2 * thickness, box.width, thickness);
    }
    if (!text.trim() || drawShape(pen, text, box)) return;
    pen.font = `${style.font} ${this.#fontSize}px ${FONTS}`;
    // U+FE0E asks for a symbol in the ink's colour, where a phone would draw an emoji.
    const plain = text.length === 1 && text > "\u2000" ? `${text}\ufe0e` : text;
    pen.fillText(plain, box.left + box.width / 2, baseline, 1.15 * box.width);
  }
}

/**
 * As large as lets the app's smallest screen fit, up to a size that suits the window.
 * @param {number} width
 * @param {number} height
 * @param {boolean} touch
 */
function cellSizeFor(width, height, touch) {
  const roomy = Math.min(width / 130, height / 38 / USUAL_SHAPE);
  const cellWidth = Math.min(
    Math.max(roomy, touch ? FINGER_ROW / USUAL_SHAPE : 10),
    width / FEWEST_COLUMNS,
    height / FEWEST_ROWS / USUAL_SHAPE,
  );
  const forFingers = Math.min(FINGER_ROW, TALLEST_SHAPE * cellWidth, height / ROWS_FOR_FINGERS);
  return { width: cellWidth, height: Math.max(USUAL_SHAPE * cellWidth, touch ? forFingers : 0) };
}

/**
 * @param {Piece} piece
 * @returns {Cell[]}
 */
function cellsOf([text, name, width]) {
  const style = readStyle(name);
  if (width === undefined) return Array.from(text, (letter) => ({ text: letter, style }));
  return Array.from({ length: width }, (_, at) => ({ text: at === 0 ? text : "", style }));
}

/**
 * @param {string} name
 * @returns {Style}
 */
function readStyle(name) {
  const [ink, paper, marks] = name.split(" ");
  const font = `${marks.includes("i") ? "italic" : ""} ${marks.includes("b") ? "bold" : ""}`;
  return { ink: `#${ink}`, paper: `#${paper}`, font, underline: marks.includes("u") };
}
