import { byId, closest } from "../lib/dom.js";
import { isSettling, settle } from "../lib/tap-guard.js";

const openingOrClosing = new MutationObserver((changes) => {
  if (changes.some((change) => change.target instanceof HTMLDialogElement)) settle();
});
openingOrClosing.observe(document.body, { subtree: true, attributeFilter: ["open"] });

document.addEventListener("click", (event) => {
  const opener = closest(event, "[data-opens]");
  if (opener?.dataset.opens) {
    event.preventDefault();
    opener.closest("dialog")?.close();
    byId(opener.dataset.opens, HTMLDialogElement).showModal();
  } else if (event.target instanceof HTMLDialogElement && !isSettling()) {
    const box = event.target.getBoundingClientRect();
    const { clientX: x, clientY: y } = event;
    if (x < box.left || x > box.right || y < box.top || y > box.bottom) event.target.close();
  }
});
