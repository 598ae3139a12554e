// Sparring: the board plays an opponent's moves as often as they did, and then goes on at a level.

import { Task } from "../engine/task.js";
import { mover, opponent as other } from "../game/cells.js";
import { YOU } from "../game/saved.js";
import { fillCard, h } from "../ui/dom.js";
import { counted, spaced, today } from "../ui/words.js";
import { ownScene, PendingSteps } from "./pending.js";
import { look, viewOf } from "./train-view.js";

/** @import { App } from "../app.js" */
/** @import { Action, Panel } from "../types.js" */
/** @import { Sparring as Bout } from "./train-view.js" */

/** @implements {Panel} */
export class Sparring {
  element = h("div", { class: "card sparring" });
  #app;
  #steps;
  #task = new Task();

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#steps = new PendingSteps(app);
  }

  /** The sparring game. It exists whenever this part is shown. */
  get #bout() {
    return /** @type {Bout} */ (viewOf(this.#app).sparring);
  }

  /** Whose turn it is, while the game goes on. */
  get #mover() {
    const step = this.#steps.fresh?.at(-1);
    return step?.score === null ? mover(step.position) : undefined;
  }

  update() {
    const bout = this.#bout;
    const { opponent, moves, news, departure } = bout;
    this.#steps.follow({ moves });
    if (this.#mover === opponent.color && this.#app.engine.isUp) {
      this.#task.ensure(bout, (signal) => this.#reply(bout, signal));
    } else this.#task.cancel();
    fillCard(
      this.element,
      h("h2", { class: "name" }, "Sparring with ", h("bdi", {}, opponent.player)),
      h("p", { class: "news" }, news || "Their moves come as often as they played them."),
      departure && h("p", { class: "feedback wrong" }, departure),
      h("p", { class: "quiet" }, spaced(moves)),
    );
  }

  leave() {
    this.#task.cancel();
    this.#steps.stop();
  }

  scene() {
    const isPlayers = this.#mover === other(this.#bout.opponent.color);
    return ownScene(this.#app, this.#steps.last?.at(-1), isPlayers);
  }

  /** @returns {Action[]} */
  actions() {
    const app = this.#app;
    const { opponent, from, moves } = this.#bout;
    const cut = (/** @type {string} */ moves) => this.#change({ moves, news: "", departure: "" });
    const before = this.#steps.fresh?.slice(0, -1) ?? [];
    const own = before.findLastIndex((step) => mover(step.position) !== opponent.color);
    const undo = 2 * own >= from.length && (() => cut(moves.slice(0, 2 * own)));
    const names = {
      [other(opponent.color)]: YOU,
      [opponent.color]: `outflank as ${opponent.player}`,
    };
    const review = () =>
      app.openRecord({ moves, ...names, date: today() }, { tab: "review", at: "" });
    const hasMoves = moves !== from;
    return [
      { label: "Take back", icon: "undo", keys: ["u"], run: undo, isWorded: true },
      {
        label: "Again",
        icon: "first",
        keys: ["r"],
        run: hasMoves && (() => cut(from)),
        isWorded: true,
      },
      { label: "Save and review", icon: "chart", run: hasMoves && review, isWorded: true },
      { label: "Stop", icon: "close", run: () => look(app, { sparring: null }), isWorded: true },
    ];
  }

  /** @param {string} square */
  pick(square) {
    this.#change({ moves: this.#bout.moves + square });
  }

  /**
   * @param {Bout} bout
   * @param {AbortSignal} signal
   */
  async #reply({ opponent, level, moves }, signal) {
    const fields = { opponent, level, line: { moves } };
    const { move, known, check } = await this.#app.trainer.run("spar", fields, signal);
    const news = known
      ? `They played ${move} here in ${known.games} of ${counted(known.of, "game")}.`
      : `No game of theirs came here. Level ${level} plays ${move}.`;
    const departure =
      check.by === "player"
        ? `You left your repertoire at move ${check.leftAt} with ${check.played}. It has ${check.expected.join(" or ")}.`
        : "";
    this.#app.notices.speak(news);
    this.#change({ moves: moves + move, news, departure });
  }

  /** @param {Partial<Bout>} changes */
  #change(changes) {
    look(this.#app, { sparring: { ...this.#bout, ...changes } });
  }
}
