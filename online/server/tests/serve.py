"""Tests `fuda serve` from outside, with another WebSocket library. It needs `fuda` on the PATH.

The tests run at once, each with a server of its own on loopback, since some only wait for a limit.
Name some to run only those.
"""

import asyncio
import contextlib
import json
import os
import random
import resource
import secrets
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable
from http.client import HTTPConnection, HTTPMessage
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus

ROOT = Path(__file__).parents[3]
Json = dict[str, Any]

TALLY = """game tally { seats 1 }
var total: Int = 0
first rule start { for _ in 1..100000 { total += ask 0 number 0..9; set_score(0, total) } }
"""
# Each answer sends some 100 KB to everyone.
CHATTY = """game chatty { seats 1 }
first rule start { for _ in 1..1000 { let n = ask 0 number 0..9; for i in 1..400 { say heard(i + n) } } }
text en { heard(n: Int) "%s {n}" }
""" % ("la " * 20)
# An undo replays every answer, each of which is long work.
WEIGHTY = """game weighty { seats 1 }
var total: Int = 0
first rule start { for _ in 1..99 { total = ask 0 number 0..9; for _ in 1..300000 { total = 1 - total } } }
"""
ENDLESS = """game endless { seats 1; steps 200000000 }
var total: Int = 0
first rule start { let n = ask 0 number 0..9; while n >= 0 { total = 1 - total } }
"""


class Server:
    """A process, and a folder that outlasts it."""

    process: asyncio.subprocess.Process

    def __init__(self, folder: Path) -> None:
        self.folder, self.data, self.port = folder, folder / "data", 0

    def game(self, source: str) -> str:
        path = self.folder / f"{source.split()[1]}.fuda"
        path.write_text(source)
        return str(path)

    async def start(self, *arguments: str) -> bool:
        """Tells whether it listens."""
        with (self.folder / "log").open("a") as log:
            self.process = await asyncio.create_subprocess_exec(
                *["fuda", "serve", "--port=0", f"--data={self.data}", *arguments],
                stdout=subprocess.PIPE,
                stderr=log,
                # With one thread, whatever holds up other rooms shows.
                env=os.environ | {"TOKIO_WORKER_THREADS": "1"},
            )
        assert self.process.stdout is not None
        address = (await self.process.stdout.readline()).decode()
        if address:
            self.port = int(
                address.removeprefix("http://127.0.0.1:").removesuffix("/\n")
            )
        return bool(address)

    async def stop(self, how: signal.Signals = signal.SIGKILL) -> int:
        if self.process.returncode is None:
            self.process.send_signal(how)
        return await self.process.wait()

    def log(self) -> str:
        return (self.folder / "log").read_text()

    async def http(
        self, path: str, body: str | None = None, **headers: str
    ) -> tuple[int, HTTPMessage, str]:
        def fetch() -> tuple[int, HTTPMessage, str]:
            with contextlib.closing(HTTPConnection("127.0.0.1", self.port)) as http:
                named = {name.replace("_", "-"): it for name, it in headers.items()}
                http.request("GET" if body is None else "POST", path, body, named)
                reply = http.getresponse()
                return reply.status, reply.headers, reply.read().decode()

        return await asyncio.to_thread(fetch)

    async def metric(self, name: str) -> float:
        lines = (await self.http("/metrics"))[2].splitlines()
        return next(
            float(it.split()[1]) for it in lines if it.startswith(f"fuda_{name} ")
        )

    async def socket(
        self, path: str = "rooms", host: str = "127.0.0.1", **options: Any
    ) -> ClientConnection:
        """`host` is only what the request says."""
        stream = socket.create_connection(("127.0.0.1", self.port))
        address = f"ws://{host}:{self.port}/{path}"
        return await connect(
            address,
            sock=stream,
            ping_interval=None,
            open_timeout=60,
            close_timeout=1,
            max_size=None,
            **options,
        )


class Client:
    socket: ClientConnection

    def __init__(self, server: Server, room: str = "", token: str = "") -> None:
        self.server, self.room, self.token = (
            server,
            room,
            token or secrets.token_hex(16),
        )
        self.lines: list[Json] = []
        self.seen = 0

    async def open(self, create: Json | None = None, **options: Any) -> Json:
        """Gives the first line."""
        self.socket = await self.server.socket(
            "rooms" if create else f"rooms/{self.room}", **options
        )
        self.lines, self.seen = [], 0
        kind = "create" if create else "join"
        with contextlib.suppress(ConnectionClosed):
            await self.send(type=kind, protocol=1, token=self.token, **(create or {}))
        first = await self.until("room", "error")
        self.room = first.get("id", self.room)
        return first

    async def send(self, **message: Any) -> None:
        await self.socket.send(json.dumps(message))

    async def until(self, *types: str) -> Json:
        while True:
            if self.seen == len(self.lines):
                self.lines += map(json.loads, (await self.socket.recv()).splitlines())
            self.seen += 1
            if self.lines[self.seen - 1]["type"] in types:
                return self.lines[self.seen - 1]

    async def sit(self, name: str = "") -> None:
        await self.send(type="sit", name=name, entropy=secrets.token_hex(16))

    async def answer(self, ask: int) -> Json:
        await self.send(number=ask % 10, ask=ask)
        return await self.until("stored", "error")

    async def rejoin(self) -> int:
        """For a game of `tally`: checks its score, and gives the number of the open ask."""
        await self.open()
        ask = await self.until("ask")
        assert ask["view"]["scores"] == [sum(it % 10 for it in range(ask["ask"]))]
        return int(ask["ask"])


async def solo(server: Server, game: str = "tally") -> Client:
    client = Client(server)
    await client.open({"game": game, "plan": {"start_when_full": True}})
    await client.sit()
    await client.until("ask")
    return client


async def test_a_game_follows_the_schemas_and_its_record_proves_the_deal(
    server: Server,
) -> None:
    await server.start("kuhn")
    ann = Client(server)
    room = await ann.open({"game": "kuhn", "plan": {"clock": 600}})
    assert room["link"] == f"http://127.0.0.1:{server.port}/rooms/{ann.room}"
    await ann.sit("Ann")
    await ann.send(type="start")
    while (line := await ann.until("ask", "record"))["type"] == "ask":
        await ann.send(choice=0, ask=line["ask"])
    for line_of in ann.lines:
        is_notice = line_of["type"] in ("room", "stored", "record")
        name, root = ("online", "Notice") if is_notice else ("protocol", "Message")
        schema = json.loads((ROOT / f"docs/{name}.schema.json").read_text())
        Draft202012Validator(
            {"$ref": f"#/$defs/{root}", "$defs": schema["$defs"]}
        ).validate(line_of)

    async def shell(command: str, record: str) -> str:
        (server.folder / "game.record").write_text(record)
        process = await asyncio.create_subprocess_shell(
            command, cwd=server.folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
        return (await process.communicate())[0].decode()

    record = line["record"]
    replayed = await shell("fuda replay --json game.record", record)
    assert json.loads(replayed)["commitment"] == room["commitment"]
    forged = await shell(
        "fuda replay game.record", record.replace("# deal ", "# deal 0")
    )
    assert "not dealt as" in forged
    # The manual's way, which takes nothing of fuda's on trust.
    manual = (ROOT / "docs/online.md").read_text().splitlines()
    sums = await shell("\n".join(it for it in manual if "| sha256sum" in it), record)
    commitment, _, seed, _ = sums.split()
    assert commitment == room["commitment"] and f"\nseed {seed}\n" in record


async def test_the_page_and_the_link(server: Server) -> None:
    await server.start("kuhn", "--url=https://Cards.example:443/fuda")
    client = Client(server)
    room = await client.open({"game": "kuhn"})
    assert room["link"] == f"https://cards.example/fuda/rooms/{client.room}"
    assert "█" in server.log() and client.room not in server.log()
    status, headers, _ = await server.http(f"/rooms/{client.room}")
    assert (status, headers["location"]) == (303, f"../#room={client.room}")
    assert "<svg" in (await server.http(f"/rooms/{client.room}/qr.svg"))[2]
    status, headers, page = await server.http("/")
    assert status == 200 and "<title>" in page
    assert (await server.http("/", if_none_match=headers["etag"]))[0] == 304
    assert json.loads((await server.http("/site.json"))[2])["rooms"] is True
    for path in ["/rooms/%3Cb%3E", "/../data/rooms.sqlite", "/nothing"]:
        assert (await server.http(path))[0] == 404
    described = await server.http("/describe", '{"game": "kuhn"}')
    assert json.loads(described[2])["ok"]["seats"] == 2
    assert "no game" in (await server.http("/describe", '{"game": "hearts"}'))[2]
    assert (await server.http("/describe", " " * 65537))[0] == 413
    assert (await Client(server).open({"game": "hearts"}))["code"] == "no_such_game"
    for wrong in ["0" * 20, "pack-0"]:
        error = await Client(server, wrong).open()
        assert (error["code"], error["fatal"]) == ("no_such_room", True)


async def test_kill_loses_no_acknowledged_answer(server: Server) -> None:
    game, moments = server.game(TALLY), random.Random(1)
    await server.start(game)
    stored = {await solo(server): 0 for _ in range(4)}

    async def play(client: Client, first: int) -> None:
        with contextlib.suppress(ConnectionClosed):
            for ask in range(first, 100000):
                stored[client] = (await client.answer(ask))["ask"]

    for _ in range(12):
        asks = {client: await client.rejoin() for client in stored}
        # The answer that was on its way may have been stored as well.
        assert all(asks[it] - stored[it] in (1, 2) for it in stored), (asks, stored)
        stored.update({client: ask - 1 for client, ask in asks.items()})
        playing = asyncio.gather(*(play(*it) for it in asks.items()))
        while any(stored[it] < asks[it] for it in stored):
            await asyncio.sleep(0.01)
        await asyncio.sleep(moments.uniform(0, 0.1))
        await server.stop()
        await playing
        await server.start(game)


async def test_a_full_disk_loses_nothing_and_play_goes_on_when_there_is_room(
    server: Server,
) -> None:
    await server.start(server.game(TALLY))
    client, ask = await solo(server), 1
    size = (server.data / "rooms.sqlite-wal").stat().st_size + 50000
    resource.prlimit(
        server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY)
    )
    while (reply := await client.answer(ask))["type"] == "stored":
        ask += 1
    assert ask > 1 and (reply["code"], reply["fatal"]) == ("not_stored", False)
    assert (await client.until("ask"))["ask"] == ask == await client.rejoin()
    assert (await Client(server).open({"game": "tally"}))["code"] == "not_stored"
    assert (await server.http("/health"))[
        0
    ] == 503 and "the store failed" in server.log()
    resource.prlimit(
        server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2
    )
    assert (await server.http("/health"))[0] == 200
    assert (await client.answer(ask))["type"] == "stored"
    await server.stop()
    await server.start(server.game(TALLY))
    assert await client.rejoin() == ask + 1


async def test_a_clean_stop_a_backup_and_a_game_that_has_changed(
    server: Server,
) -> None:
    await server.start(server.game(TALLY))
    client = await solo(server)
    await client.answer(1)
    second = Server(server.folder)
    assert not await second.start("kuhn") and await second.process.wait() == 1
    assert "another server is using it" in server.log()
    backup = server.folder / "backup"
    backup.mkdir()
    with contextlib.closing(sqlite3.connect(server.data / "rooms.sqlite")) as database:
        database.execute("VACUUM INTO ?", [str(backup / "rooms.sqlite")])
    await client.answer(2)
    assert await server.stop(signal.SIGTERM) == 0
    await client.socket.wait_closed()
    assert client.socket.close_code == 1012
    assert sorted(it.name for it in server.data.iterdir()) == [
        "rooms.lock",
        "rooms.sqlite",
    ]
    file = server.data / "rooms.sqlite"
    assert (
        file.stat().st_mode & 0o077 == 0
        and client.token.encode() not in file.read_bytes()
    )

    await server.start(server.game(TALLY.replace("+=", "-=")))
    assert await client.rejoin() == 3
    await server.stop()
    server.data = backup
    await server.start("kuhn")
    assert await client.rejoin() == 2


async def test_a_stored_sample_opens_until_it_has_been_idle_too_long(
    server: Server,
) -> None:
    async def start(change: str) -> bool:
        with contextlib.closing(
            sqlite3.connect(server.data / "rooms.sqlite")
        ) as database:
            database.executescript(change)
        return await server.start("kuhn")

    server.data.mkdir()
    shutil.copy(ROOT / "tests/fixtures/0.2/rooms.sqlite", server.data)
    sample = json.loads((ROOT / "tests/fixtures/0.2/rooms.json").read_text())
    await start("UPDATE logs SET changed = unixepoch() - 6 * 86400")
    client = Client(server, sample["room"], sample["token"])
    room = await client.open()
    assert (room["you"], room["round"], room["seats"][0]["name"]) == (0, 2, "Ann")
    assert (await client.until("over"))["hash"] == sample["hash"]
    await server.stop()
    await start("UPDATE logs SET changed = unixepoch() - 8 * 86400")
    while "deleted 1 idle" not in server.log():
        await asyncio.sleep(0.1)
    assert (await client.open())["code"] == "no_such_room"
    await server.stop()
    with contextlib.closing(sqlite3.connect(server.data / "rooms.sqlite")) as database:
        (left,) = database.execute("SELECT bytes FROM entries")
    assert left[0].startswith(b"fudapack")
    assert not await start("PRAGMA user_version = 2") and "format 2" in server.log()


async def test_only_known_pages_connect(server: Server) -> None:
    await server.start(
        "kuhn", "--url=https://cards.example/", "--allow-origin=https://game.example"
    )
    for host, origin, expected in [
        ("127.0.0.1", f"http://127.0.0.1:{server.port}", 101),
        ("laptop.local", f"http://laptop.local:{server.port}", 101),
        ("127.0.0.1", "https://cards.example", 101),
        ("127.0.0.1", "https://game.example", 101),
        ("127.0.0.1", "http://127.0.0.1:1", 403),
        ("127.0.0.1", "https://cards.example.org", 403),
        ("127.0.0.1", "null", 403),
        ("rebound.example", f"http://rebound.example:{server.port}", 403),
    ]:
        try:
            await (await server.socket(host=host, origin=origin)).close()
            assert expected == 101, origin
        except InvalidStatus as refusal:
            assert expected == refusal.response.status_code, origin


async def test_limits_for_an_address_with_and_without_a_proxy(server: Server) -> None:
    clients = []

    async def outcome(forwarded: str, room: str = "") -> str:
        clients.append(Client(server, room))
        headers = {"X-Forwarded-For": forwarded}
        first = await clients[-1].open(
            None if room else {"game": "kuhn"}, additional_headers=headers
        )
        return str(first.get("code", "ok"))

    await server.start("kuhn", "--rooms-per-address=1", "--clients-per-address=2")
    assert await outcome("192.0.2.1") == "ok"
    assert await outcome("192.0.2.2") == "too_many_rooms"
    assert "--proxy" in server.log()
    while await server.metric("clients") > 1:
        await asyncio.sleep(0.1)
    assert await outcome("192.0.2.3", clients[0].room) == "ok"
    assert await outcome("192.0.2.4", clients[0].room) == "too_many_clients"
    for _ in range(2000):
        if await outcome("", clients[0].room) == "too_fast":
            break
    else:
        raise AssertionError("no limit on the rate of connections")
    await server.stop()

    await server.start(
        "kuhn", "--rooms-per-address=1", "--rooms=4", "--proxy=127.0.0.1"
    )
    for forwarded, expected in [
        ("192.0.2.1", "ok"),
        ("192.0.2.9, 192.0.2.1", "too_many_rooms"),
        ("192.0.2.1, 192.0.2.2", "ok"),
        ("2001:db8::1", "ok"),
        ("[2001:db8::2]:4000", "too_many_rooms"),
        ("2001:db8:0:1::1", "ok"),
        ("192.0.2.5", "too_many_rooms"),
    ]:
        assert await outcome(forwarded) == expected, forwarded


async def test_bad_messages_are_refused_and_the_room_goes_on(server: Server) -> None:
    await server.start(server.game(TALLY))
    client = await solo(server)
    wrong: list[tuple[str | bytes, str | None]] = [
        ('{"type": "dance"}', "unreadable"),
        ('{"type": "sit", "name": ' + "[" * 60000, None),
        ('{"type": "ping"}'.ljust(65537), "too_large"),
        (b"\0", "unreadable"),
    ]
    for message, code in wrong:
        await client.socket.send(message)
        assert (await client.until("error", "refused")).get("code") == code
        await client.rejoin()
    await client.socket.send('{"type": "ping"}'.ljust(65536))
    await client.until("pong")
    with contextlib.suppress(ConnectionClosed):
        await client.socket.send(" " * (1 << 20))
    await client.socket.wait_closed()
    assert client.socket.close_code == 1009 and await client.rejoin() == 1
    for _ in range(1000):
        client.socket.protocol.send_ping(b"")
    client.socket.send_data()
    assert (await client.until("error"))["code"] == "too_fast"


async def test_a_slow_reader_is_dropped_and_holds_nobody_up(server: Server) -> None:
    await server.start(server.game(CHATTY))
    player = await solo(server, "chatty")
    idler = Client(server, player.room)
    await idler.open()
    idler.socket.transport.pause_reading()
    ask = 1
    while await server.metric("slow_readers_total") == 0:
        assert (await player.answer(ask))["type"] == "stored"
        ask += 1
        # By now more has been sent than the system's buffers and the server's limit could hold.
        assert ask < 200


async def test_one_address_cannot_fill_the_disk(server: Server) -> None:
    await server.start("kuhn", "--rooms-per-address=1")
    host = Client(server)
    plan: Json = {"players": ["human", "human"]}
    await host.open({"game": "own", "kind": "relayed", "plan": plan})
    # Each plan takes 15 KB of the 2 MiB, and they come no faster than is allowed.
    for count in range(150):
        plan["settings"] = {"rule_set": f"{count}" + "x" * 15_000}
        await host.send(type="plan", plan=plan)
        await asyncio.sleep(0.06)
    assert "2 MiB a day" in (await host.until("error"))["message"]


async def test_silent_connections_are_dropped_and_a_bot_stands_in(
    server: Server,
) -> None:
    await server.start("kuhn", "--stand-in=1")
    mute = await server.socket()
    ann = Client(server)
    await ann.open({"game": "kuhn", "plan": {"start_when_full": True}})
    await ann.sit()
    while (await ann.until("room"))["you"] is None:
        pass
    # Ann's phone sleeps: her connection stays open, and answers no ping. Bo says nothing either.
    bo = Client(server, ann.room)
    await bo.open()
    await bo.sit()
    ann.socket.transport.pause_reading()
    await bo.until("ask")
    assert [it for it in bo.lines if it["type"] == "room"][-1]["seats"][0]["stand_in"]
    assert mute.close_code is not None


async def test_endless_rules_hold_up_no_other_room(server: Server) -> None:
    await server.start(server.game(ENDLESS), server.game(TALLY))
    busy, client = [await solo(server, "endless") for _ in range(6)], await solo(server)
    for other in busy:
        await other.answer(1)
    for ask in range(1, 11):
        assert (await client.answer(ask))["type"] == "stored"
    assert await server.metric("faults_total") == 0
    assert await server.stop(signal.SIGINT) == 0


async def test_a_long_undo_holds_up_no_other_room(server: Server) -> None:
    await server.start(server.game(WEIGHTY), server.game(TALLY))
    busy, client = await solo(server, "weighty"), await solo(server)
    for ask in range(1, 11):
        await busy.answer(ask)
    await busy.until("ask")
    await busy.send(undo=True)
    undone, ask = asyncio.create_task(busy.until("undone")), 1
    while not undone.done():
        await client.answer(ask)
        ask += 1
    # The game is replayed twice, before and after the undo is stored. Each could let one answer by.
    assert ask > 6


@contextlib.asynccontextmanager
async def scratch_server() -> AsyncIterator[Server]:
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder))
        try:
            yield server
        except BaseException:
            print(server.log(), file=sys.stderr)
            raise
        finally:
            await server.stop()


async def run(name: str) -> None:
    async with scratch_server() as server, asyncio.timeout(150):
        await globals()[name](server)
    print("ok", name, flush=True)


async def main(run: Callable[[str], Awaitable[None]], known: list[str]) -> None:
    """Runs the tests that the arguments name, or else all, at once."""
    names = sys.argv[1:] or [it for it in known if it.startswith("test_")]
    results = await asyncio.gather(*map(run, names), return_exceptions=True)
    if failures := [it for it in results if it is not None]:
        raise BaseExceptionGroup("some tests failed", failures)


if __name__ == "__main__":
    asyncio.run(main(run, list(globals())))
