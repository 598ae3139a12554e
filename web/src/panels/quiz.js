// A review's mistakes as puzzles: each answer is hidden until it is found or asked for.

import { button, h } from "../ui/dom.js";
import { disc } from "../ui/icons.js";
import { amount, title } from "../ui/words.js";

/** @import { App } from "../app.js" */
/** @import { Node } from "../game/tree.js" */
/** @import { MarkedMove } from "../types.js" */

export class Quiz {
  #app;
  /** @type {WeakMap<Node, { feedback: string, isOver: boolean }>} How the last try there went. */
  #tries = new WeakMap();

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  /**
   * @param {Node} node
   * @param {MarkedMove | undefined} move  The game's move there.
   */
  asks(node, move) {
    return Boolean(this.#app.view.state.isQuiz && move?.mark && !this.#tries.get(node)?.isOver);
  }

  /** @param {Node} node */
  praise(node) {
    const tried = this.#tries.get(node);
    return this.#app.view.state.isQuiz && tried?.isOver ? tried.feedback : "";
  }

  /**
   * @param {Node} node
   * @param {MarkedMove} mistake
   */
  card(node, { color, move, grade }) {
    const feedback = this.#tries.get(node)?.feedback;
    return [
      h(
        "div",
        { class: "heading" },
        h("h2", {}, disc(color), `${node.ply + 1}. ${title(color)} plays ${move}`),
        h("span", { class: `grade ${grade}` }, title(grade)),
      ),
      feedback
        ? h("p", { class: "feedback wrong" }, feedback)
        : h("p", { class: "task" }, `Find a better move for ${title(color)}.`),
      h(
        "div",
        { class: "buttons" },
        button("Show the answer", () => this.#note(node, "", true)),
      ),
    ];
  }

  /**
   * Judges a move, which is added to neither the game nor its study.
   * @param {Node} node
   * @param {MarkedMove} mistake
   * @param {string} square
   */
  async attempt(node, { position, move, best }, square) {
    const { engine, isReadOnly } = this.#app;
    if (square === best) return this.#note(node, `Right: ${square} is best.`, true);
    if (square === move) return this.#note(node, "That is the game's move. Try again.", false);
    if (isReadOnly)
      return this.#note(node, `${square} is not the engine's choice. Try again.`, false);
    const { mark, loss, exact } = await engine.run("check", { position, move: square });
    const cost = `${square} loses ${exact ? "" : "about "}${amount(loss, true)} discs. Try again.`;
    this.#note(node, mark ? cost : `Right: ${square} is good too.`, !mark);
  }

  /**
   * @param {Node} node
   * @param {string} feedback
   * @param {boolean} isOver
   */
  #note(node, feedback, isOver) {
    this.#tries.set(node, { feedback, isOver });
    this.#app.notices.speak(feedback);
    this.#app.render();
  }
}
