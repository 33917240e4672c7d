// Every test, in one process so that they share a browser. `cargo xtask test web` runs this.

import "./make24.js";
import "./lesson.js";
import "./slap.js";
import "./deck.js";
import "./state.js";
import "./page.js";
import "./firefox.js";
