// A tap that was aimed at the last screen must not land on a control that has just taken its place.

const SETTLE_MS = 450;

const root = document.documentElement;
let timer = 0;

/** Controls ignore the pointer for a moment (see controls.css). The keyboard is never held up. */
export function settle(milliseconds = SETTLE_MS) {
  root.classList.add("settling");
  clearTimeout(timer);
  timer = setTimeout(() => root.classList.remove("settling"), milliseconds);
}

export function isSettling() {
  return root.classList.contains("settling");
}
