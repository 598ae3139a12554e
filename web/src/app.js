// What all parts of the page share: the open game, the view of it, and the ways to change either.

import { Orientation } from "./board/orientation.js";
import { Engine } from "./engine/engine.js";
import { Reviews } from "./engine/reviews.js";
import { writeAddress } from "./game/address.js";
import { changed, Outdated } from "./game/changes.js";
import { Edits } from "./game/edits.js";
import { OpenGame } from "./game/open-game.js";
import { fromRecord, holds, isBlank, newId } from "./game/saved.js";
import { Store } from "./storage/store.js";
import { Unsaved } from "./storage/unsaved.js";
import { Trainer } from "./train/trainer.js";
import { busyWith } from "./ui/busy.js";
import { Notices } from "./ui/notices.js";
import { spokenMove } from "./ui/words.js";
import { View } from "./view.js";

/** @import { ChangeFields, ChangeName } from "./game/changes.js" */
/** @import { Node } from "./game/tree.js" */
/** @import { Backend, GameRecord, Panel, SavedGame } from "./types.js" */
/** @import { ViewState } from "./view.js" */

/**
 * @typedef {object} Place
 * @property {string | null} [at]  The moves to the position to show. The default is the game's end.
 * @property {string} [tab]
 * @property {"push" | "replace"} [history]
 * @property {number} [number]  The game's place in a page that a command wrote.
 */

export class App {
  /** @type {Record<string, Panel>} */
  panels = {};
  tab = "";
  /** @type {OpenGame} Set by the first `open`, as is `node`. Nothing is drawn before that. */
  game = /** @type {any} */ (null);
  /** @type {Node} */
  node = /** @type {any} */ (null);
  /** This page's id, which a live game holds as `match.owner`. */
  owner = newId();
  /** How many saved games of an earlier release could not be read. */
  unreadable = 0;
  edits = new Edits();
  orientation = new Orientation();
  notices = new Notices();
  onRender = () => {};
  onClockTick = () => {};
  /** @type {() => unknown} Shows the list of games. */
  onGamesAdded = () => {};
  #openings = 0;

  /** @param {Backend} backend */
  constructor(backend) {
    this.isReadOnly = Boolean(backend.isReadOnly);
    this.coaching = backend.coaching;
    this.view = new View(this.isReadOnly);
    this.engine = new Engine(backend, (isUp) => this.#setEngineUp(isUp));
    this.engine.loading?.then(() => this.render());
    this.store = new Store(this.isReadOnly, (failure) => this.#setSaving(failure));
    this.store.onChangeElsewhere = (id) => id === this.game?.id && this.#refresh();
    this.unsaved = new Unsaved("games", this.#applyUnsaved);
    // A phone freezes the tabs that are out of sight, and they may miss a message.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden && this.game?.isSaved) this.#refresh();
    });
    this.reviews = new Reviews(this.engine, this.store);
    this.trainer = new Trainer(this);
    this.orientation.order = this.view.state.orientation ?? this.orientation.order;
  }

  get panel() {
    return this.panels[this.tab];
  }

  render() {
    if (this.game) this.onRender();
  }

  /**
   * Changes the view, and shows it.
   * @param {Partial<ViewState>} changes
   */
  look(changes = {}) {
    const { game, node, tab } = this;
    const at = tab === "play" && node === game.end ? null : node.moves;
    const draft = game.isSaved || this.isReadOnly ? null : game.saved;
    this.view.set({ ...changes, id: game.id, draft, at, tab });
    writeAddress(this, "replaceSoon");
    this.render();
    if (this.engine.isUp && !this.isReadOnly) game.tree.prefetch(node);
  }

  /** @param {string} tab */
  show(tab) {
    this.panel.leave?.();
    this.tab = tab;
    if (tab === "play" && this.game.match) this.node = this.game.end;
    this.look();
  }

  /**
   * Ignores a position of a game that is no longer open: an edit there would save illegal moves.
   * @param {Node} node
   */
  go(node) {
    if (!this.game.tree.has(node)) return;
    if (node !== this.node) this.notices.speak(spokenMove(node));
    this.node = node;
    this.look();
  }

  /**
   * Adds moves from a position as a variation, and shows the position after `shown` of them.
   * @param {string} moves
   */
  async explore(moves, from = this.node, shown = moves.length / 2) {
    const { game, node, tab } = this;
    const end = await game.tree.reach(from.moves + moves);
    const target = await game.tree.reach(end.moves.slice(0, 2 * (from.ply + shown)));
    const added = this.change("addLine", { moves: end.moves }, game);
    if (this.node === node && this.tab === tab) this.go(target);
    await added;
  }

  /**
   * Applies a named change to a saved game, and shows the result.
   * @template {ChangeName} Name
   * @param {Name} name
   * @param {ChangeFields<Name>} fields
   */
  change(name, fields, game = this.game) {
    const saving = game.change(name, fields);
    if (!this.isReadOnly) this.unsaved.hold({ draft: game.saved, name, fields }, saving);
    return this.#follow(game, saving);
  }

  /**
   * Opens a record. If it is saved already, the saved copy opens, with the notes added since.
   * @param {GameRecord} record
   * @param {Place} place
   */
  async openRecord(record, place = {}) {
    const given = fromRecord(record);
    await this.add(given, place);
    if (holds(this.game.saved, given) && !holds(given, this.game.saved)) {
      this.notices.toast("This game was saved already, so it has the notes that you added.");
    }
  }

  /**
   * Saves a new game, and shows it.
   * @param {SavedGame} given
   * @param {Place} place
   */
  add(given, place = {}) {
    return this.#open(place, async () => {
      // Replayed first, so that a game with an illegal move is not saved.
      const game = await OpenGame.replay(given, this);
      if (isBlank(given)) return game;
      const [added] = (await this.store.add([given], !given.game.match)) ?? [];
      if (!added) return game;
      const shown = added.isNew ? game : await OpenGame.replay(added.saved, this);
      return Object.assign(shown, { isSaved: true });
    });
  }

  /**
   * Opens a saved game, or `draft` if the store does not have it.
   * @param {string} id
   * @param {Place} place
   * @param {SavedGame | null} [draft]
   */
  open(id, place = {}, draft = null) {
    return this.#open(place, async () => {
      const stored = await this.store.game(id);
      const saved = stored ?? draft;
      if (!saved) throw new Error("The game has been deleted.");
      return Object.assign(await OpenGame.replay(saved, this), { isSaved: Boolean(stored) });
    });
  }

  /**
   * @param {Place} place
   * @param {() => Promise<OpenGame>} load
   */
  async #open({ at, tab = this.tab, history = "push", number }, load) {
    const opening = ++this.#openings;
    const game = await busyWith(load());
    if (opening !== this.#openings) return;
    if (this.game && history === "push") writeAddress(this, "replace");
    this.panel?.leave?.();
    const isPaused = this.view.state.isPaused && this.view.state.id === game.id;
    this.game = Object.assign(game, { number });
    this.node = typeof at === "string" ? game.tree.nearest(at) : game.end;
    this.tab = Object.hasOwn(this.panels, tab) ? tab : this.isReadOnly ? "review" : "analyse";
    writeAddress(this, history);
    this.look({ isPaused });
    // Another tab may have changed it while it was being replayed.
    if (game.isSaved) await this.#refresh();
  }

  /** @type {(change: { draft: SavedGame, name: ChangeName, fields: any }) => Promise<boolean>} */
  #applyUnsaved = async ({ draft, name, fields }) => {
    try {
      const { later, isSaved } = await this.store.change(draft, (it) => changed(it, name, fields));
      return isSaved || isBlank(later);
    } catch (error) {
      if (error instanceof Outdated) return true;
      throw error;
    } finally {
      this.store.onChangeElsewhere(draft.id);
    }
  };

  async #refresh() {
    const { game } = this;
    const wasSaved = game.isSaved;
    await this.#follow(game, game.refresh());
    if (wasSaved && !game.isSaved && game === this.game) {
      this.notices.toast("This game was deleted in another tab. A change here saves it again.");
    }
  }

  /**
   * Waits for a game to change, and keeps the view on a position that it still has.
   * @template T
   * @param {OpenGame} game
   * @param {Promise<T>} changing
   */
  async #follow(game, changing) {
    try {
      return await busyWith(changing);
    } finally {
      if (game === this.game) {
        const isFollowing = this.tab === "play" && game.match && this.view.state.at === null;
        // A line that waits to be added is not in the tree yet.
        const kept = game.pending ? this.node : game.tree.nearest(this.node.moves);
        this.go(isFollowing ? game.end : kept);
      }
    }
  }

  /** @param {boolean} isUp */
  #setEngineUp(isUp) {
    const gone = "The engine is gone. Your games are saved: run outflank board again to go on.";
    this.notices.setBanner(isUp ? "" : gone);
    this.panel?.leave?.();
    this.render();
    if (isUp && this.game) this.#refresh();
    if (isUp) this.trainer.unsaved.recover();
  }

  /** @param {Error | null} failure */
  #setSaving(failure) {
    const cause =
      failure?.name === "VersionError"
        ? "A later release has taken over the saved games: reload."
        : "The browser's storage is full or turned off.";
    this.notices.setBanner(failure ? `${cause} Download this game to keep it.` : "", "storage");
  }
}
