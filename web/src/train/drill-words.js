// What Drills says about a question and its answer.

import { mover } from "../game/cells.js";
import { h } from "../ui/dom.js";
import { title } from "../ui/words.js";

/** @import { Question, Step } from "../types.js" */

/**
 * A question, and how it is going.
 * @typedef {object} Turn
 * @property {Question | null} question  Null when nothing is due.
 * @property {string} praise  For the move before, if the line has gone on.
 * @property {{ square?: string, cost: string }} [miss]  It has no square if the answer was asked for.
 * @property {Step} [found]  The position after the right move.
 * @property {Question | null} [reply]  The question after `answers[0]`, fetched in advance.
 * @property {boolean} [isBusy]
 */

/**
 * The task, or the verdict once the player has moved.
 * @param {Turn} turn
 * @param {Question} question
 */
export function words({ praise, miss, found }, question) {
  const remark = (/** @type {string} */ text) => text && h("p", { class: "comment" }, text);
  if (found) {
    return [h("p", { class: "feedback right comment" }, praiseOf(question, found.move ?? ""))];
  }
  if (!miss) {
    const task = [taskOf(question), question.isNew && h("small", {}, " New")];
    return [h("p", { class: "task" }, task), remark(praise)];
  }
  const warning = miss.square && commentOn(question, miss.square);
  const verdict = [answerOf(question), miss.cost, warning && `“${warning}”`].filter(Boolean);
  return [
    h("p", { class: "feedback wrong comment" }, verdict.join(" ")),
    remark(remarks(question, question.answers[0])),
  ];
}

/** @param {Question} question */
export function taskOf({ step, mistake }) {
  const side = title(mover(step.position));
  return mistake ? `Find a better move for ${side} than yours.` : `Find your move for ${side}.`;
}

/** @param {Question} question */
export function answerOf({ answers, mistake }) {
  return mistake ? `Play ${answers[0]}.` : `Play your move, ${answers.join(" or ")}.`;
}

/**
 * @param {Question} question
 * @param {string} square
 */
function commentOn({ comments }, square) {
  return comments.find(([move]) => move === square)?.[1];
}

/**
 * What there is to read once the answer is out.
 * @param {Question} question
 * @param {string} square
 */
export function remarks(question, square) {
  const { comment, mistake } = question;
  if (mistake) return `You played ${mistake.played}. ${mistake.note}`;
  return [comment, commentOn(question, square)].filter(Boolean).join("\n");
}

/**
 * @param {Question} question
 * @param {string} square
 */
export function praiseOf(question, square) {
  return `Right: ${square}. ${remarks(question, square)}`.trim();
}
