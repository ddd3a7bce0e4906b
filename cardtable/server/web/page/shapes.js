// Blocks, lines and suits, drawn without a font: a font leaves seams, and may draw suits as emoji.

/**
 * @typedef {{ left: number, top: number, width: number, height: number }} Box In whole pixels.
 * @typedef {CanvasRenderingContext2D} Pen
 */

/** @type {Map<string, number[][]>} Rectangles: left, top, right and bottom, in eighths. */
const BLOCKS = new Map([
  ["▀", [[0, 0, 8, 4]]],
  ["▐", [[4, 0, 8, 8]]],
  ["▔", [[0, 0, 8, 1]]],
  ["▕", [[7, 0, 8, 8]]],
]);
for (let eighths = 1; eighths <= 8; eighths += 1) {
  BLOCKS.set("▁▂▃▄▅▆▇█"[eighths - 1], [[0, 8 - eighths, 8, 8]]);
  BLOCKS.set("▏▎▍▌▋▊▉█"[eighths - 1], [[0, 0, eighths, 8]]);
}
for (const [blocks, quarter] of /** @type {[string, number[]][]} */ ([
  ["▘▙▚▛▜", [0, 0, 4, 4]],
  ["▝▛▜▞▟", [4, 0, 8, 4]],
  ["▖▙▛▞▟", [0, 4, 4, 8]],
  ["▗▙▚▜▟", [4, 4, 8, 8]],
])) {
  for (const block of blocks) BLOCKS.set(block, [...(BLOCKS.get(block) ?? []), quarter]);
}

/** @type {Record<string, number>} How much of the ink shows. */
const SHADES = { "░": 0.25, "▒": 0.5, "▓": 0.75 };

/** Where each character of a family has arms: up, right, down and left. */
const ARMS = ["rl", "ud", "rd", "dl", "ur", "ul", "urd", "udl", "rdl", "url", "urdl", ..."lurd"];
const LIGHT = "─│┌┐└┘├┤┬┴┼╴╵╶╷";
const HEAVY = "━┃┏┓┗┛┣┫┳┻╋╸╹╺╻";
const DOUBLE = "═║╔╗╚╝╠╣╦╩╬";
/** @type {Record<string, string>} */
const ROUND = { "╭": "rd", "╮": "dl", "╰": "ur", "╯": "ul" };

/** @type {Record<string, Path2D>} Each fills a square of 100 by 100. */
const SUITS = {
  "♥": new Path2D("M50 98C38 76 2 54 2 28a24 25 0 0 1 48-3a24 25 0 0 1 48 3c0 26-36 48-48 70z"),
  "♦": new Path2D("M50 0Q68 28 92 50Q68 72 50 100Q32 72 8 50Q32 28 50 0z"),
  "♠": new Path2D(
    "M50 0C38 22 3 38 3 60a22 21 0 0 0 42 8q-1 20-13 32h36q-12-12-13-32a22 21 0 0 0 42-8C97 38 62 22 50 0z",
  ),
  "♣": new Path2D(
    "M36 42a23 23 0 1 1 28 0a22 22 0 1 1-9 28q1 19 13 30H32q12-11 13-30a22 22 0 1 1-9-28z",
  ),
};

/**
 * Whether it is part of a picture, which a screen reader should not spell out.
 * @param {string} text
 */
export function isOrnament(text) {
  return /^[\u2500-\u259f\u2800-\u28ff]$/.test(text);
}

/**
 * Draws in the pen's colour. Gives false for text that is left to a font.
 * @param {Pen} pen
 * @param {string} text
 * @param {Box} box
 */
export function drawShape(pen, text, box) {
  if (text.length !== 1 || text < "\u2500") return false;
  const blocks = BLOCKS.get(text);
  const thin = Math.max(1, Math.round(box.width / 9));
  if (blocks) drawBlocks(pen, blocks, box);
  else if (text in SHADES) drawShade(pen, SHADES[text], box);
  else if (text in SUITS) drawSuit(pen, SUITS[text], box);
  else if (text in ROUND) drawCorner(pen, ROUND[text], thin, box);
  else if (LIGHT.includes(text)) drawArms(pen, ARMS[LIGHT.indexOf(text)], thin, box);
  else if (HEAVY.includes(text)) drawArms(pen, ARMS[HEAVY.indexOf(text)], 2 * thin, box);
  // At a phone's size two lines would blur, and one thick line stands out as well.
  else if (DOUBLE.includes(text)) drawArms(pen, ARMS[DOUBLE.indexOf(text)], 3 * thin, box);
  else if (text >= "\u2800" && text <= "\u28ff") drawDots(pen, text.charCodeAt(0) & 0xff, box);
  else return false;
  return true;
}

/**
 * @param {Pen} pen
 * @param {number[][]} blocks
 * @param {Box} box
 */
function drawBlocks(pen, blocks, box) {
  const x = (/** @type {number} */ eighths) => box.left + Math.round((box.width * eighths) / 8);
  const y = (/** @type {number} */ eighths) => box.top + Math.round((box.height * eighths) / 8);
  for (const [left, top, right, bottom] of blocks) {
    pen.fillRect(x(left), y(top), x(right) - x(left), y(bottom) - y(top));
  }
}

/**
 * @param {Pen} pen
 * @param {number} strength
 * @param {Box} box
 */
function drawShade(pen, strength, box) {
  pen.globalAlpha = strength;
  pen.fillRect(box.left, box.top, box.width, box.height);
  pen.globalAlpha = 1;
}

/**
 * @param {Pen} pen
 * @param {Path2D} outline
 * @param {Box} box
 */
function drawSuit(pen, outline, box) {
  const height = 1.2 * box.width;
  pen.save();
  pen.translate(box.left, box.top + (box.height - height) / 2);
  pen.scale(box.width / 100, height / 100);
  pen.fill(outline);
  pen.restore();
}

/**
 * The top left corner of the square in which a cell's arms meet.
 * @param {number} thickness
 * @param {Box} box
 */
function hub(thickness, box) {
  return {
    x: box.left + Math.floor((box.width - thickness) / 2),
    y: box.top + Math.floor((box.height - thickness) / 2),
  };
}

/**
 * @param {Pen} pen
 * @param {string} arms
 * @param {number} thickness
 * @param {Box} box
 */
function drawArms(pen, arms, thickness, box) {
  const { x, y } = hub(thickness, box);
  if (arms.includes("u")) pen.fillRect(x, box.top, thickness, y + thickness - box.top);
  if (arms.includes("d")) pen.fillRect(x, y, thickness, box.top + box.height - y);
  if (arms.includes("l")) pen.fillRect(box.left, y, x + thickness - box.left, thickness);
  if (arms.includes("r")) pen.fillRect(x, y, box.left + box.width - x, thickness);
}

/**
 * @param {Pen} pen
 * @param {string} arms
 * @param {number} thickness
 * @param {Box} box
 */
function drawCorner(pen, arms, thickness, box) {
  const corner = hub(thickness, box);
  const x = corner.x + thickness / 2;
  const y = corner.y + thickness / 2;
  const side = arms.includes("l") ? box.left : box.left + box.width;
  pen.lineWidth = thickness;
  pen.beginPath();
  pen.moveTo(x, arms.includes("u") ? box.top : box.top + box.height);
  pen.arcTo(x, y, side, y, Math.abs(side - x));
  pen.stroke();
}

/**
 * Braille, in which plots are drawn.
 * @param {Pen} pen
 * @param {number} dots One bit for each, in Unicode's order.
 * @param {Box} box
 */
function drawDots(pen, dots, box) {
  const columns = [0, 0, 0, 1, 1, 1, 0, 1];
  const rows = [0, 1, 2, 0, 1, 2, 3, 3];
  const size = Math.ceil(box.width / 3);
  for (let dot = 0; dot < 8; dot += 1) {
    if (dots & (1 << dot)) {
      const x = box.left + ((columns[dot] + 0.5) * box.width) / 2;
      const y = box.top + ((rows[dot] + 0.5) * box.height) / 4;
      pen.fillRect(Math.round(x - size / 2), Math.round(y - size / 2), size, size);
    }
  }
}
