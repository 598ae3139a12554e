// Sets up a position by hand. It is part of the view until it is done or cancelled.

import { COLORS, cell, mover, SQUARES, SYMBOLS, USUAL_START } from "../game/cells.js";
import { h } from "../ui/dom.js";
import { choice, formValues, setForm } from "../ui/forms.js";
import { disc } from "../ui/icons.js";
import { title } from "../ui/words.js";

/** @import { App } from "../app.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Action, Color, Panel, Scene } from "../types.js" */

const EMPTY = "-";

/** @implements {Panel} */
export class SetupPanel {
  #app;
  element = h("form", { class: "card setup" });

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    /** @type {() => [string, Child][]} */
    const colors = () => COLORS.map((color) => [color, [disc(color), title(color)]]);
    this.element.append(
      choice("Place", "brush", [...colors(), ["empty", "Empty"]], ""),
      choice("To move", "side", colors(), ""),
    );
    this.element.addEventListener("input", () => {
      const { side, brush } = /** @type {Record<string, Color>} */ (formValues(this.element));
      app.look({ setup: { position: `${this.#cells} ${SYMBOLS[side]}`, brush } });
    });
  }

  /** A new set-up begins with the position on the board. */
  get #setup() {
    const { view, node } = this.#app;
    return view.state.setup ?? { position: node.step.position, brush: "black" };
  }

  get #cells() {
    return this.#setup.position.slice(0, SQUARES.length);
  }

  /** @param {string} cells  What follows the 64th is ignored. */
  #place(cells) {
    const { position, brush } = this.#setup;
    const placed = cells.slice(0, SQUARES.length) + position.slice(SQUARES.length);
    this.#app.look({ setup: { position: placed, brush } });
  }

  update() {
    const { position, brush } = this.#setup;
    setForm(this.element, { brush, side: mover(position) });
  }

  /** @returns {Scene} */
  scene() {
    const { position } = this.#setup;
    return {
      step: { move: null, position, passed: false, legal: [], score: null, opening: null },
      status: "Choose a square to add or remove a disc.",
      accepts: "any",
      isOwn: true,
    };
  }

  /** @returns {Action[]} */
  actions() {
    const app = this.#app;
    const reset = () => app.look({ setup: { ...this.#setup, position: USUAL_START } });
    const cancel = () => {
      const { setup } = app.view.state;
      app.view.set({ setup: null });
      app.show("analyse");
      const resume = () => {
        app.view.set({ setup });
        app.show("setup");
      };
      if (setup) app.notices.toast("The set-up was cancelled.", resume);
    };
    const analyse = async () => {
      await app.openRecord({ start: this.#setup.position, moves: "" }, { tab: "analyse" });
      app.look({ setup: null });
    };
    /** @type {Action[]} */
    const actions = [
      { label: "Cancel", icon: "close", run: cancel },
      { label: "Clear", icon: "trash", run: () => this.#place(EMPTY.repeat(SQUARES.length)) },
      { label: "Usual start", icon: "first", run: reset },
      { label: "Done", icon: "check", run: analyse },
    ];
    return actions.map((action) => ({ ...action, isWorded: true }));
  }

  /** @param {string} square */
  pick(square) {
    const [index, { position, brush }] = [SQUARES.indexOf(square), this.#setup];
    const isErased = brush === "empty" || cell(position, index) === brush;
    this.#app.notices.speak(`${square} ${isErased ? "empty" : brush}`);
    this.#place([...position].with(index, isErased ? EMPTY : SYMBOLS[brush]).join(""));
  }
}
