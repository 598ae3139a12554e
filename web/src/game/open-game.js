// The game on the board: a read-only copy of a saved game, its tree, and the way to change it.

import { EngineGone } from "../engine/engine.js";
import { Queue } from "../engine/queue.js";
import { changed, Outdated } from "./changes.js";
import { newId, toRecord } from "./saved.js";
import { Tree } from "./tree.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { Store } from "../storage/store.js" */
/** @import { SavedGame, Summary } from "../types.js" */
/** @import { ChangeFields, ChangeName } from "./changes.js" */
/** @import { Node } from "./tree.js" */

export class OpenGame {
  /** Whether the store has it. If not, it is a draft, which its first change saves. */
  isSaved = false;
  /** @type {number | undefined} Its place among the games of a page that a command wrote. */
  number;
  /** @type {Summary} */
  summary = { outcome: null, opening: null, xot: false, scores: [] };
  /** How many changes wait for the store. */
  pending = 0;
  #summarized = "";
  #queue = new Queue();
  #engine;
  #store;

  /**
   * @param {SavedGame} saved
   * @param {Tree} tree
   * @param {{ engine: Engine, store: Store }} services
   */
  constructor(saved, tree, { engine, store }) {
    this.saved = saved;
    this.tree = tree;
    /** The game's last position. A variation may go on from it. */
    this.end = tree.root;
    this.#engine = engine;
    this.#store = store;
  }

  /**
   * @param {SavedGame} saved
   * @param {{ engine: Engine, store: Store }} services
   */
  static async replay(saved, services) {
    const [start] = await services.engine.ask("line", { start: saved.game.start, moves: "" });
    const game = new OpenGame(saved, new Tree(start, services.engine), services);
    await game.#show(saved);
    return game;
  }

  get id() {
    return this.saved.id;
  }

  get root() {
    return this.tree.root;
  }

  /** The names, the date and so on. */
  get details() {
    return this.saved.game;
  }

  get match() {
    return this.saved.game.match;
  }

  get study() {
    return this.saved.study;
  }

  get record() {
    return toRecord(this.saved);
  }

  /**
   * The pending work that input must wait for: changes being saved, and positions being fetched.
   */
  get awaited() {
    return [...(this.pending ? [this.#queue.idle] : []), ...this.tree.reaching];
  }

  /** How it ended: as recorded, or else as the last board shows. */
  get outcome() {
    return (this.details.result ? this.summary.outcome : this.end.step.outcome) ?? null;
  }

  /**
   * Whether a position arose in the game, and not only in a variation.
   * @param {Node} node
   */
  isPlayed(node) {
    return this.end.moves.startsWith(node.moves);
  }

  /**
   * Applies a change to what the store has now, and takes in the result.
   * @template {ChangeName} Name
   * @param {Name} name
   * @param {ChangeFields<Name>} fields
   */
  change(name, fields) {
    const apply = (/** @type {SavedGame} */ saved) => changed(saved, name, fields);
    return this.#inTurn(async () => {
      try {
        const { earlier, later, isSaved } = await this.#store.change(this.saved, apply);
        // If saving failed, this copy gets a new id, so that it never replaces the stored one.
        const id = this.isSaved && !isSaved && later !== earlier ? newId() : later.id;
        await this.#show(id === later.id ? later : { ...later, id });
        if (later !== earlier) this.isSaved = isSaved;
        return { earlier, later: this.saved };
      } catch (error) {
        if (error instanceof Outdated) await this.#reload();
        throw error;
      }
    });
  }

  /** Takes in what another browser tab has done. */
  refresh() {
    return this.#inTurn(() => this.#reload());
  }

  async #reload() {
    const saved = await this.#store.game(this.id);
    if (saved) await this.#show(saved.revision === this.saved.revision ? this.saved : saved);
    if (saved !== undefined) this.isSaved = saved !== null;
  }

  /**
   * @template T
   * @param {() => Promise<T>} work
   */
  #inTurn(work) {
    this.pending++;
    return this.#queue.add(() => work().finally(() => this.pending--));
  }

  /** @param {SavedGame} saved */
  async #show(saved) {
    const lines = [saved.game.moves, ...saved.study.lines];
    // The summary comes first, since `StoredReviews` loads a game's lines when asked for it.
    const summary = await this.#summarize(saved);
    const ends = await Promise.all(lines.map((moves) => this.tree.reach(moves)));
    this.tree.arrange(ends);
    [this.saved, this.end, this.summary] = [saved, ends[0], summary];
  }

  /** @param {SavedGame} saved */
  async #summarize(saved) {
    const { result, extras, moves } = saved.game;
    // The summary depends only on these, so a move in Play need not wait for a new one.
    const key = JSON.stringify([result, saved.study.xot, extras && moves]);
    if (key === this.#summarized) return this.summary;
    try {
      const summary = await this.#engine.ask("summary", toRecord(saved));
      this.#summarized = key;
      return summary;
    } catch (error) {
      if (error instanceof EngineGone) return this.summary;
      throw error;
    }
  }
}
