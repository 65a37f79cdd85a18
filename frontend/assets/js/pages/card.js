import { byId } from "../lib/dom.js";

byId("card", HTMLFormElement).requestSubmit();
