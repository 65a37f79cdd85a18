// Fifty names fit on a projector only if they are cut, and a plain cut makes "Alexandra Martínez" of two pupils.

const LONGEST = 14;
const HEAD = 6;

let known = { from: "", shortened: new Map() };

/**
 * @param {string} name
 * @param {string[]} names everyone's, which all differ
 * @returns {string}
 */
export function shortName(name, names) {
  const from = names.join("\n");
  if (known.from !== from) known = { from, shortened: shortenAll(names) };
  return known.shortened.get(name) ?? name;
}

/** @param {string[]} names */
function shortenAll(names) {
  const spelt = names.map((name) => [...name]);
  const cuts = spelt.map((letters) => shorten(letters, spelt));
  const numbered = cuts.map((cut, index) => {
    const isAmbiguous = cuts.indexOf(cut) !== cuts.lastIndexOf(cut);
    return isAmbiguous ? `${[...cut].slice(0, LONGEST - 3).join("")} ${index + 1}` : cut;
  });
  return new Map(names.map((name, index) => [name, numbered[index]]));
}

/**
 * Keeps its beginning, and the place where it parts from the name most like it.
 * @param {string[]} letters
 * @param {string[][]} everyone
 */
function shorten(letters, everyone) {
  if (letters.length <= LONGEST) return letters.join("");
  const others = everyone.filter((other) => other !== letters);
  const shared = Math.max(0, ...others.map((other) => letters.findIndex((letter, index) => letter !== other[index])));
  if (shared < LONGEST - 1)
    return `${letters
      .slice(0, LONGEST - 1)
      .join("")
      .trimEnd()}…`;
  const tail = LONGEST - HEAD - 1;
  const from = Math.max(letters.lastIndexOf(" ", shared) + 1, shared + 1 - tail);
  return `${letters.slice(0, HEAD).join("")}…${letters.slice(from, from + tail).join("")}`;
}
