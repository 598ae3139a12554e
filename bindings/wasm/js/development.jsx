// The entry point under a dev server. Vite's moves each package whose entry point ends in `.js` into
// a cache, away from its worker and its weights. It serves this one from where it is.

export * from "./browser.js";
