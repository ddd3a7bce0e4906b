// The WebSocket, which notices when it has died and opens itself again.

/**
 * @typedef {{ kind: "dropped" | "unreachable" | "no socket" } | { kind: "refused", words: string }}
 *   Trouble
 * @typedef {object} Listener
 * @property {() => unknown[]} hello The first message on each new socket.
 * @property {(kind: string, details: any[]) => void} receive
 * @property {(trouble: Trouble) => void} lost
 */

const TIME_TO_OPEN = 10_000;
const TIME_TO_ANSWER = 3_000;
const FIRST_PAUSE = 500;
const LONGEST_PAUSE = 8_000;

export class Link {
  /** @type {WebSocket | null} */
  #socket = null;
  #listener;
  #stopped = true;
  #heard = false;
  #pause = FIRST_PAUSE;
  #beat = TIME_TO_OPEN;
  /** Gives up on a silent socket or, without one, opens the next. */
  #timer = 0;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    // After sleep, a dead socket can look open for minutes.
    document.addEventListener("visibilitychange", () => this.#check());
    addEventListener("online", () => this.#check());
  }

  open() {
    this.#drop();
    this.#stopped = false;
    this.#heard = false;
    const address = new URL("socket", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = new WebSocket(address);
    socket.onopen = () => this.send(this.#listener.hello());
    socket.onmessage = (event) => this.#hear(event.data);
    socket.onclose = () => this.#lose();
    this.#socket = socket;
    this.#expectWithin(TIME_TO_OPEN);
  }

  /** Closes it until `open` is called again. */
  stop() {
    this.#stopped = true;
    this.#drop();
  }

  /** @param {unknown[]} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** @param {string} keys */
  type(keys) {
    if (this.#socket?.readyState === WebSocket.OPEN) {
      this.#socket.send(new TextEncoder().encode(keys));
    }
  }

  /** @param {string} lines */
  #hear(lines) {
    this.#heard = true;
    for (const line of lines.split("\n").filter(Boolean)) {
      const [kind, ...details] = JSON.parse(line);
      if (kind === "beat") this.#beat = details[0] * 1000;
      else this.#listener.receive(kind, details);
      if (kind === "in") this.#pause = FIRST_PAUSE;
    }
    // A timer that is set for over 24 days fires at once.
    if (this.#socket) this.#expectWithin(Math.min(2 * this.#beat + TIME_TO_ANSWER, 2 ** 30));
  }

  #check() {
    if (this.#stopped || document.hidden) return;
    if (!this.#socket) {
      this.open();
    } else if (this.#heard) {
      this.send(["beat"]);
      this.#expectWithin(TIME_TO_ANSWER);
    }
  }

  /** @param {number} milliseconds */
  #expectWithin(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lose(), milliseconds);
  }

  async #lose() {
    this.#drop();
    const trouble = this.#heard ? /** @type {const} */ ({ kind: "dropped" }) : await diagnose();
    if (this.#stopped || this.#socket) return;
    this.#listener.lost(trouble);
    this.#timer = setTimeout(() => this.open(), this.#pause);
    this.#pause = Math.min(2 * this.#pause, LONGEST_PAUSE);
  }

  #drop() {
    clearTimeout(this.#timer);
    const socket = this.#socket;
    this.#socket = null;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
}

/**
 * A page is never told why a socket did not open, but an ordinary request shows what is wrong.
 * @returns {Promise<Trouble>}
 */
async function diagnose() {
  try {
    const signal = AbortSignal.timeout(TIME_TO_ANSWER);
    const response = await fetch("icon.svg", { cache: "no-store", signal });
    if (response.ok) return { kind: "no socket" };
    // Any other answer is a proxy's, for a server that is down.
    const isOurs = response.headers.get("Content-Type")?.startsWith("text/plain");
    const words = isOurs ? await response.text() : "";
    return words ? { kind: "refused", words } : { kind: "unreachable" };
  } catch {
    return { kind: "unreachable" };
  }
}
