// The home page's board is the guided game, which begins to speak at its first hint.

import { byId } from "../lib/dom.js";
import { Guide } from "../side-games/guide.js";

new Guide(byId("main")).start(true);
