// The frame of the page: the tabs, the players, the board, the panel and its buttons.

import { Board } from "../board/board.js";
import { showGames } from "../dialogs/games.js";
import { showShare } from "../dialogs/share.js";
import { button, fill, h } from "./dom.js";
import { disc, icon } from "./icons.js";
import { inTurn, perform, pick } from "./input.js";
import { applyTheme, menu } from "./menu.js";
import { Players } from "./players.js";
import { pairing, title } from "./words.js";

/** @import { App } from "../app.js" */
/** @import { Action } from "../types.js" */

export class Layout {
  #app;
  #board;
  #players = new Players();
  #tabs = h("nav", { class: "tabs", "aria-label": "Views" });
  #status = h("p", { class: "status" });
  #panel = h("div", { class: "panel" });
  #actions = h("div", { class: "actions", role: "toolbar", "aria-label": "Actions" });
  #root;
  /** @type {Element | null} The panel's control that the pointer has gone down on. */
  #pressed = null;
  #postponed = 0;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#board = new Board((square) => pick(app, square));
    applyTheme();
    const logo = h("span", { class: "logo" }, disc("black"), disc("white"));
    const worded = (/** @type {string} */ name, /** @type {string} */ text) => [icon(name), text];
    const header = h(
      "header",
      {},
      h("h1", {}, logo, h("span", {}, "outflank")),
      this.#tabs,
      button(worded("folder", "Games"), () => inTurn(app, () => showGames(app)), {
        class: "plain wide",
      }),
      button(worded("share", "Share"), () => inTurn(app, () => showShare(app)), {
        class: "plain wide",
      }),
      menu(app),
    );
    const table = [this.#players.element, this.#board.element, this.#status];
    const main = h(
      "main",
      {},
      h("section", { class: "table", "aria-label": "Game" }, table),
      h("section", { class: "side", "aria-label": "Details" }, this.#panel, this.#actions),
    );
    this.#root = h("div", { class: "app" }, header, main);
    app.onClockTick = () => this.#players.draw(app, app.panel.scene());
    this.#panel.addEventListener("pointerdown", ({ target }) => {
      this.#pressed = /** @type {Element} */ (target).closest("button, .check, .graph");
    });
    addEventListener("pointerup", () => {
      this.#pressed = null;
    });
  }

  render() {
    const app = this.#app;
    // Postpone drawing while a button is pressed: replacing it before the release loses the click.
    cancelAnimationFrame(this.#postponed);
    if (this.#pressed?.matches(":active")) {
      this.#postponed = requestAnimationFrame(() => this.render());
      return;
    }
    if (!this.#root.isConnected) {
      document.querySelector(".loading")?.remove();
      this.#root.firstChild?.after(app.notices.banner);
      document.body.prepend(this.#root);
    }
    const { panel } = app;
    if (this.#panel.firstChild !== panel.element) {
      this.#panel.replaceChildren(panel.element);
      this.#panel.scrollTo(0, 0);
    }
    this.#root.dataset.tab = app.tab;
    panel.update();
    const scene = panel.scene();
    this.#board.draw(scene, app.orientation);
    this.#players.draw(app, scene);
    this.#status.textContent = scene.status;
    const { passed, score } = scene.step;
    this.#status.classList.toggle("notable", scene.isNotable || passed || score !== null);
    this.#drawTabs();
    this.#drawActions(panel.actions().filter(({ isKeyOnly }) => !isKeyOnly));
    const { details } = app.game;
    const subject = app.coaching?.player ?? ((details.black || details.white) && pairing(details));
    document.title = subject ? `${subject} · outflank` : "outflank";
  }

  #drawTabs() {
    const app = this.#app;
    // A set-up has a tab only while it is in progress.
    const hasSetup = app.tab === "setup" || app.view.state.setup;
    const names = Object.keys(app.panels).filter((name) => name !== "setup" || hasSetup);
    if (this.#tabs.dataset.drawn === `${app.tab} ${names}`) return;
    this.#tabs.dataset.drawn = `${app.tab} ${names}`;
    const tab = (/** @type {string} */ name) =>
      button(title(name), () => app.show(name), { "aria-current": name === app.tab && "page" });
    fill(this.#tabs, names.map(tab));
  }

  /**
   * Rebuilds the buttons only when their labels change, so that a redraw cannot swallow a click.
   * @param {Action[]} actions
   */
  #drawActions(actions) {
    const labels = String(actions.map(({ label }) => label));
    if (this.#actions.dataset.labels !== labels) {
      this.#actions.dataset.labels = labels;
      fill(
        this.#actions,
        actions.map((action) => actionButton(this.#app, action)),
      );
    }
    for (const [index, element] of this.#actions.querySelectorAll("button").entries()) {
      const { run, isOn } = actions[index];
      if (isOn !== undefined) element.setAttribute("aria-pressed", String(isOn));
      // A disabled button would lose the keyboard's focus.
      element.setAttribute("aria-disabled", String(!run));
    }
  }
}

/**
 * @param {App} app
 * @param {Action} action
 */
function actionButton(app, { label, icon: name, keys, isWorded }) {
  const onclick = () => perform(app, () => app.panel.actions().find((it) => it.label === label));
  const tip = keys ? `${label} (${keys[0].replace("Arrow", "")})` : label;
  const attributes = { type: "button", "aria-label": label, title: tip, onclick };
  return h("button", attributes, icon(name), isWorded && h("span", {}, label));
}
