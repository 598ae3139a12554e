// What the package exports on every platform.

export { Engine } from "./engine.js";
export { Explorer } from "./explorer.js";
export { parse, read, write } from "./formats.js";
export { Game } from "./game.js";

/** @typedef {import("./messages.js").Analysis} Analysis */
/** @typedef {import("./messages.js").Color} Color */
/** @typedef {import("./messages.js").Exploration} Exploration */
/** @typedef {import("./messages.js").Format} Format */
/** @typedef {import("./game.js").GameJSON} GameJSON */
/** @typedef {import("./messages.js").Hint} Hint */
/** @typedef {import("./messages.js").Level} Level */
/** @typedef {import("./messages.js").Limits} Limits */
/** @typedef {import("./messages.js").Puzzle} Puzzle */
/** @typedef {import("./formats.js").Record} Record */
/** @typedef {import("./messages.js").Review} Review */
/** @typedef {import("./messages.js").ReviewedMove} ReviewedMove */
/** @typedef {import("./messages.js").ScoredMove} ScoredMove */
