// A classic, blocking script, so that the chosen look is there before the first paint.
{
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

  /** @param {{theme?: string, hints?: string, letters?: boolean, shapes?: boolean}} chosen */
  const apply = (chosen) => {
    const dark = chosen.theme === "dark" || (chosen.theme !== "light" && systemIsDark.matches);
    const { dataset } = document.documentElement;
    dataset.theme = dark ? "dark" : "light";
    dataset.hints = chosen.hints ?? "black";
    dataset.letters = chosen.letters === false ? "off" : "on";
    dataset.shapes = chosen.shapes ? "on" : "off";
    document.querySelector("meta[name=theme-color]")?.setAttribute("content", dark ? "#32237f" : "#e6dcff");
  };

  const applyStored = () => {
    try {
      apply(JSON.parse(localStorage.getItem("preferences") ?? "{}"));
    } catch {
      apply({}); // storage is blocked
    }
  };

  applyStored();
  systemIsDark.addEventListener("change", applyStored);
  addEventListener("preferences", (event) => apply(/** @type {CustomEvent} */ (event).detail));
}
