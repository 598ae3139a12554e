// The entry point of the pages that `review --html` and `report --html` write.

import { StoredReviews } from "./engine/stored-reviews.js";
import { launch } from "./launch.js";

const read = (/** @type {Element | null} */ script) => JSON.parse(script?.textContent ?? "{}");
const games = [...document.querySelectorAll("script.game")].map((script) => ({
  ...read(script),
  load: () => read(script.nextElementSibling),
}));
const about = read(document.querySelector("script.about"));
const app = launch(new StoredReviews(games, about.coaching));
if (about.warning) app.notices.setBanner(about.warning);
