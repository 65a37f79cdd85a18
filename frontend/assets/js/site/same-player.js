// A tab that was left open by one player is loaded again once the browser is someone else's.

import { recall, remember, watch } from "../lib/storage.js";

const { player, script } = document.body.dataset;

if (player !== undefined) remember("player", player);
// A room's socket finds out by itself, and says why.
if (player && script !== "room") watch("player", () => (recall("player") ?? player) !== player && location.reload());
