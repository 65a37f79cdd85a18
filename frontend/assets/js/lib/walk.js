// Steps through one board's rows. The others' keep pace, and whatever gives the code away waits for the end.

import { announce, spokenText } from "./announcing.js";
import { all, byId, closest } from "./dom.js";
import { lightPegs, wireSteps } from "./proof.js";

const STEP_MS = 1500;

/**
 * @param {HTMLElement} page holds `game/board.html`, and whatever follows its steps
 * @param {(row: number) => void} [onShow]
 * @returns {{step: (by: number) => void, pause: () => void}}
 */
export function wireWalk(page, onShow = () => {}) {
  const lines = all(byId("walked"), "li", HTMLElement);
  const rows = lines.filter((line) => line.matches(".step"));
  const reviews = () => all(page, ".reviewed-row", HTMLElement);
  const slider = byId("step", HTMLInputElement);
  const playButton = byId("step-play");
  let timer = 0;
  let askedFor = false;

  /** @param {number} count */
  function show(count) {
    slider.valueAsNumber = count;
    const shown = Math.min(slider.valueAsNumber, rows.length);
    const [latest, atEnd] = [rows[shown - 1], shown === rows.length];
    rows.forEach((row, index) => {
      row.hidden = index >= shown;
      row.classList.toggle("latest", row === latest);
    });
    for (const row of all(page, "#rivals [data-time]", HTMLElement)) {
      row.classList.toggle("ahead", !atEnd && Number(row.dataset.time) > Number(latest?.dataset.time));
    }
    for (const [index, review] of reviews().entries()) review.hidden = index !== shown - 1;
    page.classList.toggle("code-covered", !atEnd && !askedFor);
    byId("step-time").textContent = [`${shown}/${rows.length}`, latest?.dataset.clock].filter(Boolean).join(" · ");
    if (latest) bringIntoView(latest);
    light();
    if (atEnd) pause();
    onShow(shown);
  }

  /** The rows behind the fact that is open, or else the one that this row went against. */
  function light() {
    const review = reviews().find((other) => !other.hidden);
    const [open] = review ? all(review, "[data-proof][open]", HTMLElement) : [];
    const ofStep = all(open ?? page, ".proof .chosen", HTMLElement)[0]?.dataset.pegs?.replace(/\.\d/g, "");
    const numbers = ((open && ofStep) || (open?.dataset.proof ?? review?.dataset.clash ?? "")).split(" ").map(Number);
    for (const [index, line] of lines.entries()) line.classList.toggle("lit", numbers.includes(index + 1));
    lightPegs(lines, open);
    const last = lines[Math.max(...numbers) - 1]; // the earlier ones stick to the top
    if (open && last) bringIntoView(last);
  }

  /**
   * Within the board, and without moving the page.
   * @param {HTMLElement} line
   */
  function bringIntoView(line) {
    const scroller = line.closest(".walked-rows");
    scroller?.scrollTo({ top: line.offsetTop + line.offsetHeight - scroller.clientHeight });
  }

  function sayTheRow() {
    const [row, review] = [rows.findLast((line) => !line.hidden), reviews().find((other) => !other.hidden)];
    const parts = [row, ...(review ? all(review, ":scope > .card:first-child", HTMLElement) : [])];
    const text = parts.map((part) => (part ? spokenText(part, ".gives-it-away") : "")).join(" ");
    announce(byId("step-narrator"), text);
  }

  function pause() {
    clearInterval(timer);
    timer = 0;
    playButton.ariaPressed = "false";
  }

  function play() {
    playButton.ariaPressed = "true";
    timer = setInterval(() => show(slider.valueAsNumber + 1), STEP_MS);
    if (slider.valueAsNumber >= rows.length) show(1);
  }

  /** @param {number} by */
  function step(by) {
    pause();
    show(slider.valueAsNumber + by);
    if (by) sayTheRow();
  }

  playButton.addEventListener("click", () => (timer ? pause() : play()));
  byId("step-back").addEventListener("click", () => step(-1));
  byId("step-on").addEventListener("click", () => step(1));
  slider.addEventListener("input", () => step(0));
  slider.addEventListener("change", sayTheRow);
  wireSteps(page, light);
  page.addEventListener("toggle", light, { capture: true });
  page.addEventListener("click", (event) => {
    const lesson = closest(event, "summary")?.closest("[data-proof]");
    requestAnimationFrame(() => lesson?.scrollIntoView({ block: "nearest" })); // once it has opened
  });
  document.getElementById("uncover")?.addEventListener("click", () => {
    askedFor = true;
    step(0);
    slider.focus();
  });
  slider.max = String(Math.max(1, rows.length));
  show(1);
  return { step, pause };
}
