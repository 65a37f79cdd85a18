// The bundle for a room's lobby. An invitation loads it too, so that it is there once a name has been typed.

import "./site/every-page.js";
import { openRoom } from "./room/main.js";

if (document.body.dataset.script === "room") openRoom();
