// The player's colour, which the repertoire and the opponent share.

import { COLORS } from "../game/cells.js";
import { choice } from "../ui/forms.js";
import { disc } from "../ui/icons.js";
import { title } from "../ui/words.js";
import { look, viewOf } from "./train-view.js";

/** @import { App } from "../app.js" */

export class ColorChoice {
  element = choice(
    "You play",
    "color",
    COLORS.map((color) => [color, [disc(color), title(color)]]),
    "",
  );
  #inputs = [...this.element.querySelectorAll("input")];
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    for (const [index, input] of this.#inputs.entries()) {
      input.onchange = () => look(app, { color: COLORS[index], line: { moves: "" }, scouted: "" });
    }
  }

  update() {
    for (const input of this.#inputs) input.checked = input.value === viewOf(this.#app).color;
  }
}
