// Puts the page together.

import { App } from "./app.js";
import { showGames } from "./dialogs/games.js";
import { acceptFiles } from "./open/files.js";
import { followAddress } from "./open/visit.js";
import { AnalysePanel } from "./panels/analyse.js";
import { CoachPanel } from "./panels/coach.js";
import { ExplorePanel } from "./panels/explore.js";
import { LearnPanel } from "./panels/learn.js";
import { PlayPanel } from "./panels/play.js";
import { ReviewPanel } from "./panels/review.js";
import { SetupPanel } from "./panels/setup.js";
import { TrainPanel } from "./train/train.js";
import { listenToKeys } from "./ui/keys.js";
import { Layout } from "./ui/layout.js";

/** @import { Backend } from "./types.js" */

/** @param {Backend} backend */
export function launch(backend) {
  const app = new App(backend);
  app.panels = backend.isReadOnly
    ? { ...(backend.coaching && { coach: new CoachPanel(app) }), review: new ReviewPanel(app) }
    : {
        play: new PlayPanel(app),
        analyse: new AnalysePanel(app),
        review: new ReviewPanel(app),
        explore: new ExplorePanel(app),
        coach: new CoachPanel(app),
        learn: new LearnPanel(app),
        train: new TrainPanel(app),
        setup: new SetupPanel(app),
      };
  const layout = new Layout(app);
  app.onRender = () => layout.render();
  app.onGamesAdded = () => showGames(app);
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    app.notices.fail(event.reason);
  });
  listenToKeys(app);
  if (!backend.isReadOnly) acceptFiles(app);
  followAddress(app);
  return app;
}
