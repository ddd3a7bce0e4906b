// Joins the page's parts. ../messages.py lists what the page and the server say to each other.

import { Field } from "./field.js";
import { listenForKeys, Pointer } from "./input.js";
import { Link } from "./link.js";
import { Panel } from "./panel.js";
import { Screen } from "./screen.js";

const LOST = "The link to the server is lost. Trying again…\nYour games are kept.";
const UNREACHABLE = `The server can't be reached. Trying again…
Check that you are on the same network as your host, and that cardtable is still running there.`;
const NO_SOCKET = `The server is there, but this browser can't open a game on it.
Turn off any VPN or iCloud Private Relay, or try another browser.
If your host uses a proxy, it must pass on WebSockets, and --web-address must name it.`;

const touch = matchMedia("(pointer: coarse)").matches;
document.body.classList.toggle("touch", touch);

const token = ownToken();
const screen = new Screen(touch);
const panel = new Panel();
const link = new Link({ hello, receive, lost });
const field = new Field(screen, touch, type);
const pointer = new Pointer(screen, type);
listenForKeys(type, () => !panel.isOpen);

/** Whether this page has had a game on screen. */
let hasBeenIn = false;
/** Why the server closed the link for a while, if it said so. */
let excuse = "";

/** This browser's secret, by which the server knows it again. */
function ownToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(32));
  const fresh = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  try {
    const kept = localStorage.getItem("cardtable-token") ?? "";
    if (/^[0-9a-f]{64}$/.test(kept)) return kept;
    localStorage.setItem("cardtable-token", fresh);
  } catch {
    // Storage is forbidden, so the token lasts only as long as the page.
  }
  return fresh;
}

function hello() {
  const word = location.hash.slice(1, 201);
  return ["hello", token, word, screen.columns, screen.rows, touch];
}

/** @param {string} keys As a terminal would send them. */
function type(keys) {
  if (!panel.isOpen) link.type(keys);
}

/** @param {string} line */
function answer(line) {
  link.type(`${line}\r`);
}

/**
 * @param {string} kind
 * @param {any[]} details
 */
function receive(kind, details) {
  const [detail] = details;
  switch (kind) {
    case "say":
      return panel.note(detail);
    case "ask":
      return panel.ask(detail, answer);
    case "confirm":
      return panel.confirm(detail, answer);
    case "in":
      return enter();
    case "cells":
      return screen.update(detail);
    case "field":
      return field.follow(detail);
    case "drags":
      return pointer.dragWithin(detail);
    case "title":
      return setTitle(detail);
    case "bell":
      return buzz();
    case "copy":
      return copy(detail);
    case "ping":
      return link.type("\x1b[1;1R");
    case "end":
      return end(detail, details[1]);
  }
}

function enter() {
  hasBeenIn = true;
  excuse = "";
  // The invitation has been used, and must not be passed on with a picture or a bookmark.
  history.replaceState(null, "", location.pathname);
  screen.clear();
  panel.close();
  fit();
}

/**
 * @param {string} words
 * @param {boolean} temporary
 */
function end(words, temporary) {
  field.follow(null);
  setTitle("");
  if (temporary) {
    excuse = `${words}\nThis page will come back by itself.`;
    return;
  }
  link.stop();
  screen.clear();
  panel.offer(words || "You have left the table.", "Connect again", connect);
}

/** @param {import("./link.js").Trouble} trouble */
function lost(trouble) {
  field.follow(null);
  setTitle("Not connected");
  const unreachable = hasBeenIn ? excuse || LOST : UNREACHABLE;
  const advice = { dropped: excuse || LOST, unreachable, "no socket": NO_SOCKET };
  panel.tell(trouble.kind === "refused" ? `${trouble.words}\nTrying again…` : advice[trouble.kind]);
}

function connect() {
  panel.tell("Connecting…");
  link.open();
}

/** @param {string} text */
function setTitle(text) {
  document.title = text ? `${text} - cardtable` : "cardtable";
}

function buzz() {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
}

/**
 * Over plain HTTP a page may not write to the clipboard, so there the text is shown to be copied.
 * @param {string} text
 */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    panel.showToCopy(text);
  }
}

function fit() {
  // A phone's keyboard shrinks the window, and the table must not shrink with it.
  const keyboardIsUp = touch && document.activeElement instanceof HTMLInputElement;
  if (keyboardIsUp && document.documentElement.clientWidth === screen.windowWidth) return;
  if (screen.fit()) link.send(["size", screen.columns, screen.rows]);
  field.place();
}

/** A window that moves to another display may change density and keep its size. */
function watchDensity() {
  const density = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
  const changed = () => {
    fit();
    watchDensity();
  };
  density.addEventListener("change", changed, { once: true });
}

addEventListener("resize", fit);
addEventListener("focusout", () => setTimeout(fit, 400));
addEventListener("hashchange", () => {
  if (location.hash) connect();
});
watchDensity();
connect();
