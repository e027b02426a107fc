"""`fuda play --server` and `fuda join`, as real processes against `fuda serve` on loopback.

`fuda` must be on the PATH.
"""

import contextlib
import json
import queue
import select
import signal
import socket
import ssl
import subprocess
import threading
import time
import unittest
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import trustme
from terminal import ENVIRONMENT, ROOT, InFolder, Terminal, fuda

NUMBERS = str(ROOT / "online/tests/schedules/numbers.fuda")
KINDS = {"hosted": [], "relayed": ["--relay"]}
SESSION_TYPES = {"start", "event", "view", "ask", "over", "refused", "hint", "undone"}
PATIENCE = 60
Message = dict[str, Any]


def variables(**more: str) -> dict[str, str]:
    return ENVIRONMENT | {"XDG_STATE_HOME": str(Path.cwd())} | more


class Program:
    """A command with `--json`, and all that it has written."""

    def __init__(self, *arguments: str, **more: str) -> None:
        self.process = subprocess.Popen(
            ["fuda", *arguments, "--json"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            env=variables(**more),
        )
        self.seen: list[Message] = []
        self.notes: list[str] = []
        self.answers: list[int] = []
        self.lines: queue.Queue[str] = queue.Queue()
        self.readers = [
            threading.Thread(target=self.read, args=pair, daemon=True)
            for pair in [
                (self.process.stdout, self.lines.put),
                (self.process.stderr, self.notes.append),
            ]
        ]
        for reader in self.readers:
            reader.start()

    @staticmethod
    def read(lines: Iterable[str], keep: Callable[[str], None]) -> None:
        for line in lines:
            keep(line)
        keep("")

    def until(self, *types: str) -> Message:
        while True:
            line = self.lines.get(timeout=PATIENCE)
            assert line, self.end()
            self.seen.append(json.loads(line))
            if self.seen[-1]["type"] in types:
                return self.seen[-1]

    def send(self, request: object) -> None:
        print(json.dumps(request), file=self.process.stdin, flush=True)

    def answer(self) -> None:
        """Names no ask, as a program for a game on one machine would not."""
        self.answers.append(100 + len(self.answers))
        self.send({"number": self.answers[-1]})

    def play(self) -> None:
        while self.until("ask", "over")["type"] == "ask":
            self.answer()

    def await_note(self, words: str) -> None:
        deadline = time.monotonic() + PATIENCE
        while words not in "".join(self.notes):
            assert time.monotonic() < deadline, self.notes
            time.sleep(0.05)

    def end(self) -> tuple[int, str]:
        status = self.process.wait(PATIENCE)
        for reader in self.readers:
            reader.join()
        return status, "".join(self.notes)

    def kill(self) -> None:
        self.process.kill()
        self.end()
        self.process.__exit__(None, None, None)


class Rooms(InFolder):
    def setUp(self) -> None:
        super().setUp()
        self.serve("0")

    def serve(self, port: str) -> None:
        flags = ["--port", port, "--data", "data", "--stand-in", "600"]
        self.server = subprocess.Popen(
            ["fuda", "serve", NUMBERS, "kuhn", *flags],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        self.enterContext(self.server)
        self.addCleanup(self.server.kill)
        assert self.server.stdout
        self.url = self.server.stdout.readline().strip()
        self.port = self.url.rstrip("/").rsplit(":", 1)[1]

    def kill_server(self) -> None:
        self.server.kill()
        self.server.wait()

    def start(self, *arguments: str, **more: str) -> Program:
        program = Program(*arguments, **more)
        self.addCleanup(program.kill)
        return program

    def table(self, bots: str, *flags: str) -> tuple[str, list[Program]]:
        """A full room's link, and the program in each of its human seats."""
        programs = [
            self.start("play", NUMBERS, "--server", self.url, "--bots", bots, *flags)
        ]
        link = programs[0].until("room")["link"]
        for _ in range(1, bots.count("human")):
            programs.append(self.start("join", link))
            programs[-1].until("room")
        return link, programs

    def finish(self, *programs: Program) -> None:
        threads = [threading.Thread(target=program.play) for program in programs]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        for program in programs:
            self.assertEqual(program.end()[0], 0, program.notes)
            self.assertEqual(program.seen[0]["type"], "room")
            self.assertLessEqual({it["type"] for it in program.seen[1:]}, SESSION_TYPES)
            self.assertEqual(program.seen[-1]["hash"], programs[0].seen[-1]["hash"])

    def assert_answers_stand(self, program: Program) -> None:
        """A seat's score is the sum of its answers, and each ask took one."""
        over = program.seen[-1]
        self.assertEqual(len(program.answers), 6)
        self.assertEqual(over["scores"][over["seat"]], sum(program.answers))

    def test_programs_play_to_the_end(self) -> None:
        for kind, flags in KINDS.items():
            with self.subTest(kind):
                link, players = self.table(
                    "human,random,human", "--record", kind, *flags
                )
                spectator = self.start("join", link)
                self.assertIsNone(spectator.until("room")["you"])
                self.finish(*players, spectator)
                self.assertEqual([it.seen[0]["you"] for it in players], [0, 2])
                for player in players:
                    self.assert_answers_stand(player)
                    self.assertEqual(player.seen[0]["kind"], kind)
                    self.assertEqual("whole game" in player.end()[1], kind == "relayed")
                self.assertIn(
                    players[0].seen[-1]["hash"], fuda("replay", kind, "--json")
                )

    def test_requests_have_their_replies(self) -> None:
        for kind, flags in KINDS.items():
            with self.subTest(kind):
                _, [first, second] = self.table("human,human", *flags)
                first.until("ask")
                for wrong in [{"number": -1}, {"number": 1, "ask": 9}, "?"]:
                    first.send(wrong)
                    self.assertEqual(first.until("refused", "ask")["type"], "refused")
                    first.until("ask")
                first.send({"hint": True})
                first.until("hint")
                first.send({"number": 9000})
                second.until("ask")
                second.send({"number": 9000})
                first.until("ask")
                first.send({"undo": True})
                first.until("ask")
                second.until("ask")
                second.await_note("wants to take an answer back")
                second.send({"undo": True})
                first.until("undone")
                self.finish(first, second)
                self.assert_answers_stand(first)

    def test_they_outlast_the_server(self) -> None:
        for kind, flags in KINDS.items():
            with self.subTest(kind):
                _, [first, second] = self.table("human,human", *flags)
                first.until("ask")
                first.answer()
                second.until("ask")
                self.kill_server()
                second.await_note("connection is lost")
                second.answer()
                self.serve(self.port)
                self.finish(first, second)
                self.assert_answers_stand(first)
                self.assert_answers_stand(second)

    def test_a_killed_leader_is_replaced_and_comes_back(self) -> None:
        """Whoever leads at first, the second seat does by the time that it is stopped."""
        for stop in [signal.SIGKILL, signal.SIGSTOP]:
            with self.subTest(stop.name):
                link, players = self.table("human,human,random", "--relay")
                players[0].until("ask")
                players[0].answer()
                players[1].until("ask")
                for gone, other in [(0, 1), (1, 0)]:
                    players[gone].process.send_signal(stop)
                    stopped = time.monotonic()
                    players[other].answer()
                    players[other].until("view" if gone else "ask")
                    print(
                        f"play went on {time.monotonic() - stopped:.2f} s after {stop.name}"
                    )
                    players[gone].kill()
                    answers, players[gone] = (
                        players[gone].answers,
                        self.start("join", link),
                    )
                    players[gone].answers = answers
                    self.assertEqual(players[gone].until("room")["you"], gone)
                    if gone == 0:
                        players[0].until("ask")
                self.finish(*players)
                for player in players:
                    self.assert_answers_stand(player)

    def test_it_says_whom_it_awaits(self) -> None:
        _, players = self.table("human,human,human,human", "--relay")
        players[0].until("ask")
        for player in players[:3]:
            player.process.send_signal(signal.SIGSTOP)
        players[3].await_note("Waiting for: Player 1, Player 2, Player 3")
        for player in players[:3]:
            player.process.send_signal(signal.SIGCONT)
        players[0].answer()
        self.finish(*players)

    def test_a_relay_needs_no_pack(self) -> None:
        """Nor does a joiner. This one has several parts."""
        flags = [
            "--server",
            self.url,
            "--bots",
            "human,human,random,random",
            "--seed",
            "7",
        ]
        refused = self.start("play", "daifugo", *flags[:-2])
        self.assertEqual(
            refused.end(), (1, "error: this server has no game `daifugo`\n")
        )
        creator = self.start("play", "daifugo", *flags, "--relay")
        joiner = self.start("join", creator.until("room")["link"])
        local = self.start(
            "play", "daifugo", "--bots", "human,random,random,random", *flags[4:]
        )
        self.assertEqual(joiner.until("start")["game"], "daifugo")
        local.until("view", "ask")
        creator.until("view", "ask")
        self.assertEqual(
            creator.seen[-1]["view"]["places"], local.seen[-1]["view"]["places"]
        )

    def test_a_game_that_only_the_server_has(self) -> None:
        alone = self.start(
            "play", "numbers", "--server", self.url, "--bots", "human,random"
        )
        self.finish(alone)

    def test_errors_name_their_cause(self) -> None:
        ann = self.start("play", NUMBERS, "--server", self.url, "--players", "Ann")
        link = ann.until("room")["link"]
        for arguments, status, words in [
            (["join", link, "--name", "Ann"], 1, "someone here is named `Ann`"),
            (["join", f"{self.url}rooms/{'a' * 20}"], 1, "no such room"),
            (["join", self.url], 2, "is not a room's link"),
            (["play", "kuhn", "--server", self.url, "--seed", "1"], 1, "takes no seed"),
            (["play", "kuhn", "--relay"], 2, "--server"),
        ]:
            ended = self.start(*arguments).end()
            self.assertEqual(ended[0], status, ended)
            self.assertIn(words, ended[1])
        self.kill_server()
        self.assertIn("cannot reach", self.start("join", link).end()[1])

    def test_people_at_terminals(self) -> None:
        flags = [
            "--server",
            self.url,
            "--bots",
            "human,human",
            "--players",
            "Ann",
            "--relay",
        ]
        ann = Terminal("play", NUMBERS, *flags, XDG_STATE_HOME=str(Path.cwd()))
        self.addCleanup(ann.process.kill)
        link = next(it for it in ann.until("/rooms/").split() if "/rooms/" in it)
        bo = Terminal(
            "join", link, "--name", "Bo", "--lang", "fr", XDG_STATE_HOME=str(Path.cwd())
        )
        self.addCleanup(bo.process.kill)
        self.assertIn("toute la partie", bo.until("pour vous asseoir"))
        bo.until("aide", typed="")
        bo.until("pas votre tour", typed="5")
        ann.until("> ")
        ann.until("Ann 1 17", typed="17")
        self.assertIn("Ann 1 17", bo.until("> "))
        # Ann is not asked, and Bo is at his prompt.
        ann.until("resigns", typed="resign")
        self.assertIn("Ann abandonne", bo.rest())
        ann.rest()
        self.assertEqual([it.process.returncode for it in [ann, bo]], [0, 0])

    def test_through_tls(self) -> None:
        authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        authority.issue_cert("127.0.0.1").configure_cert(context)
        authority.cert_pem.write_to_path("ca.pem")
        trustme.CA().cert_pem.write_to_path("other.pem")
        listener = self.enterContext(socket.create_server(("127.0.0.1", 0)))

        def proxy() -> None:
            for _ in range(2):
                with (
                    contextlib.suppress(OSError),
                    context.wrap_socket(listener.accept()[0], server_side=True) as near,
                    socket.create_connection(("127.0.0.1", int(self.port))) as far,
                ):
                    while ready := select.select([near, far], [], [], PATIENCE)[0]:
                        if not (data := ready[0].recv(1 << 16)):
                            break
                        (far if ready[0] is near else near).sendall(data)

        threading.Thread(target=proxy, daemon=True).start()
        url = f"https://127.0.0.1:{listener.getsockname()[1]}"
        arguments = ["play", NUMBERS, "--server", url, "--bots", "random"]
        self.assertIn(
            "certificate", self.start(*arguments, SSL_CERT_FILE="other.pem").end()[1]
        )
        self.finish(self.start(*arguments, SSL_CERT_FILE="ca.pem"))


if __name__ == "__main__":
    unittest.main()
