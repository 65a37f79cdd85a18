// Replays and reviews never name their room, but the browser knows where it came from.

import { all } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";
import { isStreaming } from "../lib/streaming.js";

const wayBack = document.getElementById("way-back");
if (wayBack instanceof HTMLAnchorElement) {
  const [, , game] = location.pathname.split("/");
  const fromRoom = ["r", "g"].some((place) => document.referrer.startsWith(`${location.origin}/${place}/`));
  const origin = fromRoom ? { game, room: document.referrer } : recall("way-back");
  remember("way-back", origin);
  wayBack.hidden = origin?.game !== game || (isStreaming && !origin.room.includes("/r/~"));
  if (!wayBack.hidden) wayBack.href = origin.room;
}

// Another try leads back to the row of the review that it was begun from.
for (const link of all(document, ".to-review", HTMLAnchorElement)) {
  if (document.referrer.startsWith(`${location.origin}/games/`))
    remember("review", { room: location.pathname, page: document.referrer });
  const origin = recall("review");
  link.hidden = origin?.room !== location.pathname;
  if (!link.hidden) link.href = origin.page;
}
