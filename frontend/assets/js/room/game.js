// All that a room needs once it has a game. It is a bundle of its own, which is fetched while people wait.

import { byId } from "../lib/dom.js";
import { config } from "./config.js";
import { rememberLastGame } from "./last-game.js";
import { followOffers, hasMissed } from "./lobby/offers.js";
import { wireSideGames } from "./lobby/side-games.js";
import { OwnBoard } from "./own-board.js";
import { drawClock } from "./play/clock.js";
import { noteDraft } from "./play/drafts.js";
import { followFinale, isHolding, wireFinale } from "./play/finale.js";
import { drawLastCall, wireLastCall } from "./play/last-call.js";
import { narrate } from "./play/narrator.js";
import { drawPlay } from "./play/play.js";
import { drawPractice, wirePractice } from "./play/practice.js";
import { drawTeam, drawTurn, wireTeam } from "./play/team.js";
import { drawWatching, wireWatching } from "./play/watching.js";
import { drawHeading } from "./results/heading.js";
import { drawResults, wireResults } from "./results/results.js";
import { wireSharing } from "./results/sharing.js";
import { wireDiscussion } from "./screen/discussion.js";
import { drawSummary } from "./screen/summary.js";

/** @import { Drafted } from "../protocol.js" */
/** @import { Send, State } from "./state.js" */

export class GameScreens {
  isHolding = isHolding;
  openGuide = () => {};

  /**
   * `sendQuietly` is for what is sent again, or can be lost, and so needs no notice.
   * @param {{currentState: () => State | null, draw: () => void, send: Send, sendQuietly: Send}} room
   */
  constructor({ currentState, draw, send, sendQuietly }) {
    this.drawAll = draw;
    this.ownBoard = new OwnBoard(sendQuietly, send);
    wireFinale(draw);
    wireWatching(draw);
    wireTeam(currentState, this.ownBoard.board);
    wireLastCall(currentState, send);
    wireResults(currentState);
    wireSharing(currentState);
    if (config.view === "screen") wireDiscussion(currentState);
    else this.openGuide = wireSideGames(currentState, draw, send);
    if (document.getElementById("coach")) wirePractice(this.ownBoard);
  }

  /** @param {State} state before anything is drawn from it */
  follow(state) {
    followFinale(state);
    followOffers(state);
    rememberLastGame(state);
  }

  /**
   * @param {State} state
   * @param {boolean} playing whether it is the board's turn on the screen, or the results'
   */
  draw(state, playing) {
    if (playing) {
      drawPlay(state);
    } else if (state.game && !hasMissed(state)) {
      drawHeading(state, state.game);
      (config.view === "screen" ? drawSummary : drawResults)(state, state.game);
    }
    drawLastCall(state);
    this.ownBoard.draw(state);
    if (state.format.coached) drawPractice(state);
    narrate(state);
    drawTeam(state);
  }

  /** @param {State} state */
  tick(state) {
    drawLastCall(state);
    if ([drawClock(state), drawTurn(state)].includes(true)) this.drawAll();
  }

  /**
   * @param {State} state
   * @param {Drafted} draft
   */
  showDraft(state, draft) {
    noteDraft(draft);
    if (state.ownTeam) drawTeam(state);
    else if (state.knowsTheCode && !byId("watch").hidden) drawWatching(state);
  }

  /** @param {State} state */
  resend(state) {
    this.ownBoard.resend(state);
  }

  /** @param {string} code */
  refused(code) {
    return this.ownBoard.refused(code);
  }

  focus() {
    this.ownBoard.board.focus();
  }
}
