// What every page has.

import "./site/day-change.js";
import "./site/dialogs.js";
import "./site/forms.js";
import "./site/preference-choices.js";
import "./site/way-back.js";
import "./site/zone.js";
import { followOtherTabs } from "./lib/streaming.js";

followOtherTabs();
