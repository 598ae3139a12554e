// The Train tab: drills, the repertoire, an opponent and endgames. It changes no saved game.

import { COLORS } from "../game/cells.js";
import { fill, h } from "../ui/dom.js";
import { choice, formValues, setForm } from "../ui/forms.js";
import { counted, title } from "../ui/words.js";
import { Drills } from "./drills.js";
import { Endgames } from "./endgames.js";
import { OpponentPart } from "./opponent.js";
import { OwnMistakes } from "./own-mistakes.js";
import { Pending } from "./pending.js";
import { RepertoirePart } from "./repertoire.js";
import { takeRepertoires } from "./repertoire-files.js";
import { Sparring } from "./sparring.js";
import { drillDay, look, viewOf } from "./train-view.js";

/** @import { App } from "../app.js" */
/** @import { Panel, Progress } from "../types.js" */

/** @implements {Panel} */
export class TrainPanel {
  isOfCollection = true;
  #app;
  /** @type {Record<string, Panel>} */
  #parts;
  /** @type {Panel | undefined} */
  #shown;
  /** @type {Pending<Progress>} */
  #progress;
  #mistakes;
  #drills;
  #due = h("small", { class: "due" });
  #form = h(
    "form",
    { class: "parts" },
    choice(
      "Train",
      "part",
      [
        ["drills", ["Drills", this.#due]],
        ["repertoire", "Repertoire"],
        ["opponent", "Opponent"],
        ["endgames", "Endgames"],
      ],
      "",
    ),
  );
  #faults = h("div");
  #body = h("div");
  element = h("div", { class: "train" }, this.#form, this.#faults, this.#body);

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#progress = new Pending(app);
    this.#mistakes = new OwnMistakes(app);
    this.#drills = new Drills(app, this.#progress, this.#mistakes);
    this.#parts = {
      drills: this.#drills,
      repertoire: new RepertoirePart(app),
      opponent: new OpponentPart(app),
      sparring: new Sparring(app),
      endgames: new Endgames(app, this.#progress),
    };
    this.#form.addEventListener("change", () => {
      look(app, { part: formValues(this.#form).part });
      // With the focus left here, the arrow keys would change the part and not walk the line.
      const clicked = this.#form.querySelector(":focus:not(:focus-visible)");
      if (clicked instanceof HTMLElement) clicked.blur();
    });
  }

  get #part() {
    const { part, sparring } = viewOf(this.#app);
    return this.#parts[part === "opponent" && sparring ? "sparring" : part];
  }

  update() {
    const [app, part] = [this.#app, this.#part];
    const { trainer } = app;
    if (part !== this.#shown) {
      this.#shown?.leave?.();
      this.#shown = part;
      this.#body.replaceChildren(part.element);
      this.element.closest(".panel")?.scrollTo(0, 0);
    }
    setForm(this.#form, { part: viewOf(app).part });
    part.update();
    const day = drillDay(app);
    if (!this.#drills.isReplying) {
      this.#progress.ask([day, trainer.versions], (signal) => trainer.run("progress", day, signal));
    }
    this.#mistakes.gather();
    const { due = 0, new: fresh = 0 } = this.#progress.last?.drills ?? {};
    this.#due.textContent = due + fresh > 0 ? String(due + fresh) : "";
    const faults = COLORS.filter((color) => trainer.faults[color]).map(
      (color) => `${title(color)}'s repertoire is left as it is: ${trainer.faults[color]}.`,
    );
    if (trainer.unreadable) {
      faults.push(`Damaged, and left as is: ${counted(trainer.unreadable, "result")}.`);
    }
    fill(
      this.#faults,
      faults.map((text) => h("p", { class: "card refused" }, text)),
    );
  }

  leave() {
    this.#part.leave?.();
    this.#progress.stop();
    this.#mistakes.leave();
  }

  scene() {
    return this.#part.scene();
  }

  actions() {
    return this.#part.actions();
  }

  /** @param {string} square */
  pick(square) {
    return this.#part.pick(square);
  }

  /** @param {{ name: string, data: string }[]} files */
  takeFiles(files) {
    return takeRepertoires(this.#app, files, false);
  }
}
