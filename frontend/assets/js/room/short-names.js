// Lanes and projectors have to cut names, and a plain cut makes "Alexandra Martínez" of two pupils.

const ON_A_PROJECTOR = 14;

let known = { from: "", shortened: new Map() };

/**
 * @param {string} name
 * @param {string[]} names everyone's, which all differ
 * @returns {string}
 */
export function shortName(name, names, longest = ON_A_PROJECTOR) {
  const from = [longest, ...names].join("\n");
  if (known.from !== from) known = { from, shortened: shortenAll(names, longest) };
  return known.shortened.get(name) ?? name;
}

/**
 * @param {string[]} names
 * @param {number} longest
 */
function shortenAll(names, longest) {
  const spelt = names.map((name) => [...name]);
  const cuts = spelt.map((letters) => shorten(letters, spelt, longest));
  const numbered = cuts.map((cut, index) => {
    const isAmbiguous = cuts.indexOf(cut) !== cuts.lastIndexOf(cut);
    return isAmbiguous ? `${[...cut].slice(0, longest - 3).join("")} ${index + 1}` : cut;
  });
  return new Map(names.map((name, index) => [name, numbered[index]]));
}

/**
 * Keeps its beginning, and the place where it parts from the name most like it.
 * @param {string[]} letters
 * @param {string[][]} everyone
 * @param {number} longest
 */
function shorten(letters, everyone, longest) {
  if (letters.length <= longest) return letters.join("");
  const others = everyone.filter((other) => other !== letters);
  const shared = Math.max(0, ...others.map((other) => letters.findIndex((letter, index) => letter !== other[index])));
  const beginning = letters.slice(0, longest - 1).join("");
  if (shared < longest - 1) return `${beginning.trimEnd()}…`;
  const [head, tail] = [longest / 2 - 1, longest / 2];
  const from = Math.max(letters.lastIndexOf(" ", shared) + 1, shared + 1 - tail);
  return `${letters.slice(0, head).join("")}…${letters.slice(from, from + tail).join("")}`;
}
