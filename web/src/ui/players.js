// The two players above the board: name, discs and clock.

import { COLORS, discs, mover } from "../game/cells.js";
import { fill, h } from "./dom.js";
import { clockFace, title } from "./words.js";

/** @import { App } from "../app.js" */
/** @import { Scene } from "../types.js" */

const LOW_SECONDS = 20;

export class Players {
  element = h("div", { class: "players" });

  /**
   * @param {App} app
   * @param {Scene} scene
   */
  draw({ game }, { step, isOwn, seconds: running }) {
    const players = COLORS.map((color) => {
      const name = (!isOwn && game.details[color]) || title(color);
      const isToMove = step.score === null && mover(step.position) === color;
      const saved = isOwn ? undefined : game.match?.clock?.[color];
      const seconds = isToMove ? (running ?? saved) : saved;
      const count = discs(step.position, color);
      return h(
        "div",
        { class: `player ${color} ${isToMove ? "to-move" : ""}` },
        h(
          "span",
          {
            class: `count chip ${color}`,
            role: "img",
            "aria-label": `${title(color)}, ${count} discs`,
          },
          count,
        ),
        h("bdi", { class: "name", title: name }, name),
        seconds !== undefined &&
          h(
            "span",
            { class: `clock ${seconds < LOW_SECONDS ? "low" : ""}`, role: "timer" },
            clockFace(seconds),
          ),
      );
    });
    fill(this.element, players);
  }
}
