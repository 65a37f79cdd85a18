// What every page runs.

import "./call-back.js";
import "./day-change.js";
import "./dialogs.js";
import "./forms.js";
import "./preference-choices.js";
import "./pupil.js";
import "./same-player.js";
import "./way-back.js";
import "./zone.js";
import { followOtherTabs } from "../lib/streaming.js";

followOtherTabs();
