// The entry point under a dev server. Vite pre-bundles each package whose entry point ends in `.js`
// into a cache, away from its worker and its weights. It serves a `.jsx` one in place.

export * from "./browser.js";
