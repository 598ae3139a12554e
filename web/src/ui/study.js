// The actions that edit a study, or a game from a file, and the undoing of them.

import { showComment } from "../dialogs/comment.js";
import { endOf } from "../game/tree.js";
import { goTo } from "./navigation.js";

/** @import { App } from "../app.js" */
/** @import { ChangeFields, ChangeName } from "../game/changes.js" */
/** @import { Edit } from "../game/edits.js" */
/** @import { Action } from "../types.js" */

/**
 * Makes a change that can be undone.
 * @template {ChangeName} Name
 * @param {App} app
 * @param {Name} name
 * @param {ChangeFields<Name>} fields
 * @param {string} news  What to tell the user, if anything.
 */
async function edit(app, name, fields, news, game = app.game) {
  const at = app.node.moves;
  const { earlier, later } = await app.change(name, fields, game);
  if (earlier === later) return;
  const made = { earlier, later, at };
  app.edits.add(made);
  if (news) app.notices.toast(news, () => undo(app, made));
  app.render();
}

/**
 * Undoes an edit, unless it has been undone or is of another game.
 * @param {App} app
 * @param {Edit} made
 */
async function undo(app, made) {
  const { game } = app;
  if (!app.edits.of(game.id).includes(made)) return;
  app.edits.remove(made);
  await app.change("revert", made);
  if (app.game === game) app.go(game.tree.nearest(made.at));
}

/**
 * @param {App} app
 * @returns {Action[]}
 */
export function studyActions(app) {
  const { game, node } = app;
  const siblings = node.parent?.children ?? [];
  const sibling = (/** @type {number} */ by) => goTo(app, siblings[siblings.indexOf(node) + by]);
  const keyOnly = [
    { label: "Previous variation", icon: "back", keys: ["ArrowUp"], run: sibling(-1) },
    { label: "Next variation", icon: "forward", keys: ["ArrowDown"], run: sibling(1) },
  ].map((action) => ({ ...action, isKeyOnly: true }));
  if (app.isReadOnly) return keyOnly;
  const last = app.edits.of(game.id).at(-1);
  return [
    promotion(app),
    deletion(app),
    { label: "Comment", icon: "comment", keys: ["k"], run: () => annotate(app) },
    {
      label: "Undo the edit",
      icon: "undo",
      keys: ["u"],
      run: last && (() => undo(app, last)),
    },
    ...keyOnly,
  ];
}

/** @param {App} app */
function annotate(app) {
  const { game, node } = app;
  const { moves, parent, ply, step } = node;
  const { comments, signs } = game.study;
  showComment(
    parent ? `Comment on ${ply}. ${step.move}` : "Comment on the game",
    { comment: comments[moves] ?? "", sign: parent ? (signs[moves] ?? "") : undefined },
    (change) => edit(app, "annotate", { moves, ...change }, "", game),
  );
}

/**
 * A game that was played on the board stays the main line.
 * @param {App} app
 * @returns {Action}
 */
function promotion(app) {
  const { game, node } = app;
  const [from, { moves }] = [game.end.moves, endOf(node)];
  const action = { icon: "promote", keys: ["+"] };
  if (game.match) {
    const run = () => edit(app, "promoteLine", { moves }, "");
    return { ...action, label: "Make first variation", run: !game.isPlayed(node) && run };
  }
  const news = `This line is now the game${game.details.result ? ", which has no result" : ""}.`;
  const run = () => edit(app, "replaceGame", { from, moves }, news);
  return { ...action, label: "Make main line", run: !game.isPlayed(node) && run };
}

/**
 * @param {App} app
 * @returns {Action}
 */
function deletion(app) {
  const { game, node } = app;
  const [from, { moves }] = [game.end.moves, node];
  const cutLine = () =>
    edit(app, "cutLine", { moves }, `Deleted ${node.step.move} and the moves after it.`);
  const news = `The game now ends before move ${node.ply}${game.details.result ? ", with no result" : ""}.`;
  const cutGame = !game.match && node.parent && (() => edit(app, "cutGame", { from, moves }, news));
  return {
    label: "Delete from here",
    icon: "trash",
    keys: ["Delete"],
    run: game.isPlayed(node) ? cutGame : cutLine,
  };
}
