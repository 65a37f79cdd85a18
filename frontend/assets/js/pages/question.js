// An answer's page already holds the next question.

import { all, byId, closest, part } from "../lib/dom.js";
import { lightPegs, wireSteps } from "../lib/proof.js";
import { settle } from "../lib/tap-guard.js";

function light() {
  for (const section of all(document, "#answer, #coming", HTMLElement))
    lightPegs(all(section, ".small-board li", HTMLElement), section.querySelector(".proof") ?? undefined);
}

wireSteps(byId("main"), light);
light();
settle(); // a second tap on an answer must not land on this page
document.querySelector("#answer h2")?.scrollIntoView({ block: "nearest" });
document.addEventListener("click", (event) => {
  if (!closest(event, "#next")) return;
  event.preventDefault();
  for (const id of ["answer", "until-next"]) byId(id).remove();
  for (const id of ["coming", "step-name"]) byId(id).hidden = false;
  history.replaceState(null, "", location.pathname);
  settle();
  part(byId("coming"), "h2").focus();
});
