// The page in Chromium. Its tests share one browser, since each start costs a second.

import "./page/main-path.js";
import "./page/splits.js";
import "./page/puzzles.js";
import "./page/links.js";
import "./page/kept-work.js";
import "./page/true-answers.js";
import "./page/code.js";
import "./page/dead-ends.js";
import "./page/terrain.js";
