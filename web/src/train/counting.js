// Counting: a line is named, and the player says how it ends while the board stays as it is.

import { mover, opponent, SQUARES, transcript } from "../game/cells.js";
import { fill, h } from "../ui/dom.js";
import { disc } from "../ui/icons.js";
import { title } from "../ui/words.js";
import { ownScene, PendingSteps } from "./pending.js";

/** @import { App } from "../app.js" */
/** @import { Action, Label, Panel } from "../types.js" */
/** @import { Trying } from "./train-view.js" */

/** @implements {Panel} */
export class Counting {
  #app;
  #trying;
  #steps;
  /** How many moves of the line the board shows. It stays 0 until the answer is given. */
  #shown = 0;
  #words = h("div", { class: "words" });
  #input = h("input", {
    type: "number",
    name: "discs",
    min: 0,
    max: SQUARES.length,
    required: true,
  });
  #label = h("span");
  #form = h(
    "form",
    { class: "guess" },
    h("label", { class: "field" }, this.#label, this.#input),
    h("button", { class: "primary" }, "Check"),
  );
  element = h("div", { class: "card counting" }, this.#words, this.#form);

  /**
   * @param {App} app
   * @param {Trying} trying
   */
  constructor(app, trying) {
    this.#app = app;
    this.#trying = trying;
    this.#steps = new PendingSteps(app);
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      const guess = this.#input.valueAsNumber;
      this.#form.reset();
      this.#input.blur();
      trying.change({ guess });
      trying.finish(guess === trying.attempt().endgame.discs);
      app.notices.speak(this.#verdict);
    });
  }

  get #verdict() {
    const { endgame, guess } = this.#trying.attempt();
    const { position, discs } = endgame;
    const [own, other] = [mover(position), opponent(mover(position))].map(title);
    const score = `${own} ${discs}, ${other} ${SQUARES.length - discs}.`;
    return guess === discs ? `Right: ${score}` : `Not ${guess}: ${score} Step through the line.`;
  }

  update() {
    const { endgame, guess } = this.#trying.attempt();
    const side = mover(endgame.position);
    this.#steps.follow({ start: endgame.position, moves: transcript(endgame.line) });
    this.#form.hidden = guess !== null;
    this.#label.textContent = `${title(side)}'s discs at the end`;
    fill(
      this.#words,
      h("h2", {}, disc(side), `Count this line, ${title(side)} first`),
      h("p", { class: "named" }, endgame.line.join(" ")),
      guess !== null &&
        h("p", { class: `feedback ${guess === endgame.discs ? "right" : "wrong"}` }, this.#verdict),
    );
  }

  leave() {
    this.#steps.stop();
    this.#shown = 0;
  }

  scene() {
    const steps = this.#steps.fresh ?? [];
    /** @type {[string, Label][]} */
    const labels = steps.slice(1).map(({ move }, ply) => {
      const text = String(ply + 1);
      return [
        move ?? "",
        { text, kind: `ordinal ${mover(steps[ply].position)}`, spoken: `move ${text}` },
      ];
    });
    const scene = ownScene(this.#app, steps[this.#shown], false);
    return { ...scene, labels: Object.fromEntries(labels.slice(this.#shown)) };
  }

  /** @returns {Action[]} */
  actions() {
    const steps = this.#trying.attempt().guess === null ? [] : (this.#steps.fresh ?? []);
    const go = (/** @type {number} */ to) =>
      to in steps &&
      (() => {
        this.#shown = to;
        this.#app.render();
      });
    return [
      { label: "Previous move", icon: "back", keys: ["ArrowLeft"], run: go(this.#shown - 1) },
      { label: "Next move", icon: "forward", keys: ["ArrowRight"], run: go(this.#shown + 1) },
    ];
  }

  pick() {}
}
