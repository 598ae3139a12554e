// Opens one of the board's own links.

import { hasMoves } from "../game/saved.js";
import { newGame } from "../panels/new-game.js";

/** @import { App } from "../app.js" */

/**
 * The fields of a text that is one of the board's own links.
 * @param {string} text
 */
export function fieldsOfLink(text) {
  const [, hash] = /^\s*[^\s#]*#((?:\S*&)?(?:moves|start|line|id)=\S*)\s*$/.exec(text) ?? [];
  return hash ? new URLSearchParams(hash) : undefined;
}

/**
 * @param {App} app
 * @param {URLSearchParams} fields
 * @param {"push" | "replace"} history
 */
export async function visitLink(app, fields, history) {
  const [at, line] = ["moves", "line"].map((it) => fields.get(it)?.toLowerCase() ?? "");
  const start = fields.get("start")?.replace(/^(.{64})(.)$/, "$1 $2") ?? null;
  const place = { at, tab: fields.get("view") ?? "analyse", history };
  const saved = await app.store.game(fields.get("id") ?? "");
  if (saved?.game.start === start && hasMoves(saved, at)) {
    const isLive = place.tab === "play" && saved.game.match && !line;
    return app.open(saved.id, { ...place, at: isLive ? null : at });
  }
  if (place.tab === "play" && !start && !at && !line) return app.add(await newGame(app), place);
  // The engine tidies what was typed by hand, such as passes and spaces.
  const [moves, shown] = await Promise.all(
    [line || at, at].map(async (typed) => {
      const steps = await app.engine.ask("line", { start, moves: typed });
      return steps.map(({ move }) => move).join("");
    }),
  );
  const record = { start, moves, variations: [shown], xot: fields.has("xot") || null };
  return app.openRecord(record, { ...place, at: shown });
}
