// The box that lies over the table: the server's questions, and news of the link.

const panel = /** @type {HTMLFormElement} */ (document.getElementById("panel"));
const words = /** @type {HTMLElement} */ (document.getElementById("words"));
const question = /** @type {HTMLElement} */ (document.getElementById("question"));
const label = /** @type {HTMLElement} */ (document.getElementById("label"));
const answer = /** @type {HTMLInputElement} */ (document.getElementById("answer"));
const buttons = /** @type {HTMLElement} */ (document.getElementById("buttons"));

export class Panel {
  /** @type {string[]} What the server has said since its last question. */
  #notes = [];

  constructor() {
    panel.addEventListener("submit", (event) => event.preventDefault());
  }

  get isOpen() {
    return !panel.hidden;
  }

  close() {
    this.#notes = [];
    answer.blur();
    panel.hidden = true;
  }

  /** @param {string} text Is shown with whatever is shown next. */
  note(text) {
    this.#notes.push(text);
  }

  /** @param {string} text */
  tell(text) {
    this.#show(text, {});
  }

  /**
   * @param {string} text
   * @param {string} button
   * @param {() => void} then
   */
  offer(text, button, then) {
    // It takes no focus, or a key that was meant for the game would press it.
    this.#show(text, { [button]: then });
  }

  /**
   * @param {string} text
   * @param {(line: string) => void} reply
   */
  ask(text, reply) {
    const submit = () => {
      if (!answer.value.trim()) return;
      reply(answer.value.replace(/\p{Cc}/gu, " "));
      answer.value = "";
    };
    this.#show("", { OK: submit }, text.replace(/:\s*$/, ""));
    answer.readOnly = false;
    answer.value = "";
    answer.focus();
  }

  /**
   * @param {string} text
   * @param {(line: string) => void} reply
   */
  confirm(text, reply) {
    /** @param {string} line */
    const once = (line) => () => {
      buttons.replaceChildren();
      reply(line);
    };
    this.#show(text, { No: once("no"), Yes: once("yes") });
    buttons.querySelector("button")?.focus();
  }

  /** @param {string} text */
  showToCopy(text) {
    this.#show("", { Done: () => this.close() }, "Copy this");
    answer.readOnly = true;
    answer.value = text;
    answer.focus();
    answer.select();
  }

  /**
   * @param {string} text
   * @param {Record<string, () => void>} choices The first is the default.
   * @param {string} fieldLabel Without one, there is no field.
   */
  #show(text, choices, fieldLabel = "") {
    words.textContent = [...this.#notes, text].join("\n").trim();
    words.hidden = !words.textContent;
    this.#notes = [];
    label.textContent = fieldLabel;
    question.hidden = !fieldLabel;
    buttons.replaceChildren();
    for (const [name, then] of Object.entries(choices)) {
      const button = document.createElement("button");
      button.textContent = name;
      button.addEventListener("click", (event) => {
        event.preventDefault();
        then();
      });
      buttons.append(button);
    }
    panel.hidden = false;
  }
}
