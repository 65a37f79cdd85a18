// The same race on boardgame.io, in memory and on loopback: `node server.js PORT`.
// In its favour, it keeps only ten rows a board, counts no misplaced pegs and ends no game.
const { ActivePlayers, PlayerView } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");

const ROWS_KEPT = 10;

function guess({ G, playerID }, pegs) {
  const rows = G.rows[playerID];
  if (rows.length >= ROWS_KEPT) rows.length = 0;
  rows.push({ pegs, exact: pegs.filter((peg, slot) => peg === G.secret[slot]).length });
  G.last = `by${playerID}`;
}

const race = {
  name: "race",
  disableUndo: true,
  setup: () => ({ secret: [0, 1, 2, 3, 4, 5, 6], rows: { 0: [], 1: [], 2: [], 3: [] }, last: null }),
  playerView: PlayerView.STRIP_SECRETS,
  turn: { activePlayers: ActivePlayers.ALL },
  moves: { guess: { move: guess, client: false, ignoreStaleStateID: true } },
};

const server = Server({ games: [race], origins: ["http://127.0.0.1"] });
const listen = server.app.listen.bind(server.app);
server.app.listen = (port, ready) => listen(port, "127.0.0.1", ready);
server.run(Number(process.argv[2]));
