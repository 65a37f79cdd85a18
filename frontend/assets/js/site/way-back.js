// Replays and reviews never name their room, but the browser knows where it came from.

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
