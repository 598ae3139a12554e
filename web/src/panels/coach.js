// One player's games in the open files: a report, and puzzles from the moves that were missed.

import { openListed } from "../dialogs/game-lists.js";
import { coach } from "../engine/coaching.js";
import { Task } from "../engine/task.js";
import { fill, h } from "../ui/dom.js";
import { choice, formValues, setForm } from "../ui/forms.js";
import { PlayerBox } from "../ui/names.js";
import { gameScene, stepActions } from "../ui/navigation.js";
import { noGames } from "./no-games.js";
import { Puzzles } from "./puzzles.js";
import { report } from "./report.js";

/** @import { App } from "../app.js" */
/** @import { Coaching, Panel } from "../types.js" */

/** @implements {Panel} */
export class CoachPanel {
  isOfCollection = true;
  #app;
  #puzzles;
  #player = new PlayerBox((like) => this.#app.engine.run("players", { like }));
  #form = h(
    "form",
    { class: "card", onsubmit: (event) => event.preventDefault() },
    h(
      "div",
      { class: "columns" },
      this.#player.field,
      choice(
        "Show",
        "part",
        [
          ["report", "Report"],
          ["puzzles", "Puzzles"],
        ],
        "report",
      ),
    ),
    this.#player.suggestions,
  );
  #progress = h("div", { class: "working quiet" });
  #body = h("div");
  element = h("div", { class: "coach" }, this.#form, this.#progress, this.#body);
  #task = new Task();
  /** The files and the player that `#state` is about. */
  #key = "";
  /** @type {{ coaching?: Coaching, lacks?: "names" | "player", isDone?: boolean }} */
  #state = {};
  /** @type {unknown} The report is long, so it is drawn only when it changes. */
  #drawn;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#puzzles = new Puzzles(app, (game, move) => this.#open(game, move, false));
    this.#form.addEventListener("change", () => {
      app.look({ coach: { ...app.view.state.coach, ...formValues(this.#form) } });
    });
  }

  get #hasPuzzle() {
    const isAsked = this.#app.view.state.coach.part === "puzzles" && this.#state.coaching;
    return Boolean(isAsked) && this.#puzzles.isReady;
  }

  update() {
    const app = this.#app;
    const { player, part } = app.view.state.coach;
    const key = `${app.engine.fileVersion} ${player}`;
    if (key !== this.#key) {
      [this.#key, this.#state] = [key, { coaching: app.coaching, isDone: app.isReadOnly }];
      setForm(this.#form, { player, part });
    }
    const { coaching, lacks, isDone } = this.#state;
    if (!isDone && app.engine.isUp) this.#task.ensure(key, (signal) => this.#work(player, signal));
    else this.#task.cancel();

    this.#form.hidden = app.isReadOnly || lacks === "names" || !player;
    const done = coaching?.report.games ?? 0;
    const share = h("progress", {
      value: coaching && done / coaching.total,
      "aria-label": "Reviews",
    });
    const words = coaching ? `Reviewed ${done} of ${coaching.total}` : "Reviewing";
    fill(this.#progress, !isDone && [words, share]);
    if (coaching && part === "puzzles") {
      fill(this.#body, this.#puzzles.card(coaching));
      this.#drawn = undefined;
    } else if (this.#drawn !== this.#state) {
      fill(this.#body, coaching ? report(coaching, this.#open) : this.#absence());
      this.#drawn = this.#state;
    }
  }

  leave() {
    this.#task.cancel();
    this.#puzzles.leave();
  }

  scene() {
    if (this.#hasPuzzle) return this.#puzzles.scene();
    const scene = gameScene(this.#app);
    // A tap that is meant for a puzzle must not become a variation.
    if (this.#app.view.state.coach.part === "puzzles") scene.accepts = "none";
    return scene;
  }

  actions() {
    return this.#hasPuzzle ? this.#puzzles.actions() : stepActions(this.#app);
  }

  /** @param {string} square */
  pick(square) {
    return this.#hasPuzzle ? this.#puzzles.pick(square) : this.#app.explore(square);
  }

  /**
   * @param {string} player  With none, it is the one who has most games.
   * @param {AbortSignal} signal
   */
  async #work(player, signal) {
    const app = this.#app;
    const [first] = await app.engine.run("players", { like: "" }, { signal });
    if (first && !player) return app.look({ coach: { ...app.view.state.coach, player: first[0] } });
    for await (const coaching of first ? coach(app, player, signal) : []) {
      // Returning to the tab restarts the work, so skip reports with fewer games than are shown.
      if (coaching.report.games < (this.#state.coaching?.report.games ?? 0)) continue;
      this.#state = { coaching };
      app.render();
    }
    signal.throwIfAborted();
    const { coaching } = this.#state;
    this.#state = {
      coaching,
      lacks: coaching ? undefined : first ? "player" : "names",
      isDone: true,
    };
    if (this.#state.lacks === "player") this.#player.suggest();
    app.render();
  }

  #absence() {
    const purpose =
      "Open games with players' names, for a report and puzzles from the moves missed.";
    const { lacks } = this.#state;
    const unknown = `No game with moves has a player called ${this.#app.view.state.coach.player}.`;
    const content =
      lacks === "names"
        ? noGames(this.#app, "Learn from your games", purpose)
        : h("p", { class: "refused" }, unknown);
    return lacks && h("div", { class: "card" }, content);
  }

  /**
   * Opens a game's review before one of its moves.
   * @param {number} number  The game's, in the open files.
   * @param {number} move
   * @param {boolean} isQuiz
   */
  #open = async (number, move, isQuiz) => {
    const app = this.#app;
    const [listed] = (await app.engine.run("games", { offset: number - 1 })).games;
    app.view.set({ isQuiz });
    await openListed(app, listed, {
      at: listed.record.moves.slice(0, 2 * (move - 1)),
      tab: "review",
    });
  };
}
