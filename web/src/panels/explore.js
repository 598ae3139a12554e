// The opening explorer: what people played here in the open file, beside the engine's scores.

import { gameRow } from "../dialogs/game-lists.js";
import { LiveAnalysis } from "../engine/live-analysis.js";
import { Task } from "../engine/task.js";
import { forBlack, mover } from "../game/cells.js";
import { pathTo } from "../game/tree.js";
import { button, fill, h } from "../ui/dom.js";
import { field, formValues, setForm } from "../ui/forms.js";
import { PlayerBox } from "../ui/names.js";
import { gameScene, stepActions } from "../ui/navigation.js";
import { scoreBadge } from "../ui/score.js";
import { counted, pairing, percent } from "../ui/words.js";
import { noGames } from "./no-games.js";

/** @import { App } from "../app.js" */
/** @import { ExploredMove, Jobs, Label, Listed, Panel, Scene } from "../types.js" */

/** A smaller part of the bar has no room for its percentage. */
const LEAST_LABELLED_PERCENT = 15;

/** @implements {Panel} */
export class ExplorePanel {
  isOfCollection = true;
  #app;
  #live;
  #task = new Task();
  /** @type {{ name: string, total: number, found?: Jobs["explore"][1], refusal?: string } | undefined} */
  #state;
  #head = h("div", { class: "card" });
  #table = h("div", { class: "explored" });
  #examples = h("ul", { class: "games" });
  #player = new PlayerBox((like) => this.#app.engine.run("players", { like }));
  #filter = h(
    "form",
    { class: "filter card", onsubmit: (event) => event.preventDefault() },
    this.#player.field,
    field("Since", h("input", { name: "since", placeholder: "year", autocomplete: "off" })),
    field("Until", h("input", { name: "until", placeholder: "year", autocomplete: "off" })),
    this.#player.suggestions,
  );
  /** @type {unknown} The view's filter, as the form last took it. */
  #shownFilter;
  /** @type {{ id: string, number: number } | undefined} The example game that was opened last. */
  #example;
  element = h("div", { class: "explore" }, this.#head, this.#table, this.#filter, this.#examples);

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#live = new LiveAnalysis(app.engine, () => app.render());
    this.#filter.addEventListener("change", () => {
      const { player, since, until } = formValues(this.#filter);
      app.look({ explore: { player, since, until } });
    });
  }

  /** What was played in the position on the board, once that is known. */
  get #found() {
    const found = this.#state?.found;
    return found?.position === this.#app.node.step.position ? found : undefined;
  }

  update() {
    const app = this.#app;
    const { step } = app.node;
    const filter = app.view.state.explore;
    if (filter !== this.#shownFilter) setForm(this.#filter, filter);
    this.#shownFilter = filter;
    const fields = { position: step.position, ...filter };
    this.#task.ensure(JSON.stringify([fields, app.engine.fileVersion]), async (signal) => {
      const { name, total } = await app.engine.run("games", {}, { signal });
      const outcome = await app.engine.run("explore", fields, { signal }).then(
        (found) => ({ found }),
        (error) => ({ refusal: error.message }),
      );
      if (signal.aborted) return;
      this.#state = { name, total, ...outcome };
      if ("refusal" in outcome && total > 0) this.#player.suggest();
      app.render();
    });

    const [state, found] = [this.#state, this.#found];
    if (found?.games || found?.variations) this.#live.follow(step);
    else this.#live.stop();
    this.#filter.hidden = !state?.total;
    // The last position's rows stay until this one's arrive, so that the panel does not flicker.
    if (state?.found && !found) return;
    fill(this.#head, this.#heading(), this.#following());
    fill(
      this.#table,
      found?.moves.map((move) => this.#row(move)),
      found?.variations?.map(({ move, lines }) =>
        button(
          [
            h("b", {}, move),
            h("span", { class: "quiet lone" }, `in ${counted(lines, "variation")}`),
          ],
          () => this.pick(move),
        ),
      ),
      found?.ambiguousDates &&
        h(
          "p",
          { class: "card refused" },
          `${counted(found.ambiguousDates, "game")} left out: the date does not show which number is the day.`,
        ),
    );
    const row = (/** @type {Listed} */ example) => {
      const { number, record, summary } = example;
      const isOpen = this.#example?.id === app.game.id && this.#example.number === number;
      const open = () => this.#openExample(example);
      return h("li", {}, gameRow(record, summary, [`#${number}`, record.date], open, isOpen));
    };
    fill(this.#examples, found?.examples.map(row));
  }

  leave() {
    this.#task.cancel();
    this.#live.stop();
  }

  /** @returns {Scene} */
  scene() {
    const { moves = [], games = 0 } = this.#found ?? {};
    /** @type {[string, Label][]} */
    const labels = moves.map((it, rank) => {
      const text = percent(it.games / games);
      return [
        it.move,
        { text, kind: `scored ${rank ? "good" : "top"}`, spoken: counted(it.games, "game") },
      ];
    });
    return { ...gameScene(this.#app), labels: Object.fromEntries(labels) };
  }

  actions() {
    return stepActions(this.#app);
  }

  /** @param {string} square */
  pick(square) {
    return this.#app.explore(square);
  }

  /**
   * Opens an example game at the position on the board. Its moves are already in this orientation.
   * @param {Listed} example
   */
  async #openExample({ number, record }) {
    const app = this.#app;
    const { position } = app.node.step;
    const steps = await app.engine.ask("line", { start: record.start, moves: record.moves });
    const ply = Math.max(
      steps.findIndex((step) => step.position === position),
      0,
    );
    await app.openRecord(record, { at: record.moves.slice(0, 2 * ply) });
    this.#example = { id: app.game.id, number };
    app.notices.toast(`Opened game #${number}, after move ${ply}.`);
    app.render();
    this.element.closest(".panel")?.scrollTo(0, 0);
  }

  /** Says which game is on the board, and how it went on. */
  #following() {
    const { game, node } = this.#app;
    if (this.#example?.id !== game.id) return null;
    const next = game.isPlayed(node) && pathTo(game.end)[node.ply];
    const onward =
      next && button(`Next: ${next.step.move}`, () => this.#app.go(next), { class: "link" });
    const name = h("bdi", { class: "name" }, `#${this.#example.number} ${pairing(game.details)}`);
    return h("div", { class: "heading task following" }, name, onward);
  }

  #heading() {
    if (!this.#state) return h("h2", {}, "Reading the games");
    const { name, total, found, refusal } = this.#state;
    if (total === 0)
      return noGames(
        this.#app,
        "See what people played",
        "The explorer counts the moves in WTHOR, or in your own games.",
      );
    if (!found) return h("p", { class: "refused" }, refusal);
    return h(
      "div",
      { class: "heading" },
      h("h2", {}, found.games ? counted(found.games, "game") : "No game came here"),
      h("bdi", { class: "quiet name" }, name),
    );
  }

  /** @param {ExploredMove} explored */
  #row({ move, games, wins, draws, losses, firstYear, lastYear }) {
    const { step } = this.#app.node;
    const side = mover(step.position);
    const { analysis, book } = this.#live.of(step);
    const searched = analysis?.moves.find((it) => it.move === move);
    // The book has looked far deeper than this search will.
    const scored = (!searched?.exact && book.find((it) => it.move === move)) || searched;
    const [black, white] = side === "black" ? [wins, losses] : [losses, wins];
    const parts = Object.entries({ black, drawn: draws, white }).map(([name, count]) => {
      const width = (100 * count) / (wins + draws + losses || 1);
      const part = h(
        "span",
        { class: name },
        width >= LEAST_LABELLED_PERCENT && `${width.toFixed(0)}%`,
      );
      part.style.width = `${width}%`;
      return part;
    });
    const years = [...new Set([firstYear, lastYear])].filter(Boolean).join("–");
    const results = `Black won ${black}, ${draws} drawn, White won ${white}`;
    return button(
      [
        h("b", {}, move),
        h("span", { class: "tally" }, games.toLocaleString("en"), h("small", {}, years)),
        h("span", { class: "results", title: results }, parts),
        scored
          ? scoreBadge(forBlack(side, scored.score), scored.exact)
          : h("span", { class: "score" }, "…"),
      ],
      () => this.pick(move),
      { "aria-label": `${move}, ${counted(games, "game")}. ${results}` },
    );
  }
}
