// Reviews a player's games, the latest first, and yields an updated report as it goes.

/** @import { App } from "../app.js" */
/** @import { Coaching, Jobs } from "../types.js" */

/** Throttles the reports. Cached reviews arrive much faster, so a reload builds only a few. */
const LEAST_MILLISECONDS_BETWEEN_REPORTS = 1500;

/**
 * @param {Pick<App, "engine" | "reviews">} services
 * @param {string} player
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Coaching>}
 */
export async function* coach({ engine, reviews }, player, signal) {
  const sides = await engine.run("gamesOf", { player }, { signal });
  /** @type {Jobs["report"][0]["games"]} */
  const games = [];
  /** @type {Coaching["puzzles"]} */
  const puzzles = [];
  let reportedAt = performance.now();
  for (const { number, record, summary, color } of sides.toReversed()) {
    const kept = await reviews.of({ ...record, xot: summary.xot }, { signal });
    const missed = await reviews.puzzles(record, kept, color, signal);
    signal.throwIfAborted();
    games.unshift({ number, record, color, searches: kept.searches });
    for (const puzzle of missed) puzzles.push([number, puzzle]);
    const isDue = performance.now() - reportedAt > LEAST_MILLISECONDS_BETWEEN_REPORTS;
    if (!isDue && games.length < sides.length) continue;
    const report = await engine.run("report", { games }, { signal });
    reportedAt = performance.now();
    yield { player, total: sides.length, report, puzzles: [...puzzles] };
  }
}
