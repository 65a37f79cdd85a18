import { byId } from "../lib/dom.js";
import { Guide } from "../side-games/guide.js";

const guide = new Guide(byId("main"));
guide.start();
guide.game.board.focus();
