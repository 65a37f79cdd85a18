// The standings as a picture for a chat. It has names, faces and points, and no secret or room code.

import { gameData, levelName } from "../../lib/game-data.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { config } from "../config.js";
import { personAt } from "../persons.js";
import { outcomeOf, roundText } from "../words.js";
import { tieBreakText } from "./heading.js";
import { isSingleGame, standingsOf, upperHalf } from "./places.js";
import { STEPS, stepsByPoints } from "./podium.js";
import { podiumOf } from "./standings.js";

/** @import { State } from "../state.js" */
/** @import { Step } from "./podium.js" */
/** @typedef {{size: number, colour?: string, align?: CanvasTextAlign, width?: number}} Style */

const WIDTH = 1080;
const MARGIN = 70;
const FLOOR = 900; // of the podium
const STEP = { width: 300, gap: 12, heights: [270, 215, 175] };
const LINE = 104;
const [WHITE, DIM, INK, YELLOW, PURPLE] = ["#fff", "#bdb4e6", "#221a4a", "#ffc531", "#5a49c8"];
const CONFETTI = ["#e5333f", YELLOW, "#2b7bf3", "#f78421", "#a254e0", "#2fb86b"];

/**
 * @param {HTMLCanvasElement} canvas
 * @param {State} state
 */
export async function drawPicture(canvas, state) {
  const faces = Object.assign(new Image(), { src: gameData.faces.strip });
  await Promise.allSettled([faces.decode(), document.fonts.load("600 40px Fredoka")]);
  const lines = config.inClass ? upperHalf(standingsOf(state)) : standingsOf(state);
  const steps = isSingleGame(state) ? podiumOf(state, lines) : stepsByPoints(state, lines).slice(0, STEPS);
  const rest = lines.filter(({ seat }) => !steps.some((step) => step.seat === seat));
  const top = steps.length ? FLOOR + 24 : 340;
  Object.assign(canvas, { width: WIDTH, height: top + rest.length * LINE + MARGIN });
  const pen = canvas.getContext("2d");
  if (!pen) return;
  const painter = new Painter(pen, faces);
  const [title, subtitle] = titlesOf(state, steps);
  painter.background();
  painter.text("Codebreaker", MARGIN, 85, { size: 48, align: "left" });
  painter.text(factsOf(state), WIDTH - MARGIN, 85, { size: 38, colour: DIM, align: "right", width: 600 });
  painter.text(title, WIDTH / 2, 205, { size: 84 });
  painter.text(subtitle, WIDTH / 2, 285, { size: 42, colour: DIM });
  for (const [index, step] of steps.entries()) painter.step(step, index, steps.length);
  const others = rest.map(({ seat, place, points }) => {
    const board = isSingleGame(state) && state.boardOf(seat);
    const text = board ? outcomeOf(board) : ngettext("%(count)s point", "%(count)s points", points);
    return { person: personAt(state, seat), place, text };
  });
  for (const [index, line] of others.entries()) painter.line(line, top + index * LINE);
  const spoken = [...steps, ...others].map(({ place, person, text }) =>
    place ? `${place}. ${person.name}, ${text}.` : `${person.name}, ${text}.`,
  );
  canvas.ariaLabel = [title, ...spoken].join("\n");
}

/**
 * @param {State} state
 * @param {Step[]} steps
 * @returns {[string, string]}
 */
function titlesOf(state, steps) {
  const [first, ...level] = steps.filter(({ place }) => place === 1);
  const subtitle = [state.room.title, tieBreakText(state.match)].filter(Boolean).join(" · ");
  if (!state.match?.over && !isSingleGame(state)) return [gettext("Running score"), subtitle];
  if (!first) return [gettext("Nobody cracked the code"), subtitle];
  return [
    level.length ? gettext("The match is a tie") : gettext("%(name)s wins!", { name: first.person.name }),
    subtitle,
  ];
}

/** @param {State} state */
function factsOf(state) {
  const { match, game } = state;
  const rounds = match?.over ? ngettext("%(count)s round", "%(count)s rounds", match.rounds) : roundText(state);
  return [levelName(game?.level ?? ""), rounds].filter(Boolean).join(" · ");
}

class Painter {
  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {HTMLImageElement} faces
   */
  constructor(pen, faces) {
    this.pen = pen;
    this.faces = faces;
  }

  background() {
    const glow = this.pen.createRadialGradient(WIDTH / 2, 300, 0, WIDTH / 2, 300, WIDTH);
    glow.addColorStop(0, "#3d2b9a");
    glow.addColorStop(1, "#150f36");
    this.box(0, 0, WIDTH, this.pen.canvas.height, 0, glow);
    for (let piece = 0; piece < 14; piece++) {
      const inset = 24 + ((piece * 37) % 110);
      const [x, size] = [piece % 2 ? inset : WIDTH - inset - 20, 14 + (piece % 3) * 6];
      this.box(x, 330 + piece * 16, size, size, size, CONFETTI[piece % CONFETTI.length] ?? WHITE);
    }
  }

  /**
   * @param {Step} step
   * @param {number} index
   * @param {number} count
   */
  step({ person, place, text, time }, index, count) {
    const column = ([0, -1, 1][index] ?? 0) + (count === 2 ? 0.5 : 0);
    const middle = WIDTH / 2 + column * (STEP.width + STEP.gap);
    const [top, size, colour] = [
      FLOOR - (STEP.heights[place - 1] ?? 175),
      place === 1 ? 200 : 160,
      place === 1 ? INK : WHITE,
    ];
    this.box(middle - STEP.width / 2, top, STEP.width, FLOOR - top, [36, 36, 0, 0], place === 1 ? YELLOW : PURPLE);
    this.avatar(person, middle - size / 2, top - 80 - size, size);
    this.text(person.name, middle, top - 40, { size: 48, width: STEP.width });
    this.text(text, middle, top + 62, { size: 56, colour, width: STEP.width - 20 });
    this.text(time ? `#${place} · ${time}` : `#${place}`, middle, top + 126, { size: 40, colour });
  }

  /**
   * @param {{person: Step["person"], place: number | null, text: string}} line
   * @param {number} top
   */
  line({ person, place, text }, top) {
    const middle = top + 46;
    this.box(MARGIN, top, WIDTH - 2 * MARGIN, 92, 30, "#ffffff1a");
    this.text(String(place ?? "–"), MARGIN + 50, middle, { size: 40, colour: DIM });
    this.avatar(person, MARGIN + 96, top + 12, 68);
    this.text(person.name, MARGIN + 186, middle, { size: 44, align: "left", width: 400 });
    this.text(text, WIDTH - MARGIN - 30, middle, { size: 40, align: "right", width: 310 });
  }

  /**
   * @param {number} number
   * @param {number} x
   * @param {number} y
   * @param {number} size
   */
  face(number, x, y, size) {
    this.pen.save();
    this.box(x, y, size, size, size * 0.3, PURPLE);
    this.pen.clip();
    if (this.faces.naturalWidth)
      this.pen.drawImage(this.faces, x - number * size, y, size * gameData.faces.count, size);
    this.pen.restore();
  }

  /**
   * A team's is the faces of its members, two by two.
   * @param {import("../persons.js").Person} person
   * @param {number} x
   * @param {number} y
   * @param {number} size
   */
  avatar({ face, faces = [face] }, x, y, size) {
    if (faces.length < 2) return this.face(faces[0] ?? face, x, y, size);
    const half = size / 2;
    for (const [index, number] of faces.entries()) {
      const inset = faces.length === 3 && index === 2 ? half / 2 : 0;
      const top = faces.length === 2 ? half : half * Math.floor(index / 2);
      this.face(number, x + half * (index % 2) + inset + 1, y + top + 1, half - 2);
    }
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} width
   * @param {number} height
   * @param {number | number[]} radius
   * @param {string | CanvasGradient} fill
   */
  box(x, y, width, height, radius, fill) {
    this.pen.fillStyle = fill;
    this.pen.beginPath();
    this.pen.roundRect(x, y, width, height, radius);
    this.pen.fill();
  }

  /**
   * Long words are made smaller before they are squeezed.
   * @param {string} words
   * @param {number} x
   * @param {number} y
   * @param {Style} style
   */
  text(words, x, y, { size, colour = WHITE, align = "center", width = WIDTH - 2 * MARGIN }) {
    const fontOf = (/** @type {number} */ pixels) => `600 ${pixels}px Fredoka, sans-serif`;
    this.pen.font = fontOf(size);
    const fitted = size * Math.max(0.6, Math.min(1, width / this.pen.measureText(words).width));
    Object.assign(this.pen, { font: fontOf(fitted), fillStyle: colour, textAlign: align, textBaseline: "middle" });
    this.pen.fillText(words, x, y, width);
  }
}
