"""Times OpenSpiel's C++ random rollouts.

Usage: rollouts.py holdem|dou_dizhu|hearts

For each line that it reads, it prints the nanoseconds of CPU time for one decision; or in Hearts,
for one deal, as OpenSpiel makes three decisions of a pass where fuda makes one.

Stepping a game from Python would measure Python, so a search of one simulation plays the games.
It starts at the first decision, which leaves out the deal. The search does not count its
decisions, so they are estimated from random games played from the same states.
"""

import random
import sys
import time
from typing import Any

import pyspiel

GAMES = {
    "holdem": "universal_poker(betting=nolimit,bettingAbstraction=fcpa,numPlayers=6,"
    "numRounds=4,blind=1 2 0 0 0 0,firstPlayer=3 1 1 1,numSuits=4,numRanks=13,"
    "numHoleCards=2,numBoardCards=0 3 1 1,stack=200 200 200 200 200 200)",
    "dou_dizhu": "dou_dizhu",
    "hearts": "hearts",
}
DEALS = 10
ROLLOUTS = 300
COUNTED_GAMES = 200
# The first chance event of Hearts settles where the cards are passed.
PASS_LEFT = 1


def step(state: Any) -> None:
    state.apply_action(random.choice(state.legal_actions()))


def dealt(game: Any, is_hearts: bool) -> Any:
    state = game.new_initial_state()
    if is_hearts:
        state.apply_action(PASS_LEFT)
    while state.is_chance_node():
        step(state)
    return state


def decisions_from(start: Any) -> int:
    state, decisions = start.clone(), 0
    while not state.is_terminal():
        decisions += not state.is_chance_node()
        step(state)
    return decisions


def main() -> None:
    random.seed(1)
    game, is_hearts = pyspiel.load_game(GAMES[sys.argv[1]]), sys.argv[1] == "hearts"
    states = [dealt(game, is_hearts) for _ in range(DEALS)]
    units = float(DEALS)
    if not is_hearts:
        units = sum(map(decisions_from, states * COUNTED_GAMES)) / COUNTED_GAMES
    evaluator = pyspiel.RandomRolloutEvaluator(ROLLOUTS, 1)
    bot = pyspiel.MCTSBot(game, evaluator, 2.0, 1, 100, False, 1, False)
    for _ in sys.stdin:
        start = time.process_time_ns()
        for state in states:
            bot.mcts_search(state)
        print((time.process_time_ns() - start) / (units * ROLLOUTS), flush=True)


if __name__ == "__main__":
    main()
