// A game against the engine, or between two people.

import { Task } from "../engine/task.js";
import { mover, opponent } from "../game/cells.js";
import { Outdated } from "../game/changes.js";
import { Clock } from "../game/clock.js";
import { pathTo } from "../game/tree.js";
import { button, fillCard, h } from "../ui/dom.js";
import { inTurn } from "../ui/input.js";
import { MoveList } from "../ui/move-list.js";
import { gameScene, goTo, stepActions } from "../ui/navigation.js";
import { amount, situation, title } from "../ui/words.js";
import { showNewGame } from "./new-game.js";
import { card, ownPass, verdict } from "./play-cards.js";

/** @import { App } from "../app.js" */
/** @import { Node } from "../game/tree.js" */
/** @import { Action, Color, Hint, MarkedMove, Match, Panel, Scene } from "../types.js" */

/** The engine waits until the discs of the last move have turned, unless it is short of time. */
const LEAST_REPLY_MILLISECONDS = 600;
const SHORT_OF_TIME_SECONDS = 30;
const PRIMARY = { class: "primary" };

/** @implements {Panel} */
export class PlayPanel {
  #app;
  #card = h("div", { class: "card" });
  #moves = new MoveList((node) => this.#app.go(node));
  element = h("div", { class: "play" }, this.#card, this.#moves.element);
  #thinking = new Task();
  #clock = new Clock(() => this.#app.onClockTick());
  /** @type {{ node: Node, blunder?: MarkedMove } | undefined} A move shown, and not yet saved. */
  #held;
  /** @type {{ node: Node, hint: Hint | null } | undefined} */
  #hinted;
  /** @type {Color | undefined} Who is asked to confirm a resignation. The engine may move meanwhile. */
  #resigning;
  #hasEntered = false;
  /** `App.owner` before this tab was reloaded. */
  #formerOwner;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#formerOwner = app.view.state.owner;
    app.view.set({ owner: app.owner });
  }

  /** The terms, while the game is still being played. */
  get #match() {
    const { game } = this.#app;
    return game.outcome || game.details.result ? null : game.match;
  }

  /** As over the board, the clocks start with the first move. */
  get #isTimed() {
    const match = this.#match;
    return Boolean(match?.clock && this.#app.game.end.ply > match.from);
  }

  get #isPaused() {
    return this.#isTimed && this.#app.view.state.isPaused;
  }

  /** Whether the board shows the position in which the next move is due. */
  get #isDue() {
    const { game, node, engine } = this.#app;
    return Boolean(this.#match) && engine.isUp && node === game.end && !this.#held;
  }

  /** Whether this tab runs the clock and the engine now. */
  get #isRunning() {
    const isOwn = this.#match?.owner === this.#app.owner;
    return this.#isDue && isOwn && !this.#isPaused && !this.#awaitsEngine;
  }

  /** Whether the engine is to move, and has not been downloaded yet. */
  get #awaitsEngine() {
    const { engine, node } = this.#app;
    return Boolean(engine.loading) && !isPersons(node, this.#match);
  }

  get #canMove() {
    return this.#isDue && isPersons(this.#app.node, this.#match);
  }

  update() {
    const app = this.#app;
    const { game, node, owner } = app;
    if (this.#held?.node.parent !== node) this.#held = undefined;
    if (!this.#hasEntered) this.#enter();
    const [match, color] = [this.#isRunning ? this.#match : null, mover(node.step.position)];
    if (match?.clock && this.#isTimed) {
      const turn = { id: game.id, from: node.moves, color };
      const report = (/** @type {number} */ left) =>
        app.change("runClock", { ...turn, owner, left }, game);
      this.#clock.run(turn, match.clock[color], report);
    } else {
      this.#clock.stop();
    }
    if (match && !isPersons(node, match)) {
      this.#thinking.ensure(node, (signal) => this.#reply(match, signal));
    } else {
      this.#thinking.cancel();
    }
    fillCard(this.#card, this.#message());
    this.#moves.draw(game, node);
  }

  leave() {
    this.#thinking.cancel();
    this.#clock.stop();
    [this.#held, this.#resigning, this.#hasEntered] = [undefined, undefined, false];
  }

  /** @returns {Scene} */
  scene() {
    const { game, node } = this.#app;
    const scene = gameScene(this.#app);
    const step = this.#held?.node.step ?? node.step;
    const pass = node === game.end && !game.details.result && ownPass(node, game.match);
    return {
      step,
      status: this.#held ? situation(step) : pass || scene.status,
      isNotable: !this.#held && Boolean(pass),
      accepts: this.#canMove ? "legal" : "none",
      best: !this.#held && this.#hinted?.node === node ? this.#hinted.hint?.move : undefined,
      seconds: this.#clock.left(mover(step.position)),
    };
  }

  /** @returns {Action[]} */
  actions() {
    const app = this.#app;
    const { game, node } = app;
    const match = this.#match;
    const earlier = [game.root, ...pathTo(game.end)].slice(0, -1).findLast(this.#isTurn);
    const undone = pathTo(game.tree.nearest(match?.undone ?? "")).slice(game.end.ply);
    const later = undone.find(this.#isTurn) ?? undone.at(-1);
    const undo = this.#held
      ? this.#held.blunder && (() => this.#release())
      : earlier && (() => this.#wind("takeBack", earlier));
    const redo = !this.#held && later && (() => this.#wind("redo", later));
    const askToResign = () => {
      const side = mover(node.step.position);
      this.#resigning = match?.engine === side ? opponent(side) : side;
      app.render();
    };
    /** @type {Action[]} */
    const actions = [
      { label: "Undo", icon: "undo", keys: ["u"], run: undo },
      { label: "Redo", icon: "redo", keys: ["r"], run: redo },
      { label: "Hint", icon: "hint", keys: ["i"], run: this.#canMove && (() => this.#hint()) },
      { label: "Resign", icon: "flag", run: this.#isDue && askToResign },
      { label: "New game", icon: "plus", run: () => showNewGame(app) },
    ];
    return [
      ...actions.map((action) => ({ ...action, isWorded: true })),
      ...stepActions(app).map((action) => ({ ...action, isKeyOnly: true })),
    ];
  }

  /** @param {string} square */
  async pick(square) {
    const app = this.#app;
    const { game, node: from } = app;
    const node = await game.tree.reach(from.moves + square);
    if (app.panel !== this || app.node !== from || !this.#canMove) return;
    this.#resigning = undefined;
    if (!game.match?.warn) return this.#accept(node);
    this.#held = { node };
    app.render();
    const checked = await app.engine.run("check", { position: from.step.position, move: square });
    if (this.#held?.node !== node) return;
    if (!checked.isBlunder) return this.#accept(node);
    this.#held.blunder = checked;
    app.notices.speak(`${square} is a blunder. Take it back, or play it anyway.`);
    app.render();
  }

  /** Whether a person chose a move in a position of the game in play. */
  #isTurn = (/** @type {Node} */ node) => {
    const match = this.#match;
    return Boolean(match && node.ply >= match.from && isPersons(node, match));
  };

  /** Claims a timed game that this tab had before a reload, or an untimed one on the engine's turn. */
  #enter() {
    const { game, owner } = this.#app;
    const match = this.#match;
    this.#hasEntered = true;
    if (!match || match.owner === owner) return;
    const wasOwn = match.owner !== "" && match.owner === this.#formerOwner;
    if (this.#isTimed ? wasOwn : !isPersons(game.end, match)) this.#app.change("claim", { owner });
  }

  /**
   * Shows a move at once, and adds it to the game.
   * @param {Node} node
   */
  async #accept(node) {
    const app = this.#app;
    const { game, owner } = app;
    const { moves: from, step } = /** @type {Node} */ (node.parent);
    const held = { node };
    this.#held = held;
    // The time used is saved first, and may have lost the game.
    this.#clock.stop();
    app.look({ isPaused: false });
    try {
      const [color, move] = [mover(step.position), node.moves.slice(-2)];
      await app.change("move", { owner, from, color, move }, game);
    } catch (error) {
      // An engine's move that came too late, or any after the end, is dropped without a message.
      const isShown = !game.outcome && isPersons(/** @type {Node} */ (node.parent), game.match);
      if (isShown || !(error instanceof Outdated)) throw error;
    } finally {
      if (this.#held === held) this.#release();
    }
  }

  #release() {
    this.#held = undefined;
    this.#app.render();
  }

  /**
   * @param {"takeBack" | "redo"} change
   * @param {Node} to
   */
  #wind(change, to) {
    const app = this.#app;
    this.#resigning = undefined;
    app.go(app.game.end);
    this.#clock.stop();
    const fields = { owner: app.owner, from: app.game.end.moves, to: to.moves };
    return app.change(change, fields);
  }

  /**
   * @param {Match} match
   * @param {AbortSignal} signal
   */
  async #reply({ level, clock }, signal) {
    const { engine, game, node } = this.#app;
    const { position } = node.step;
    const color = mover(position);
    const left = () => this.#clock.left(color) ?? clock?.[color] ?? Number.POSITIVE_INFINITY;
    const wait = left() < SHORT_OF_TIME_SECONDS ? 0 : LEAST_REPLY_MILLISECONDS;
    const pause = new Promise((resolve) => setTimeout(resolve, wait));
    const fields = () => ({
      position,
      limits: clock ? { clock: { left: left(), increment: clock.increment } } : {},
      level: String(level),
    });
    const move = await engine.runLong("choose", fields, { signal });
    await pause;
    signal.throwIfAborted();
    const reply = await game.tree.reach(node.moves + move);
    if (!signal.aborted) this.#accept(reply);
  }

  async #hint() {
    const { engine, node, notices } = this.#app;
    const hint = await engine.run("hint", { position: node.step.position });
    this.#hinted = { node, hint };
    notices.speak(`Try ${hint?.move}. ${hint?.notes.join(" ")}`);
    this.#app.render();
  }

  /**
   * Resigns at once, bypassing the input queue, since a reload while it waited would lose it.
   * @param {Color} color
   */
  async #resign(color) {
    const app = this.#app;
    // The engine's move may be on its way to the store, and may have ended the game.
    const { moves: from, step } = this.#held?.node ?? app.game.end;
    if (!this.#match || step.score !== null) return;
    this.#resigning = undefined;
    this.#clock.stop();
    await app.change("resign", { from, color });
    app.notices.speak(this.scene().status);
  }

  #message() {
    const app = this.#app;
    const { game, node } = app;
    const another = button("New game", () => showNewGame(app));
    const fromHere = node.step.score === null && (() => showNewGame(app, true));
    if (node === game.end && game.outcome) {
      const review = () => {
        app.node = app.game.root;
        app.show("review");
      };
      const heading = verdict(game.outcome, game.match);
      return card(heading, [], button("Review the game", review, PRIMARY), another);
    }
    if (!game.match) {
      const lines = ["Start afresh, or take over from the position on the board."];
      return card(
        "Play against the engine",
        lines,
        button("Play from here", fromHere, PRIMARY),
        another,
      );
    }
    if (node === game.end) return this.#turnMessage(game.match);
    const onward =
      this.#isTurn(node) && game.isPlayed(node)
        ? button("Take back to here", () => inTurn(app, () => this.#wind("takeBack", node)))
        : button("Play from here", fromHere);
    const heading = game.isPlayed(node) ? "Looking back" : "A variation";
    return card(heading, [], button("Back to the game", goTo(app, game.end), PRIMARY), onward);
  }

  /** @param {Match} match */
  #turnMessage(match) {
    const app = this.#app;
    const { node, owner } = app;
    const side = mover(node.step.position);
    const held = this.#held;
    if (held?.blunder) {
      const { move, loss, exact, notes } = held.blunder;
      return card(
        `${move} is a blunder`,
        [`It loses ${exact ? "" : "about "}${amount(loss, true)} discs. ${notes[0]}`],
        button("Take it back", () => this.#release(), PRIMARY),
        button("Play it anyway", () => this.#accept(held.node)),
      );
    }
    if (!app.engine.isUp) return card("The game waits for the engine", []);
    const loser = this.#resigning;
    if (loser) {
      const playOn = () => {
        this.#resigning = undefined;
        app.render();
      };
      return card(
        `Resign as ${title(loser)}?`,
        [],
        button("Yes, resign", () => this.#resign(loser), PRIMARY),
        button("Play on", playOn),
      );
    }
    if (!held && this.#awaitsEngine) return card("The game waits for the engine", []);
    const isPerson = isPersons(held?.node ?? node, match);
    if (!held && !this.#isRunning && (this.#isTimed || !isPerson)) {
      const resume = () => {
        app.look({ isPaused: false });
        return app.change("claim", { owner });
      };
      return match.owner === owner
        ? card("Paused", [], button("Resume", resume, PRIMARY))
        : card("Paused, or played in another tab", [], button("Resume here", resume, PRIMARY));
    }
    const pause = this.#isTimed && button("Pause", () => app.look({ isPaused: true }));
    const hint = !held && this.#hinted?.node === node && this.#hinted.hint;
    if (hint) return card(`Try ${hint.move}`, hint.notes, pause);
    if (!isPerson) return card("The engine is thinking", [], pause);
    const isFirst = node.ply < match.from + 2;
    return card(
      match.engine ? "Your move" : `${title(side)} to move`,
      isFirst ? ["Choose one of the dots. A move must flip at least one disc."] : [],
      pause,
    );
  }
}

/**
 * Whether a person is to move.
 * @param {Node} node
 * @param {Match | null} match
 */
function isPersons(node, match) {
  return mover(node.step.position) !== match?.engine;
}
