// What a user may do, and what each action says it will change. A new feature adds its own here.
//
// An action gets what the tab shows, and returns nothing where it does not apply. Otherwise it gives
// `steps` for the probe, and any of what `Model.check` takes. `opens` is true, or the game expected.
// `edits` says that a repertoire may change, and `disables` names a button with nothing left to do.

import { MISSED_WIN, REPERTOIRE } from "../samples.js";
import { game, withLines, withMoves, without } from "./model.js";
import { after } from "./rules.js";

const MOST_GAMES = 12;
const TABS = ["Play", "Play", "Analyse", "Analyse", "Review", "Explore", "Coach", "Learn", "Train"];

/** Files, each with the game that it holds. The last two are near their end. */
const FILES = [
  ["f5d6c3d3", { moves: "f5d6c3d3" }],
  ["f5d6c3d3c4b3", { moves: "f5d6c3d3c4b3" }],
  [
    '[Result "0-1"]\n\n1. f5 {Usual} d6 (1... f6 2. e6 {Diagonal}) 2. c3 g5 0-1\n',
    {
      moves: "f5d6c3g5",
      result: "W+",
      lines: ["f5f6e6"],
      notes: { f5: "Usual", f5f6e6: "Diagonal" },
    },
  ],
  ...[
    { start: MISSED_WIN.start, moves: MISSED_WIN.played, result: "B+R" },
    { start: MISSED_WIN.start, moves: MISSED_WIN.best },
  ].map((it) => [JSON.stringify(it), it]),
];
const COLLECTION = [MISSED_WIN.played, MISSED_WIN.best]
  .map((moves) => JSON.stringify({ black: "Bo", white: "Ada", start: MISSED_WIN.start, moves }))
  .join("\n");

/** Lines that the engine chooses may be added, and nothing else. */
const addsLines = (was, is) => withLines(was, ...is.tree);
const can = (shown, name) => shown.buttons.includes(name);
const isStudied = ({ tab }) => ["analyse", "review", "explore"].includes(tab);

/** An action of the Train tab, which says of no game that it changes. */
const training = (weight, make) => [weight, (given) => given.shown.tab === "train" && make(given)];
/** Goes to a part of that tab, and then takes some steps. */
const inPart = (part, ...steps) => [["click", `[name=part][value=${part}]`], ...steps];
const anyMove = (random) => ["click", ".square.legal", random()];

const IN_TRAIN = {
  "add a line to the repertoire": training(12, ({ random, pick }) => ({
    steps: inPart(
      "repertoire",
      ["click", `.repertoire [name=color][value=${pick(["black", "black", "white"])}]`],
      ["press", "Start"],
      ...Array.from({ length: 4 }, () => anyMove(random)),
      ["press", "Add"],
    ),
    edits: true,
    disables: "Add",
  })),

  "remove a line and undo": training(80, ({ shown }) => {
    const steps = inPart("repertoire", ["press", "Remove"], ["press", "Undo the edit"]);
    return can(shown, "Remove") && { steps };
  }),

  "edit the repertoire": training(12, ({ pick }) => {
    const comment = [
      ["key", "k"],
      ["set", "dialog textarea", "Then c4"],
      ["press", "Done"],
    ];
    const edit = pick([comment, [["key", "Delete"]], [["key", "u"]], [["paste", REPERTOIRE]]]);
    return { steps: inPart("repertoire", ...edit), edits: true };
  }),

  drill: training(16, ({ random, pick }) => {
    const answer = pick([anyMove(random), ["press", "Show the move"]]);
    return { steps: inPart("drills", answer, ["click", ".square.top"], ["key", "n"]) };
  }),

  spar: training(10, ({ random }) => ({
    steps: inPart(
      "opponent",
      ["set", ".scouted [name=level]", "1"],
      ["set", ".scouted [name=player]", "Ada"],
      ["press", "Spar"],
      anyMove(random),
    ),
  })),

  "try an endgame": training(10, ({ random, pick }) => ({
    steps: inPart(
      "endgames",
      ["click", `[name=exercise][value=${pick(["endgame", "count"])}]`],
      ...Array.from({ length: 3 }, () => anyMove(random)),
      ["set", "[name=discs]", "32"],
      ["press", "Check"],
    ),
  })),

  "press a button of Train": training(12, ({ shown, pick }) => {
    const names = [
      "New position",
      "Try again",
      "Take back",
      "Again",
      "Stop",
      "Prepare this",
      "Edit the line",
      "Ask it no more",
      "Drill all from here",
      "Back to what is due",
    ];
    const name = pick(names.filter((it) => can(shown, it)));
    return name && { steps: [["press", name]] };
  }),
};

/** Each with its weight. `current` is the model's game on the board. */
export const ON_THE_PAGE = {
  "change tab": [12, ({ pick }) => ({ steps: [["press", pick(TABS)]] })],

  "click a square": [
    30,
    ({ shown: { tab, at, legal }, pick }) => {
      const square = pick(legal.length > 0 ? legal : ["d3", "e6", "a1"]);
      const steps = [["click", `[data-square=${square}]`]];
      if (legal.length === 0 || tab === "learn" || tab === "train") return { steps };
      // Review may take it for a puzzle's answer, or play a whole line.
      if (tab === "review" || tab === "coach") return { steps, becomes: addsLines };
      if (tab !== "play") return { steps, becomes: (was) => withLines(was, at + square) };
      return { steps, becomes: (was) => (was.result ? was : withMoves(was, was.moves + square)) };
    },
  ],

  walk: [
    10,
    ({ pick }) => {
      const keys = [
        "ArrowLeft",
        "ArrowLeft",
        "ArrowRight",
        "ArrowDown",
        "Home",
        "End",
        "End",
        "n",
        "t",
      ];
      return { steps: [["key", pick(keys)]] };
    },
  ],

  "click in the panel": [
    8,
    ({ shown, random }) => {
      const parts = ".move, .pv button, .note, .fault, .verdict .primary, .explored button, .check";
      const steps = [
        [
          "click",
          `.panel :is(${parts}, .play .primary:not(:first-child), .choice input)`,
          random(),
        ],
      ];
      return { steps, becomes: isStudied(shown) ? addsLines : undefined };
    },
  ],

  "resume play": [
    4,
    ({ shown }) => {
      const name = ["Back to the game", "Resume here", "Resume", "Pause"].find((it) =>
        can(shown, it),
      );
      return name && { steps: [["press", name]] };
    },
  ],

  "take back": [
    20,
    ({ shown }) => {
      const becomes = (was) => {
        let moves = was.moves.slice(0, -2);
        while (moves && after(was.start, moves).color === was.match.engine)
          moves = moves.slice(0, -2);
        return { ...was, moves };
      };
      return shown.tab === "play" && can(shown, "Undo") && { steps: [["press", "Undo"]], becomes };
    },
  ],

  redo: [
    25,
    ({ shown }) => {
      const becomes = (was, is) => {
        const known = was.tree.findLast((path) => is.moves.startsWith(path));
        return (
          known?.length > was.moves.length &&
          known.startsWith(was.moves) && { ...was, moves: known }
        );
      };
      return can(shown, "Redo") && { steps: [["press", "Redo"]], becomes };
    },
  ],

  resign: [
    3,
    ({ shown }) => {
      const becomes = (was, is) => {
        // An untouched start has no terms in the model yet.
        const engine = is.match?.engine;
        const isBlacks = engine
          ? engine === "white"
          : after(was.start, was.moves).color === "black";
        return { ...was, result: isBlacks ? "W+R" : "B+R" };
      };
      return (
        can(shown, "Resign") && {
          steps: [
            ["press", "Resign"],
            ["press", "Yes, resign"],
          ],
          becomes,
        }
      );
    },
  ],

  "delete from here": [
    4,
    ({ shown: { at, tab } }) => {
      const becomes = (was) => {
        if (!at || !was.moves.startsWith(at)) return at ? without(was, at) : was;
        return was.match ? was : { ...without(was, at), moves: at.slice(0, -2), result: null };
      };
      return isStudied({ tab }) && { steps: [["key", "Delete"]], becomes };
    },
  ],

  promote: [
    3,
    ({ shown: { at, tab } }) => {
      const becomes = (was, is) => {
        if (was.match || was.moves.startsWith(at)) return was;
        return is.moves.startsWith(at) && { ...was, moves: is.moves, result: null };
      };
      return isStudied({ tab }) && { steps: [["key", "+"]], becomes };
    },
  ],

  "delete twice and undo twice": [
    3,
    ({ shown: { at, tab }, current }) => {
      const isFree =
        at.length >= 4 && !(current?.match && current.moves.startsWith(at.slice(0, -2)));
      const steps = ["Delete", "Delete", "u", "u"].map((key) => ["key", key]);
      return tab === "analyse" && isFree && { steps };
    },
  ],

  comment: [
    5,
    ({ shown, random }) => {
      const text = `Note ${Math.floor(1000 * random())}`;
      const steps = [
        ["press", "Comment"],
        ["set", "dialog textarea", text],
        ["press", "Close"],
      ];
      const becomes = (was) => ({ ...was, notes: { ...was.notes, [shown.at]: text } });
      return isStudied(shown) && can(shown, "Comment") && { steps, becomes };
    },
  ],

  "new game": [
    5,
    ({ shown, current, pick }) => {
      const isOpen = current && after(current.start, shown.at).legal.length > 0;
      const opening = pick(isOpen ? ["usual", "here"] : ["usual"]);
      const steps = [
        ["key", "w"],
        ["click", `[name=side][value=${pick(["black", "white", "both"])}]`],
        ["click", `[name=opening][value=${opening}]`],
        ["set", "[name=level]", "1"],
        ["set", "[name=clock]", pick(["", "30+0"])],
        ["press", "Start"],
      ];
      return { steps, opens: true };
    },
  ],

  "paste a game": [
    3,
    ({ pick }) => {
      const [text, held] = pick(FILES);
      return { steps: [["paste", text]], opens: game(held) };
    },
  ],

  "paste a collection": [1, () => ({ steps: [["paste", COLLECTION]] })],

  "export and import": [
    3,
    ({ shown, current, pick }) => {
      const format = pick(["ggf", "sgf", "pgn", "json"]);
      const steps = [
        ["key", "x"],
        ["set", "[name=format]", format],
        ["pasteExport"],
        ["press", "Close"],
      ];
      return (
        current?.moves && (isStudied(shown) || shown.tab === "play") && { steps, opens: current }
      );
    },
  ],

  "set up": [
    1,
    ({ pick }) => ({
      steps: [
        ["key", "s"],
        ["click", `[data-square=${pick(["c4", "h8"])}]`],
      ],
    }),
  ],

  "end the set-up": [
    20,
    ({ shown, pick }) =>
      shown.tab === "setup" && { steps: [["press", pick(["Done", "Cancel"])]], opens: true },
  ],

  ...IN_TRAIN,

  "open Games": [4, () => ({ steps: [["key", "o"]] })],

  "follow the other tab's link": [
    3,
    ({ other }) => ({ steps: [["visit", other.address]], opens: true, follows: true }),
  ],

  "go back": [1, ({ shown }) => shown.canGoBack && { steps: [["back"]], opens: true }],
};

/** The dialog stays open while the other tab goes on, so its rows grow old. */
export const IN_A_DIALOG = {
  close: [1, () => ({ steps: [["press", "Close"]] })],

  "click a row": [
    4,
    ({ random }) => ({
      steps: [
        ["click", "dialog button.game", random()],
        ["press", "Close"],
      ],
      opens: true,
    }),
  ],

  "delete a game": [
    12,
    ({ shown, other, model, pick }) => {
      const id = pick(shown.rows.filter((it) => ![shown.id, other.id].includes(it)));
      const steps = [["click", `[data-id="${id}"] .plain`]];
      return id && model.games.size > MOST_GAMES && { steps, deletes: id };
    },
  ],

  "delete a game and undo": [
    1,
    ({ shown, other, model, pick }) => {
      const id = pick(shown.rows.filter((it) => ![shown.id, other.id].includes(it)));
      const steps = [
        ["click", `[data-id="${id}"] .plain`],
        ["press", "Undo delete"],
      ];
      return model.games.has(id) && { steps };
    },
  ],

  "download all and drop it back": [
    1,
    ({ shown }) =>
      can(shown, "Download all games") && {
        steps: [["press", "Download all games"], ["dropDownload"]],
      },
  ],
};
