"""Input past each limit in docs/limits.md is refused, in 1 GB of memory and little time.

`fuda` must be on the PATH.
"""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

MIB = 1 << 20
KINDS = Path(__file__).resolve().parent / "games" / "kinds.fuda"
HAND = (Path(__file__).resolve().parents[2] / "docs/examples/hand.phh").read_text()


def capped(line: str) -> subprocess.CompletedProcess[str]:
    """Runs a shell line, in which each process has 1 GB and half a minute of the processor."""
    return subprocess.run(
        ["bash", "-c", f"ulimit -v 1000000 -t 30; {line}"],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        check=False,
    )


def game(body: str, rest: str = "") -> None:
    """Writes g.fuda, whose only rule card has this body."""
    Path("g.fuda").write_text(
        f"game g {{ seats 1 }}\nfirst rule start {{ {body} }}\n{rest}"
    )


class Limits(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        os.chdir(folder.name)
        Path("deck").write_text("3 Ash\n37 Filler\n")

    def refused(self, line: str, message: str, status: int = 1) -> None:
        with self.subTest(line[:200]):
            run = capped(line)
            self.assertEqual(run.returncode, status, run.stderr[:1000])
            self.assertIn(message, run.stderr[:100_000])

    def done(self, line: str) -> str:
        run = capped(line)
        self.assertEqual(run.returncode, 0, run.stderr[:1000])
        return run.stdout

    def test_every_file_may_be_endless(self) -> None:
        for call, limit in [
            ("check {}", 16),
            ("check kuhn --with {}", 16),
            ("replay {}", 64),
            ("play --resume {}", 64),
            ("deck show {}", 1),
            ("deck show deck --names {}", 16),
            ("info kuhn --deck {}", 1),
            ("poker replay {}", 32),
            ("sim --merge {}", 32),
        ]:
            for file in ["/dev/zero", "<(yes)"]:
                self.refused("fuda " + call.format(file), f"limit of {limit} MiB")
        os.symlink("/dev/zero", "zero.pack")
        self.refused("fuda info zero.pack", "limit of 16 MiB")
        self.refused("yes 1 Ash | fuda deck show", "limit of 1 MiB")

    def test_typed_lines(self) -> None:
        for call in ["play kuhn", "play kuhn --json"]:
            self.refused(f"fuda {call} </dev/zero", "limit of 64 KiB")
        Path("line").write_text(json.dumps({"cards": [0] * 129}) + "\n" + "[" * 60_000)
        said = self.done("fuda play kuhn --json <line")
        self.assertIn("longer than the limit of 128", said)
        self.assertIn("not a JSON object", said)

    def test_source_folders(self) -> None:
        deepest = Path("deep", *"12345678")
        deepest.mkdir(parents=True)
        game("")
        Path("g.fuda").rename(deepest / "g.fuda")
        self.done("fuda check deep")
        (deepest / "9").mkdir()
        self.refused("fuda check deep", "nested 8 deep at most")
        Path("wide").mkdir()
        Path("wide/0.fuda").write_text("#" * MIB)
        for number in range(1, 2000):
            os.link("wide/0.fuda", f"wide/{number}.fuda")
        self.refused("fuda check wide", "limit of 16 MiB")
        self.refused("fuda check kuhn" + " --with wide/0.fuda" * 2000, "of 16 MiB")
        os.mkdir("piped")
        os.mkfifo("piped/waits.fuda")
        self.refused("fuda check piped", "not a file inside")

    def test_deck_lists(self) -> None:
        for text, message in [
            ("1 Ash\n" * 20_001, "limit of 20000 lines"),
            ("9999 Ash\n2 Bolt", "limit of 10000 cards"),
            ("99999999999999999999x Ash", "from 0 to 10000"),
            ("1 " + "x" * 201, "longer than 200 characters"),
            ("((" * 100_000, "never closed"),
            ("<Deck>" * 100_000, "not an MTGO .dek"),
        ]:
            Path("list").write_text(text)
            self.refused("fuda deck show list", message)
        Path("names").write_text("12345678," + "x" * 201)
        self.refused("echo 12345678 | fuda deck show --names names", "200 characters")
        self.refused("fuda deck draw deck --hand 5 --times 1001", "1..=1000", 2)
        self.refused("fuda deck draw deck --hand 99999999999", "main deck of 40")

    def test_the_widest_table_of_names_fits(self) -> None:
        Path("names").write_text("12345678,Ash".ljust(16 * MIB, ","))
        self.assertIn("Ash", self.done("echo 12345678 | fuda deck show --names names"))

    def test_odds(self) -> None:
        Path("big").write_text("".join(f"25 c{number}\n" for number in range(40)))
        Path("huge").write_text("5000 Ash\n5000 Bolt")
        weighted = "+".join(f"{(card * 2741) % 9973}*c{card}" for card in range(1, 40))
        overlapping = " and ".join(
            "+".join(f"c{card}" for card in range(40) if card * sum % 41 < 20) + ">=14"
            for sum in range(1, 30)
        )
        for call, want, message in [
            ("deck --hand 5", "Ash or " * 1200 + "Ash", "8000"),
            ("deck --hand 5", "(" * 33 + "Ash" + ")" * 33, "32"),
            ("deck --hand 5", "not " * 1900 + "Ash", "32"),
            ("huge --hand 5000", "Ash", "cannot count the hands"),
            ("big --hand 1000", f"{weighted} >= 9000 * c0", "too many cases"),
            ("big --hand 30", overlapping, "too many cases"),
        ]:
            self.refused(f"fuda deck odds {call} --want '{want}'", message)

    def test_poker(self) -> None:
        self.refused("fuda poker rank AsKsQsJs", "5 to 7 cards")
        self.refused("fuda poker rank " + "Jk" * 10_000, "5 to 7 cards")
        self.refused("fuda poker equity" + " random" * 24, "the deck has 52 left")
        self.refused("fuda poker equity" + " random" * 10_000, "cannot deal 10000")
        self.refused("fuda poker equity AsKs random --jokers 9", "0..=8", 2)
        self.refused("fuda poker equity" + " JkJk" * 5, "the pack has 8")

    def test_hand_histories(self) -> None:
        for text, message in [
            (HAND.replace("60, 200, 500", "60, " * 17), "2 to 16 players"),
            (HAND.replace("200, 500", "600000000, 600000000"), "1000000000 chips"),
            (HAND.replace("min_bet = 10", "min_bet = 0.1234567"), "six decimal"),
            ("[1]\n" * 100_001, "limit of 100000 hands"),
            ("a = [" + "{b.c.d.e = 1}," * 200_000 + "]", "limit of 256 KiB"),
            ("a = " + "[" * 100_000, "not valid TOML"),
        ]:
            Path("hands").write_text(text)
            self.refused("fuda poker replay hands", message)

    def test_setups_and_bots(self) -> None:
        self.refused("fuda play holdem --seats 17", "2 to 9 seats")
        self.refused("fuda play kuhn --bots " + "human," * 999 + "human", "2 seats")
        self.refused(f"fuda info {KINDS} --deck <(echo 9999 Fire Imp)", "512")
        for command in ["play", "sim"]:
            self.refused(f"fuda {command} kuhn --bots search:10000001", "1 to 10000000")

    def test_sim(self) -> None:
        for flag, message in [
            ("--games 1000000000001", "1..=1000000000000"),
            ("--threads 1025", "1..=1024"),
            ("--compare ranks=1..65", "at most 64 values"),
            ("--max-records 10001", "0..=10000"),
        ]:
            self.refused(f"fuda sim concentration {flag}", message, 2)

    def test_sim_lists_a_hundred_different_faults(self) -> None:
        cases = "".join(f'if n == {n} {{ fail "{n}" }}\n' for n in range(150))
        game(f"let n = random(150)\n{cases}")
        run = capped("fuda sim g.fuda --games 3000 --max-records 1 --seed 1 --json")
        report = json.loads(run.stdout)
        counts = (report["faults"], len(report["troubles"]), os.listdir("fuda-faults"))
        self.assertEqual((*counts[:2], len(counts[2])), (3000, 100, 100))

    def test_sims_memory_does_not_grow_with_its_games(self) -> None:
        game("ask 0 number 1..2")

        def peak_kib(games: int) -> int:
            self.done(f"env time -o peak -f %M fuda sim g.fuda --games {games}")
            return int(Path("peak").read_text())

        # Four bytes for each game would show.
        self.assertLess(peak_kib(301_000) - peak_kib(1_000), 1_000)

    def test_games_that_run_away(self) -> None:
        text = 'text en { item(n: Int) "{n}" }'
        game("ask 0 choose { for n in 1..3000000 { item(n) => {} } }", text)
        for call in ["play g.fuda", "play g.fuda --json"]:
            self.refused(f"fuda {call}", "limit of 100000 choices")
        game("while true {}")
        self.refused("fuda play g.fuda", "without asking anyone")
        self.refused("fuda sim g.fuda --games 1 --inspect 0", "ended in a fault")

    def test_a_game_that_never_ends_stops_at_a_whole_record(self) -> None:
        word, parameters = "札" * 200, ", ".join(f"p{n}: Word" for n in range(20))
        game(
            f"while true {{ ask 0 choose {{ long({', '.join([word] * 20)}) => {{}} }} }}",
            f'enum Word {{ {word} }}\ntext en {{ long({parameters}) "long" }}',
        )
        self.refused("fuda play g.fuda --bots random --record r", "limit of 64 MiB")
        self.assertTrue(63 * MIB < Path("r").stat().st_size <= 64 * MIB)

    def test_undo_after_a_save(self) -> None:
        game("while true { ask 0 number 1..2 }")
        self.done("fuda play g.fuda --record r && fuda replay r --save s")
        Path("typed").write_text("1\n" * 201 + "undo\n" * 202)
        said = self.done("fuda play --resume s <typed")
        counts = (said.count("taken back"), said.count("nothing to undo"))
        self.assertEqual(counts, (201, 1))


if __name__ == "__main__":
    unittest.main()
