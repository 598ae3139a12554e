// An opponent of the open files: their openings as a tree, and their habits against the repertoire.

import { opponent as other } from "../game/cells.js";
import { noGames } from "../panels/no-games.js";
import { button, fill, h } from "../ui/dom.js";
import { field, formValues, select, setForm } from "../ui/forms.js";
import { PlayerBox } from "../ui/names.js";
import { scoreBadge } from "../ui/score.js";
import { amount, counted, percent, spaced, title } from "../ui/words.js";
import { ColorChoice } from "./color-choice.js";
import { ownScene, Pending, PendingSteps } from "./pending.js";
import { look, viewOf } from "./train-view.js";

/** @import { App } from "../app.js" */
/** @import { Action, Branch, Habit, Label, Listing, Opponent, Panel, TrainingTasks } from "../types.js" */

/** @type {[number, string][]} */
const LEVELS = Array.from({ length: 10 }, (_, at) => [at + 1, `Level ${at + 1}`]);

/** @implements {Panel} */
export class OpponentPart {
  #app;
  #steps;
  /** @type {Pending<Listing>} */
  #files;
  /** @type {Pending<TrainingTasks["tree"][1]>} */
  #tree;
  /** @type {Pending<TrainingTasks["habits"][1]>} */
  #habits;
  #color;
  #player = new PlayerBox((like) => this.#app.engine.run("players", { like }));
  #form;
  /** @type {unknown} The view's choice, as the form last took it. */
  #chosen;
  #head = h("div", { class: "card" });
  #branches = h("div", { class: "branches" });
  #lists = h("div", { class: "habits" });

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#steps = new PendingSteps(app);
    this.#files = new Pending(app);
    this.#tree = new Pending(app);
    this.#habits = new Pending(app);
    this.#color = new ColorChoice(app);
    this.#form = h(
      "form",
      { class: "card scouted", onsubmit: (event) => event.preventDefault() },
      this.#player.field,
      field("Since", h("input", { name: "since", placeholder: "year", autocomplete: "off" })),
      this.#player.suggestions,
      this.#color.element,
      select("Spar on at", "level", LEVELS, ""),
    );
    this.#form.addEventListener("change", () => {
      const { player, since, level } = formValues(this.#form);
      look(app, { opponent: { player, since, level } });
    });
    this.element = h(
      "div",
      { class: "opponent" },
      this.#head,
      this.#branches,
      this.#lists,
      this.#form,
    );
  }

  /** @returns {Opponent} */
  get #opponent() {
    const { opponent, color } = viewOf(this.#app);
    return { player: opponent.player, since: opponent.since, color: other(color) };
  }

  update() {
    const { engine, trainer } = this.#app;
    const [view, opponent] = [viewOf(this.#app), this.#opponent];
    if (view.opponent !== this.#chosen) setForm(this.#form, view.opponent);
    this.#chosen = view.opponent;
    this.#color.update();
    this.#steps.follow({ moves: view.scouted });
    this.#files.ask("", (signal) => engine.run("games", {}, { signal }));
    const [hasFiles, position] = [this.#files.last?.total, this.#steps.fresh?.at(-1)?.position];
    const isChosen = hasFiles && opponent.player;
    if (isChosen && position) {
      const fields = { opponent, position };
      this.#tree.ask(fields, (signal) => trainer.run("tree", fields, signal));
      this.#habits.ask([opponent, trainer.versions.repertoires], (signal) =>
        trainer.run("habits", { opponent }, signal),
      );
    }
    this.#form.hidden = !hasFiles;
    const tree = isChosen ? this.#tree.last : undefined;
    // The last position's rows stay until this one's arrive, so that the panel does not flicker.
    if (tree && !this.#found) return;
    fill(this.#head, this.#heading(tree));
    fill(
      this.#branches,
      tree?.branches.map((it) => this.#branch(view.scouted, it)),
    );
    fill(this.#lists, tree?.results.games ? this.#habitLists() : null);
  }

  /** The tree of the position on the board, once that is known. */
  get #found() {
    return this.#opponent.player && this.#steps.fresh ? this.#tree.fresh : undefined;
  }

  leave() {
    for (const pending of [this.#steps, this.#files, this.#tree, this.#habits]) pending.stop();
  }

  scene() {
    const first = this.#found?.branches.filter(({ depth }) => depth === 0) ?? [];
    /** @type {[string, Label][]} */
    const labels = first.map(({ moves, share, games }, rank) => [
      moves[0],
      {
        text: percent(share),
        kind: `scored ${rank ? "good" : "top"}`,
        spoken: counted(games, "game"),
      },
    ]);
    const scene = ownScene(this.#app, this.#steps.last?.at(-1), this.#steps.fresh);
    return { ...scene, labels: Object.fromEntries(labels) };
  }

  /** @returns {Action[]} */
  actions() {
    const app = this.#app;
    const { scouted: moves, opponent } = viewOf(app);
    const go = (/** @type {string} */ scouted) =>
      scouted !== moves && (() => look(app, { scouted }));
    const usual = this.#found?.branches[0]?.moves[0] ?? "";
    const prepare = () => look(app, { part: "repertoire", line: { moves } });
    const terms = { opponent: this.#opponent, level: opponent.level, news: "", departure: "" };
    const spar = () => look(app, { sparring: { ...terms, from: moves, moves } });
    return [
      { label: "Start", icon: "first", keys: ["Home"], run: go("") },
      { label: "Previous move", icon: "back", keys: ["ArrowLeft"], run: go(moves.slice(0, -2)) },
      { label: "Next move", icon: "forward", keys: ["ArrowRight"], run: go(moves + usual) },
      { label: "Prepare this", icon: "edit", keys: ["p"], run: prepare, isWorded: true },
      { label: "Spar", icon: "flag", keys: ["r"], run: this.#found && spar, isWorded: true },
    ];
  }

  /** @param {string} square */
  pick(square) {
    look(this.#app, { scouted: viewOf(this.#app).scouted + square });
  }

  /** @param {TrainingTasks["tree"][1] | undefined} tree */
  #heading(tree) {
    const [{ player, color }, { scouted }] = [this.#opponent, viewOf(this.#app)];
    if (this.#files.last?.total === 0) {
      return noGames(
        this.#app,
        "Prepare for an opponent",
        "Open games with players' names, such as WTHOR's.",
      );
    }
    if (!player) return h("h2", {}, "Whom will you play?");
    if (!tree)
      return h(
        "p",
        { class: this.#tree.refusal && "refused" },
        this.#tree.refusal || "Reading the games",
      );
    const { games, wins, draws, losses } = tree.results;
    const change = () => this.#player.input.focus();
    return [
      h(
        "div",
        { class: "heading" },
        h("h2", { class: "name" }, h("bdi", {}, player)),
        button("Change", change, { class: "link" }),
      ),
      h(
        "p",
        { class: "quiet" },
        `${counted(games, "game")} with ${title(color)}: ${wins} won, ${draws} drawn, ${losses} lost`,
      ),
      scouted &&
        h(
          "p",
          {},
          spaced(scouted),
          tree.branches.length === 0 && h("small", {}, " No game of theirs goes on from here."),
        ),
    ];
  }

  /**
   * @param {string} root
   * @param {Branch} branch
   */
  #branch(
    root,
    { depth, moves, from, isOpponents, share, games, wins, draws, losses, score, opening },
  ) {
    const own = moves.slice(from);
    const results = `they won ${wins}, drew ${draws} and lost ${losses}`;
    const parts = Object.entries({ win: wins, draw: draws, loss: losses }).map(([name, count]) => {
      const part = h("span", { class: name });
      part.style.flexGrow = String(count);
      return part;
    });
    const row = button(
      [
        h(
          "span",
          { class: "name" },
          h(isOpponents ? "b" : "span", {}, own[0]),
          ` ${own.slice(1).join(" ")} `,
          h("small", {}, opening),
        ),
        h("span", { class: "tally" }, percent(share), h("small", {}, games)),
        h("span", { class: "outcomes", title: title(results) }, parts),
        scoreBadge(score, false),
      ],
      () => look(this.#app, { scouted: root + moves.join("") }),
      { "aria-label": `${moves.join(" ")}: ${counted(games, "game")}, ${results}` },
    );
    row.style.setProperty("--depth", String(depth));
    return row;
  }

  #habitLists() {
    const habits = this.#habits.fresh;
    if (!habits) return h("p", { class: "quiet" }, this.#habits.refusal || "Scoring their habits");
    const row = (/** @type {Habit} */ { moves, games, of, loss, isAnswered }, isWeak = false) => {
      const facts = [
        `${games} of ${counted(of, "game")}`,
        isWeak && `loses ${amount(loss ?? 0, false)}`,
        isWeak && !isAnswered && "no answer yet",
      ];
      return button(
        [
          h("span", {}, `${moves.slice(0, -1).join(" ")} `, h("b", {}, moves.at(-1))),
          h("small", {}, facts.filter(Boolean).join(" · ")),
        ],
        () => look(this.#app, { scouted: moves.join("") }),
      );
    };
    return [
      h("h3", {}, "Where they go wrong"),
      habits.weak.map((it) => row(it, true)),
      habits.weak.length === 0 &&
        h("p", { class: "quiet" }, "No move that they repeat in your lines loses 2 discs."),
      habits.unanswered.length > 0 && h("h3", {}, "What you have no answer to"),
      habits.unanswered.map((it) => row(it)),
    ];
  }
}
