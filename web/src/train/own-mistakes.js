// Brings the player's mistakes from kept reviews into the drills.

import { reviewKey } from "../engine/reviews.js";
import { Task } from "../engine/task.js";
import { COLORS } from "../game/cells.js";
import { changeSettings, settings } from "../storage/settings.js";
import { h } from "../ui/dom.js";
import { field } from "../ui/forms.js";

/** @import { App } from "../app.js" */
/** @import { Color, GameRecord, JournalEntry } from "../types.js" */

/** The player's name in a game against the engine. */
export const YOU = "You";
const DRILLED_MARKS = ["mistake", "blunder"];

export class OwnMistakes {
  #app;
  #task = new Task();
  /** @type {Set<string>} Each review that this page has been through, with the side. */
  #done = new Set();
  #name = h("input", { name: "trainee", autocomplete: "off", value: settings().trainee });
  form = h(
    "form",
    { class: "card own", onsubmit: (event) => event.preventDefault() },
    field("Your name in games", this.#name),
    h(
      "p",
      { class: "quiet" },
      "Your mistakes in reviewed games are drilled too: under this name, and against the engine.",
    ),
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
      for (const { record, color } of keys.size > 0 ? await this.#sides(name, signal) : []) {
        const both = [true, false].map((xot) => reviewKey(record.start, record.moves, xot));
        const key = both.find((it) => keys.has(it));
        if (!key || signal.aborted || this.#done.has(key + color)) continue;
        const moves = (await store.review(key))?.review.moves ?? [];
        /** @type {Partial<JournalEntry>[]} */
        const mistakes = moves
          .filter((it) => it.color === color && DRILLED_MARKS.includes(it.mark ?? ""))
          .map(({ position, move: played, best, notes: [note = ""] }) => {
            return { kind: "mistake", position, played, best, note };
          });
        await trainer.note(mistakes);
        this.#done.add(key + color);
      }
    });
  }

  leave() {
    this.#task.cancel();
  }

  /**
   * The player's side of each saved game, and of their last games in the open files.
   * @param {string} name
   * @param {AbortSignal} signal
   * @returns {Promise<{ record: GameRecord, color: Color }[]>}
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
      })),
    );
    return [...sides, ...(name ? await engine.run("gamesOf", { player: name }, { signal }) : [])];
  }
}
