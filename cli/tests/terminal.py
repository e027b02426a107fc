"""Tests of the command that need a real terminal, signals or a full disk.

`fuda` must be on the PATH.
"""

import contextlib
import fcntl
import json
import os
import pty
import re
import resource
import select
import signal
import struct
import subprocess
import tempfile
import termios
import time
import unittest
from pathlib import Path

CLEAR = "\x1b[H\x1b[2J\x1b[3J"
CARD = re.compile(r"(?:10|[2-9AJQK])[♠♥♦♣]")
COLOUR = re.compile(r"\x1b\[\d*m")
ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "docs/examples"
KINDS = str(ROOT / "cli/tests/games/kinds.fuda")
RECORD = ROOT / "tests/fixtures/0.1/kuhn.record"
ENVIRONMENT = {"PATH": os.environ["PATH"], "TERM": "xterm"}


class Terminal:
    """`fuda` on a terminal of its own."""

    def __init__(self, *arguments: str, columns: int = 80, **variables: str) -> None:
        self.screen, device = pty.openpty()
        fcntl.ioctl(device, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
        self.process = subprocess.Popen(
            ["fuda", *arguments],
            stdin=device,
            stdout=device,
            stderr=device,
            env=ENVIRONMENT | variables,
        )
        os.close(device)

    def until(self, mark: str, typed: str | None = None) -> str:
        """Types a line, and gives all that is shown until `mark` has been."""
        if typed is not None:
            os.write(self.screen, f"{typed}\n".encode())
        shown = b""
        while mark.encode() not in shown:
            assert select.select([self.screen], [], [], 120)[0], shown
            shown += os.read(self.screen, 1 << 16)
        return shown.decode()

    def rest(self) -> str:
        """Gives all that is shown until the command ends."""
        shown = b""
        # Linux reports a terminal that has been closed as an error.
        with contextlib.suppress(OSError):
            while more := os.read(self.screen, 1 << 16):
                shown += more
        self.process.wait(120)
        os.close(self.screen)
        return shown.decode()

    def interrupt(self) -> None:
        self.process.send_signal(signal.SIGINT)
        self.process.wait(120)
        os.close(self.screen)


def fuda(*arguments: str) -> str:
    return subprocess.check_output(["fuda", *arguments], text=True)


class InFolder(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        os.chdir(folder.name)


class Play(InFolder):
    def test_people_do_not_see_each_others_hands(self) -> None:
        fuda("new", "game")
        terminal = Terminal("play", "game", "--bots", "human,human")
        self.addCleanup(terminal.interrupt)
        self.assertNotRegex(terminal.until("press Enter"), CARD)
        first = set(CARD.findall(terminal.until("Player 1> ", "")))
        curtain = terminal.until("Pass to Player 2", "1")
        self.assertIn(CLEAR, curtain)
        self.assertNotRegex(curtain, CARD)
        second = set(CARD.findall(terminal.until("Player 2> ", "")))
        self.assertEqual((len(first), len(second), first & second), (5, 5, set()))

    def test_people_do_not_see_each_others_answers(self) -> None:
        for declaration, place in [("secret var code: Int", "code"), ("", "let code")]:
            Path("game.fuda").write_text(f"""game g {{ seats 2 }}
                {declaration}
                first rule start {{
                  {place} = ask 0 number 1..99999
                  if code == ask 1 number 1..99999 {{ finish(winners: 1) }}
                }}""")
            terminal = Terminal("play", "game.fuda", "--bots", "human,human")
            self.addCleanup(terminal.interrupt)
            curtain = "" if declaration else None
            if declaration:
                terminal.until("press Enter")
            terminal.until("Player 1> ", curtain)
            shown = terminal.until("Player 2", "31415")
            self.assertIn("31415", shown)
            self.assertNotIn("31415", shown.split(CLEAR, 1)[1])
            if declaration:
                terminal.until("Player 2> ", curtain)
            shown = terminal.until("Game over", "27182")
            self.assertNotIn("27182", shown.split(CLEAR, 1)[1])

    def test_a_missed_pair_stays_until_enter_and_is_then_wiped(self) -> None:
        terminal = Terminal("play", "concentration", "--seed", "1", "--seats", "1")
        self.addCleanup(terminal.interrupt)
        terminal.until("> ")
        terminal.until("> ", "1")
        shown = terminal.until("turn them back", "2")
        self.assertEqual(len(set(CARD.findall(shown))), 2)
        self.assertNotRegex(terminal.until("> ", "").split(CLEAR)[1], CARD)

    def test_colour_and_width_follow_the_terminal(self) -> None:
        coloured = Terminal("play", KINDS, "--set", "form=wide")
        self.addCleanup(coloured.interrupt)
        self.assertIn("\x1b[31mK♥", coloured.until("> "))
        plain = Terminal("play", KINDS, "--set", "form=wide", columns=40, NO_COLOR="1")
        self.addCleanup(plain.interrupt)
        shown = plain.until("> ")
        self.assertNotIn("\x1b", shown)
        self.assertLessEqual(max(map(len, shown.splitlines())), 40)

    def test_ctrl_c_leaves_a_whole_record(self) -> None:
        terminal = Terminal("play", "concentration", "--record", "game.rec")
        terminal.until("> ")
        terminal.until("> ", "1")
        terminal.interrupt()
        self.assertEqual(
            json.loads(fuda("replay", "game.rec", "--json"))["decisions"], 1
        )
        self.assertEqual(os.listdir(), ["game.rec"])

    def test_the_record_follows_an_undo(self) -> None:
        terminal = Terminal("play", "concentration", "--record", "game.rec")
        for line in [None, "1", "undo", "3"]:
            terminal.until("> ", line)
        terminal.interrupt()
        answers = re.findall(r"0 pick table:(\d)", Path("game.rec").read_text())
        self.assertEqual(answers, ["2"])


class Sim(InFolder):
    ENDLESS = ("sim", "kuhn", "--games", "1000000000")

    def test_the_bar_fits_and_ctrl_c_reports_on_the_games_so_far(self) -> None:
        terminal = Terminal(*self.ENDLESS, "--csv", "out.csv")
        self.addCleanup(terminal.process.kill)
        self.assertRegex(terminal.until(" left"), r"\[\.+\] \d+ of 1000000000 games")
        # `timeout` sends its signal twice.
        terminal.process.send_signal(signal.SIGINT)
        time.sleep(0.002)
        terminal.process.send_signal(signal.SIGINT)
        report = terminal.rest()
        self.assertEqual(terminal.process.returncode, 1)
        self.assertIn("\r\x1b[2Kkuhn, seed", report)
        games = re.findall(r"([\d,]+) games of the 1,000,000,000 planned", report)
        first_row = Path("out.csv").read_text().splitlines()[1].split(",")
        self.assertEqual(first_row[3], games[0].replace(",", ""))

    def test_a_narrow_terminal_gets_a_short_bar(self) -> None:
        terminal = Terminal(*self.ENDLESS, columns=40)
        self.addCleanup(terminal.interrupt)
        shown = terminal.until("]") + terminal.until("]")
        self.assertEqual(max(map(len, shown.split("\r\x1b[2K"))), 40)

    def test_ctrl_c_stops_a_long_search(self) -> None:
        terminal = Terminal("sim", "duel", "--bots", "search:10000000")
        self.addCleanup(terminal.process.kill)
        terminal.until("0 of 1000 games")
        terminal.process.send_signal(signal.SIGINT)
        self.assertIn("No game was finished", terminal.rest())


class StrangersText(InFolder):
    """Each piece of text has a `%`, which stands for what must never reach a terminal."""

    GAME = """
        game g { seats 2; option way: Way = one; text en "Title%" "About%\\nit%" }
        enum Way { one, two }
        attribute power: Int = 0
        attribute worth: (fn(Card) -> Int)? = none
        card "Imp%" { power = 1; fn worth() -> Int = this.power; text en "Imp%" "Burns%" }
        zone hand: hand, per seat, takes list
        var pot: Int
        module tax { text en { module "Tax%" "Costs%" } }
        first rule start {
          let card = hand[0].add("Imp%")
          say hello(card)
          ask 0 saying question pick hand[0] else wrong
          ask 0 choose { go(card) => fail "Fault%" }
        }
        text en {
          way "Way%" "Ways%"; Way.one "One%"; power "Power%"; hand "Hand%"; pot "Pot%"
          hello(card: Card) "Hello% {card}"; question "Which%"; wrong "Wrong%"
          go(card: Card) "Go% {card}" "Goes%"
        }
        test "Test%" { expect not said hello } # Comment%
    """
    TYPED = (
        "rules\ncard 1\nlook hand\nhint\nhint %\n%\nsave %/%\nsave r%\n1\ncard 1\n1\n"
    )
    # A pack can hold no control character, but can hold a change of direction.
    TURNS = "\u202e\u2067\u200f\u2028"
    CONTROLS = "\x1b]0;\x07\x9b\x08\x7f"

    def check(self, call: str, poison: str, typed: str = "") -> None:
        """The poison must have been on its way to the screen, and have arrived as escapes."""
        terminal = Terminal(*call.replace("%", poison).split(" "))
        if typed:
            mode = termios.tcgetattr(terminal.screen)
            mode[3] &= ~(termios.ECHO | termios.ICANON)
            termios.tcsetattr(terminal.screen, termios.TCSANOW, mode)
            os.write(terminal.screen, typed.replace("%", poison).encode())
        # On a slow machine, a progress bar is drawn and erased.
        shown = terminal.rest().replace("\x1b[2K", "")
        with self.subTest(call):
            self.assertEqual(
                set(COLOUR.sub("", shown)) & set(poison) - set("]0;"), set(), shown
            )
            self.assertRegex(shown, r"\\u\{?(202e|0*1b|0*9b)|\ufffd")

    def test_a_games_text(self) -> None:
        Path("g.fuda").write_text(self.GAME.replace("%", self.TURNS))
        Path("list").write_text(f"2 Imq{self.TURNS}x")
        self.check("play g.fuda --rules tax --trace", self.TURNS, self.TYPED)
        self.check("play g.fuda --json", self.TURNS, '{"%": %}\n{"quit": true}\n')
        for call in ["info g.fuda", "test g.fuda", "sim g.fuda --games 1"]:
            self.check(call, self.TURNS)
            self.check(f"{call} --json", self.TURNS)
        for call in ["disassemble g.fuda", "info g.fuda --deck list"]:
            self.check(call, self.TURNS)

    def test_files_and_their_names(self) -> None:
        poison = self.CONTROLS + self.TURNS
        hand = (EXAMPLES / "hand.phh").read_text()
        for name, text in [
            ("broken%.fuda", self.GAME + "rule % { oops } # %"),
            ("failing%.fuda", 'test "Test" { expect over } # %'),
            ("list%", "Title%:\n3 Ash%x\n"),
            ("bad%", "1.5 Ash%x\n"),
            ("hands%", '["\\u001b\\u009b"]\n' + hand),
            ("wrong%", hand.replace("p2 cc", "p2 \\u001b\\u009b")),
            (
                "record%",
                "fuda record 1\n# bots %\ngame kuhn 0\nseats 2\n0 choose check\n",
            ),
        ]:
            Path(name.replace("%", poison)).write_text(text.replace("%", poison))
        for call in [
            "check broken%.fuda",
            "test kuhn --with failing%.fuda",
            "test kuhn --with failing%.fuda --json",
            "test kuhn %",
            "check missing%",
            "check kuhn extra%",
            "check --%",
            "%",
            "new new%",
            "build kuhn -o pack%",
            "build kuhn -o missing/%",
            "play kuhn --set %=%",
            "play kuhn --rules %",
            "play kuhn --seed %",
            "play kuhn --lang %",
            "play --resume record%",
            "replay list%",
            "sim kuhn --bots %",
            "sim kuhn --games 1 --max-decisions 0 --faults faults%",
            "sim --merge list%",
            "deck show list%",
            "deck show list% --json",
            "deck show bad%",
            "deck draw list% --hand 1",
            "deck draw list% --hand 1 --json",
            "deck odds list% --hand 1 --want Asj%",
            "poker rank %",
            "poker replay hands%",
            "poker replay hands% --json",
            "poker replay wrong%",
        ]:
            self.check(call, poison)


class Mishaps(InFolder):
    def on_full_disk(self, call: str, typed: str, room: int = 100) -> tuple[int, str]:
        def fill_the_disk() -> None:
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

        run = subprocess.run(
            ["fuda", *call.split()],
            input=typed,
            capture_output=True,
            text=True,
            preexec_fn=fill_the_disk,
            check=False,
        )
        return run.returncode, run.stdout + run.stderr

    def test_a_full_disk_leaves_the_old_file(self) -> None:
        for call, status in [
            ("build concentration -o old", 1),
            ("play concentration --record old", 1),
            ("play concentration", 0),
            ("sim kuhn --games 1 --csv old", 1),
            (f"replay {RECORD} --save old", 1),
        ]:
            saves = call.startswith(("play", "replay"))
            Path("old").write_text(kept := RECORD.read_text() if saves else "old")
            ending = self.on_full_disk(call, "save old\n")
            self.assertEqual(ending[0], status)
            self.assertIn("cannot write old", ending[1])
            self.assertEqual((os.listdir(), Path("old").read_text()), (["old"], kept))

    def test_a_disk_that_fills_in_a_game_leaves_whole_answers(self) -> None:
        call = "play concentration --seed 1 --record game.rec"
        self.on_full_disk(call, "1\n", room=1 << 20)
        # Room for a second answer and part of a third.
        room = os.path.getsize("game.rec") + 30
        os.remove("game.rec")
        status, said = self.on_full_disk(call, "1\n2\n3\n4\n", room)
        self.assertEqual((status, said.count("warning: cannot write")), (1, 1))
        report = json.loads(fuda("replay", "game.rec", "--json"))
        self.assertEqual((report["decisions"], os.listdir()), (2, ["game.rec"]))

    def into(self, sink: int, call: str) -> tuple[int, int]:
        """The exit status, and how many lines went to standard error."""
        run = subprocess.run(
            ["fuda", *call.split()],
            stdin=subprocess.DEVNULL,
            stdout=sink,
            stderr=subprocess.PIPE,
            check=False,
        )
        return run.returncode, len(run.stderr.splitlines())

    def test_output_that_nobody_takes_ends_without_a_panic(self) -> None:
        reader, closed = os.pipe()
        os.close(reader)
        full = os.open("/dev/full", os.O_WRONLY)
        with_json = [
            "list",
            "play kuhn",
            "info kuhn",
            "test kuhn",
            "sim kuhn --games 1",
            f"replay {RECORD}",
            f"deck show {EXAMPLES}/deck.txt",
            f"deck draw {EXAMPLES}/deck.txt --hand 5",
            f"deck odds {EXAMPLES}/deck.txt --hand 5 --want Ash",
            "poker rank AsKsQsJsTs",
            "poker equity AsKs 2h2d --board 3c4c5c",
            f"poker replay {EXAMPLES}/hand.phh",
        ]
        others = [
            "check kuhn",
            "disassemble kuhn",
            "build kuhn -o -",
            "completions zsh",
        ]
        for call in with_json + [f"{it} --json" for it in with_json] + others:
            self.assertEqual(self.into(closed, call), (0, 0), call)
            self.assertEqual(self.into(full, call), (1, 1), call)

    def test_a_closed_pipe_does_not_hide_a_failure(self) -> None:
        reader, closed = os.pipe()
        os.close(reader)
        Path("g.fuda").write_text(
            'game g { seats 1 }\nfirst rule start { fail "no" }\ntest "t" { expect over }'
        )
        Path("hand").write_text((EXAMPLES / "hand.phh").read_text().replace("280", "1"))
        for call in ["test g.fuda", "sim g.fuda --games 1", "poker replay hand"]:
            self.assertEqual(self.into(closed, call), (1, 1), call)


if __name__ == "__main__":
    # A background job starts with SIGINT ignored, and its children would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
    unittest.main()
