// Players' names: a box that suggests them, and a search among games that the engine does not hold.

import { Task } from "../engine/task.js";
import { button, fill, h } from "./dom.js";
import { field } from "./forms.js";

/** @import { Details } from "../types.js" */

/** @typedef {[name: string, games: number][]} Suggestions */

const MOST_SUGGESTIONS = 6;
const PLAIN = new Intl.Collator("en", { sensitivity: "base" });

/**
 * Tests whether each typed word begins a word of a name, in any case, order and accents.
 * @param {string} typed
 */
function isLike(typed) {
  const words = (/** @type {string} */ text) => text.normalize().match(/[^\s,]+/g) ?? [];
  const parts = words(typed);
  /** @type {Map<string, boolean>} Comparing is slow, and most names come again. */
  const known = new Map();
  return (/** @type {string} */ name) => {
    const begins = (/** @type {string} */ part) =>
      words(name).some((word) => PLAIN.compare(word.slice(0, part.length), part) === 0);
    if (!known.has(name)) known.set(name, parts.every(begins));
    return Boolean(known.get(name));
  };
}

/**
 * Tests whether one of a game's players is like the typed text.
 * @param {string} typed
 */
export function hasPlayer(typed) {
  const test = isLike(typed);
  return (/** @type {Details} */ { black, white }) => test(black ?? "") || test(white ?? "");
}

/**
 * The players of some games who are like the typed text, those with most games first.
 * @param {Details[]} games
 * @param {string} typed
 * @returns {Suggestions}
 */
export function playersLike(games, typed) {
  const names = games.flatMap(({ black, white }) => [black ?? "", white ?? ""]).filter(Boolean);
  const groups = Map.groupBy(names.filter(isLike(typed)), (name) => name);
  return [...groups.values()].sort((a, b) => b.length - a.length).map((it) => [it[0], it.length]);
}

/** A box for a name, with buttons under it. A `datalist` would hide "Lévy" once "levy" is typed. */
export class PlayerBox {
  input = h("input", { name: "player", type: "search", autocomplete: "off" });
  field = field("Player", this.input);
  suggestions = h("div", { class: "suggestions", role: "group", "aria-label": "Players" });
  #task = new Task();
  #find;

  /**
   * A chosen suggestion fires the input's `input` and `change` events.
   * @param {(typed: string) => Promise<Suggestions>} find
   */
  constructor(find) {
    this.#find = find;
    this.input.addEventListener("input", () => this.suggest());
    this.input.addEventListener("focus", () => this.suggest());
  }

  suggest() {
    const typed = this.input.value;
    this.#task.cancel();
    this.#task.ensure(typed, async (signal) => {
      const found = await this.#find(typed);
      const others = found.some(([name]) => name === typed) ? [] : found;
      const offer = (/** @type {Suggestions[0]} */ [name, games]) =>
        button(
          [h("bdi", { class: "name" }, name), h("small", {}, games)],
          () => this.#choose(name),
          {
            "aria-label": name,
          },
        );
      const labels = String(others.slice(0, MOST_SUGGESTIONS));
      // Keep the buttons if nothing changed. Leaving the box triggers another search, and new
      // buttons would swallow the click on one of them.
      if (signal.aborted || labels === this.suggestions.dataset.labels) return;
      this.suggestions.dataset.labels = labels;
      fill(this.suggestions, others.slice(0, MOST_SUGGESTIONS).map(offer));
    });
  }

  /** @param {string} name */
  #choose(name) {
    this.input.value = name;
    for (const type of ["input", "change"]) {
      this.input.dispatchEvent(new Event(type, { bubbles: true }));
    }
  }
}
