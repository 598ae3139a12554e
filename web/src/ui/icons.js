// Line icons on a grid of 24.

import { h, svg } from "./dom.js";

/** @import { Color } from "../types.js" */

/** @type {Record<string, string>} */
const PATHS = {
  first: "M6 5v14M18 5l-7 7 7 7",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  last: "M18 5v14M6 5l7 7-7 7",
  mistakeBack: "M11 6l-6 6 6 6M18 6v8M18 18v.1",
  mistakeForward: "M13 6l6 6-6 6M6 6v8M6 18v.1",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 0 1 0 10h-4",
  redo: "M16 5l4 4-4 4M20 9H10a5 5 0 0 0 0 10h4",
  hint: "M10 21h4M9 17h6v-2.8a6 6 0 1 0-6 0z",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  plus: "M12 5v14M5 12h14",
  menu: "M4 7h16M4 12h16M4 17h16",
  folder: "M3 6h6l2 2.5h10V19H3z",
  share: "M12 15V4M8 8l4-4 4 4M5 13v7h14v-7",
  edit: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19z",
  turn: "M19 4v5h-5M19 9a7.5 7.5 0 1 0 .3 5",
  mirror: "M12 3v18M8 7l-5 10h5zM16 7l5 10h-5z",
  theme: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5z",
  keys: "M3 6h18v12H3zM7 10v.1M12 10v.1M17 10v.1M8 14h8",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 12.5l4.5 4.5L19 7",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  promote: "M12 20V5M6 11l6-6 6 6",
  comment: "M4 5h16v11H11l-4 4v-4H4z",
  chart: "M4 4v16h16M8 14l3.5-4 3 3L20 7",
  eye: "M2 12c5-8.5 15-8.5 20 0-5 8.5-15 8.5-20 0zM12 9.5a2.5 2.5 0 1 0 .01 0z",
};

/** @param {string} name */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: PATHS[name] }));
}

/** @param {Color} color */
export function disc(color) {
  return h("span", { class: `chip ${color}`, "aria-hidden": "true" });
}
