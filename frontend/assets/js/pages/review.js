import { byId } from "../lib/dom.js";
import { wireWalk } from "../lib/walk.js";

wireWalk(byId("main"));
