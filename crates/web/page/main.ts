// The page: three puzzles, each with a few views, and what is known of them, under one address bar.

import { deck } from "./deck/puzzle";
import { found } from "./found/puzzle";
import { make24 } from "./make24/puzzle";
import { startRouter } from "./router";
import { slap } from "./slap/puzzle";
import { preload } from "./solvers/files";
import { byId } from "./ui/dom";
import { startShareButton, startThemeButton } from "./ui/tools";

startThemeButton();
startShareButton();
startRouter([make24, slap, deck, found]);
void preload().then(() => byId("loading").remove());
