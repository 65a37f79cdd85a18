// A dialog that marks something which happened while the player was away, such as a cup. Each is shown once.

import { all } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";

function showNext() {
  const moments = all(document, "dialog[data-moment]", HTMLDialogElement);
  const next = moments.find(({ dataset }) => recall(dataset.moment ?? "") !== dataset.of);
  next?.addEventListener("close", () => {
    remember(next.dataset.moment ?? "", next.dataset.of);
    next.remove();
    showNext();
  });
  next?.showModal();
}

// A browser that remembers nothing would show them on every page.
if (recall("player") !== null) showNext();
