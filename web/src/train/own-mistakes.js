// Brings the player's mistakes from kept reviews into the drills.

import { reviewKey } from "../engine/reviews.js";
import { Task } from "../engine/task.js";
import { COLORS } from "../game/cells.js";
import { YOU } from "../game/saved.js";
import { changeSettings, settings } from "../storage/settings.js";
import { button, fill, h } from "../ui/dom.js";
import { field } from "../ui/forms.js";
import { counted } from "../ui/words.js";

/** @import { App } from "../app.js" */
/** @import { Color, GameRecord, JournalEntry } from "../types.js" */

const DRILLED_MARKS = ["mistake", "blunder"];

export class OwnMistakes {
  onChange = () => {};
  #app;
  #task = new Task();
  /** @type {Set<string>} The key and the colour of each review that has been gathered. */
  #done = new Set();
  #name = h("input", { name: "trainee", autocomplete: "off", value: settings().trainee });
  #others = h("div", { class: "others" });
  form = h(
    "form",
    { class: "card own", onsubmit: (event) => event.preventDefault() },
    field("Your name in games", this.#name),
    h(
      "p",
      { class: "quiet" },
      "Your mistakes in reviewed games are drilled too: under this name, and against the engine.",
    ),
    this.#others,
  );

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.form.addEventListener("change", () => {
      changeSettings({ trainee: this.#name.value.trim() });
      app.render();
    });
  }

  /** Looks through the reviews, once each time that the tab is shown. */
  gather() {
    const { engine, store, trainer } = this.#app;
    const name = settings().trainee ?? "";
    if (!engine.isUp) return;
    this.#task.ensure(`${engine.fileVersion} ${name}`, async (signal) => {
      const keys = await store.reviewKeys();
      const sides = keys.size > 0 ? await this.#sides(name, signal) : [];
      for (const { record, color, player, from } of sides) {
        const both = [true, false].map((xot) => reviewKey(record.start, record.moves, xot));
        const key = both.find((it) => keys.has(it));
        if (!key || signal.aborted || this.#done.has(key + color + from)) continue;
        const moves = (await store.review(key))?.review.moves ?? [];
        /** @type {Partial<JournalEntry>[]} */
        const mistakes = moves
          .filter((it) => it.move !== "pass")
          .slice(from)
          .filter((it) => it.color === color && DRILLED_MARKS.includes(it.mark ?? ""))
          .map(({ position, move: played, best, notes: [note = ""] }) => {
            return { kind: "mistake", position, played, best, note, player };
          });
        await trainer.note(mistakes);
        this.#done.add(key + color + from);
      }
      await this.#offerOthers(name, signal);
    });
  }

  /**
   * Takes mistakes out of the drills.
   * @param {string[]} positions
   */
  async dismiss(positions) {
    await this.#note("dismissal", positions);
    const undo = () => this.#note("reinstatement", positions);
    this.#app.notices.toast(`Dismissed ${counted(positions.length, "mistake")}.`, undo);
  }

  /**
   * @param {"dismissal" | "reinstatement"} kind
   * @param {string[]} positions
   */
  async #note(kind, positions) {
    await this.#app.trainer.note(positions.map((position) => ({ kind, position })));
    // The next render runs `gather` again, which refreshes the offers to dismiss.
    this.#task.cancel();
    this.onChange();
  }

  leave() {
    this.#task.cancel();
  }

  /**
   * The player's side of each saved game, and of their last games in the open files.
   * @param {string} name
   * @param {AbortSignal} signal
   * @returns {Promise<{ record: GameRecord, color: Color, player: string, from: number }[]>}
   */
  async #sides(name, signal) {
    const { engine, store, trainer } = this.#app;
    const saved = (await store.latest(Number.POSITIVE_INFINITY)).games.map(({ game }) => game);
    const names = [...new Set(saved.flatMap(({ black, white }) => [black ?? YOU, white ?? YOU]))];
    const own = [YOU, ...(name ? await trainer.run("spellings", { name, names }, signal) : [])];
    const sides = saved.flatMap((record) =>
      COLORS.filter((color) => own.includes(record[color] ?? "")).map((color) => ({
        record,
        color,
        player: record[color] === YOU ? YOU : name,
        // The moves that a game began with were someone else's.
        from: record.match?.from ?? 0,
      })),
    );
    const inFiles = name ? await engine.run("gamesOf", { player: name }, { signal }) : [];
    return [...sides, ...inFiles.map((side) => ({ ...side, player: name, from: 0 }))];
  }

  /**
   * Offers to dismiss the mistakes that were gathered under each earlier name, which may be wrong.
   * @param {string} name
   * @param {AbortSignal} signal
   */
  async #offerOthers(name, signal) {
    const groups = await this.#app.trainer.run("mistakesOfOthers", { name }, signal);
    const offers = groups
      .filter(([player]) => player !== YOU)
      .map(([player, positions]) => {
        const words = `Dismiss ${counted(positions.length, "mistake")} of `;
        const label = h("span", { class: "name" }, words, h("bdi", {}, player));
        return button(label, () => this.dismiss(positions), { class: "link" });
      });
    signal.throwIfAborted();
    fill(this.#others, offers);
  }
}
