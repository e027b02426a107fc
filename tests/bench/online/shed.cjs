// shed.fuda on boardgame.io's server, which prints its port. Matches are kept in memory, its default and its quickest store.
const { INVALID_MOVE } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");

const faces = [..."A23456789TJQK"].flatMap((rank) => [..."shdc"].map((suit) => rank + suit));

const shed = {
  name: "shed",
  // Its history for undo would only slow it.
  disableUndo: true,
  turn: { maxMoves: 1 },
  setup({ random }) {
    const deck = random.Shuffle(faces);
    const hands = [0, 1, 2, 3].map(() => deck.splice(-5));
    return { deck, hands, discards: [], scores: [0, 0, 0, 0] };
  },
  moves: {
    discard({ G, playerID, random }, index) {
      const hand = G.hands[playerID];
      if (!(index in hand)) return INVALID_MOVE;
      G.discards.push(...hand.splice(index, 1));
      if (G.deck.length === 0) G.deck = random.Shuffle(G.discards.splice(0));
      hand.push(G.deck.pop());
      G.scores[playerID] += 1;
    },
  },
  playerView: ({ G, playerID }) => ({
    ...G,
    deck: G.deck.length,
    hands: G.hands.map((hand, seat) => (String(seat) === playerID ? hand : hand.length)),
  }),
};

// Its own `run` would listen on every address.
const { app } = Server({ games: [shed], origins: false });
const listener = app.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${listener.address().port}/`));
