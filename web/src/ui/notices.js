// Messages: a banner that stays, a toast that goes, and speech for screen readers.

import { button, fill, h } from "./dom.js";
import { title } from "./words.js";

const TOAST_MILLISECONDS = 6000;

export class Notices {
  banner = h("div", { class: "banner", role: "alert" });
  #toast = h("div", { class: "toast", role: "status", popover: "manual" });
  #speech = h("div", { class: "unseen speech", "aria-live": "polite" });
  /** @type {Map<string, string>} */
  #banners = new Map();
  #timer = 0;

  constructor() {
    document.body.append(this.banner, this.#toast, this.#speech);
  }

  /**
   * @param {string} text  Empty, to remove it.
   * @param {string} topic  A text replaces only the one of its topic.
   */
  setBanner(text, topic = "") {
    const all = [...this.#banners.set(topic, text).values()].filter(Boolean).join(" ");
    if (all !== this.banner.textContent) this.banner.textContent = all;
  }

  /**
   * @param {string} text
   * @param {() => unknown} [undo]
   */
  toast(text, undo) {
    const hide = () => this.#toast.hidePopover();
    const revert = () => {
      hide();
      undo?.();
    };
    fill(this.#toast, h("span", {}, text), undo && button("Undo", revert));
    // Showing it anew lifts it above a dialog that has opened since.
    hide();
    this.#toast.showPopover();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(hide, TOAST_MILLISECONDS);
  }

  /** @param {unknown} error */
  fail(error, context = "") {
    const { name, message } = /** @type {Error} */ (error);
    // Work that was stopped on purpose is no failure.
    if (name !== "AbortError") this.toast(title(context + message));
  }

  /** @param {string} text */
  speak(text) {
    this.#speech.textContent = text;
  }
}
