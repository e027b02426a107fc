"""Tests `fuda serve --nats`. It needs `nats-server`, and a `fuda` with that feature, on the PATH.

The tests run at once, each with NATS servers of its own on loopback. Name some to run only those.
"""

import asyncio
import contextlib
import json
import os
import re
import signal
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import nats
from serve import ROOT, TALLY, Client, Json, Server, main, solo
from websockets.exceptions import ConnectionClosed

NUMBERS = str(ROOT / "online/tests/schedules/numbers.fuda")
PASSWORD, IN_A_URL = "open@sesame", "open%40sesame"


def free_ports(count: int) -> list[int]:
    with contextlib.ExitStack() as stack:
        listen = (socket.create_server(("127.0.0.1", 0)) for _ in range(count))
        return [stack.enter_context(it).getsockname()[1] for it in listen]


async def until(condition: Callable[[], object]) -> None:
    while not condition():
        await asyncio.sleep(0.05)


class Site:
    """A folder, and the processes that a test has started."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.ports: list[int] = []
        self.processes: list[asyncio.subprocess.Process] = []
        self.members: dict[int, asyncio.subprocess.Process] = {}

    async def spawn(self, name: str, *command: str) -> asyncio.subprocess.Process:
        (self.folder / name).mkdir(exist_ok=True)
        with (self.folder / name / "log").open("a") as log:
            process = await asyncio.create_subprocess_exec(
                *command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                limit=1 << 20,
                env=os.environ | {"XDG_STATE_HOME": str(self.folder / name)},
            )
        self.processes.append(process)
        return process

    async def start_nats(self, count: int) -> None:
        """Started again, they have the same ports and files."""
        self.ports = self.ports or free_ports(2 * count)
        routes = [f"nats://127.0.0.1:{it}" for it in self.ports[count:]]
        for index, route in enumerate(routes):
            name, port = f"n{index}", self.ports[index]
            flags = ["-js", "-sd", str(self.folder / name), "-n", name]
            flags += ["-a", "127.0.0.1", "-p", str(port)]
            flags += ["--user", "fuda", "--pass", PASSWORD]
            if count > 1:
                flags += ["--cluster_name", "test", "--cluster", route]
                flags += ["--routes", ",".join(it for it in routes if it != route)]
            self.members[index] = await self.spawn(name, "nats-server", *flags)
        await until(lambda: all(map(self.is_listening, self.members)))

    def is_listening(self, member: int) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.ports[member])) == 0

    async def kill_nats(self, member: int) -> None:
        process = self.members.pop(member)
        process.kill()
        await process.wait()

    async def connect(self) -> Any:
        url = f"nats://127.0.0.1:{self.ports[min(self.members)]}"
        return await nats.connect(url, user="fuda", password=PASSWORD)

    async def stream(self, verb: str, request: Json) -> Json:
        async with await self.connect() as client:
            subject, body = f"$JS.API.STREAM.{verb}.fuda", json.dumps(request).encode()
            return dict(json.loads((await client.request(subject, body, 20)).data))

    async def serve(self, name: str, port: int = 0, password: str = IN_A_URL) -> Server:
        """Its port is 0 if it would not start."""
        server = Server(self.folder / name)
        server.folder.mkdir(exist_ok=True)
        urls = (f"fuda:{password}@127.0.0.1:{self.ports[it]}" for it in self.members)
        flags = [f"--port={port}", f"--nats={','.join(urls)}", "--stand-in=600"]
        server.process = await self.spawn(
            name, "fuda", "serve", server.game(TALLY), *flags
        )
        assert server.process.stdout is not None
        address = re.search(rb":(\d+)/", await server.process.stdout.readline())
        server.port = int(address[1]) if address else 0
        return server


class Race:
    """One seat of `tally`, open at two servers, where it gives different answers to each ask at once."""

    def __init__(self, first: Client, other: Server) -> None:
        self.clients = {1: first, 2: Client(other, first.room, first.token)}
        self.stored: dict[int, int] = {}
        self.tasks = [asyncio.create_task(self.play(it)) for it in self.clients]

    async def play(self, number: int) -> None:
        client = self.clients[number]
        while True:
            with contextlib.suppress(ConnectionClosed, ConnectionRefusedError):
                line, answered = await client.open(), 0
                while line["type"] != "error":
                    line = await client.until("ask", "stored", "error")
                    if line["type"] == "stored":
                        assert line["ask"] not in self.stored, "it has two answers"
                        self.stored[line["ask"]] = number
                    elif line.get("ask", 0) > answered:
                        answered = line["ask"]
                        # Both wake at the same tick.
                        await asyncio.sleep(0.05 - time.monotonic() % 0.05)
                        await client.send(number=number, ask=answered)
                await client.socket.close()
            await asyncio.sleep(0.2)

    async def go_on(self) -> None:
        goal = len(self.stored) + 10
        await until(
            lambda: (
                len(self.stored) >= goal
                or any(it.result() for it in self.tasks if it.done())
            )
        )

    async def check(self, server: Server) -> None:
        for task in self.tasks:
            task.cancel()
        client = Client(server, self.clients[1].room, self.clients[1].token)
        await client.open()
        await client.send(resign=True)
        record = (await client.until("record"))["record"]
        answers = re.findall(r"(?m)^0\b.*\b(\d)$", record)
        assert {it: int(answers[it - 1]) for it in self.stored} == self.stored, record


async def hear(player: asyncio.subprocess.Process, *types: str) -> Json:
    assert player.stdout is not None
    while (line := json.loads(await player.stdout.readline()))["type"] not in types:
        pass
    return dict(line)


async def play(player: asyncio.subprocess.Process, may_end: asyncio.Event) -> str:
    """Gives one answer, and the rest once it may. Returns the hash of the game."""
    assert player.stdin is not None
    while (line := await hear(player, "ask", "over"))["type"] == "ask":
        player.stdin.write(b'{"number": 100}\n')
        await may_end.wait()
    return str(line["hash"])


async def test_play_outlasts_a_server_and_the_streams_leader(site: Site) -> None:
    await site.start_nats(3)
    a, b = await asyncio.gather(site.serve("a"), site.serve("b"))
    races = [Race(await solo(one), other) for one, other in [(a, b), (b, a)]]
    ann = await site.spawn(
        *["ann", "fuda", "play", NUMBERS, "--relay", "--json", "--bots=human,human"],
        f"--server=http://127.0.0.1:{a.port}",
    )
    link = (await hear(ann, "room"))["link"].replace(f":{a.port}/", f":{b.port}/")
    bo = await site.spawn("bo", "fuda", "join", link, "--json")
    await asyncio.gather(hear(ann, "start"), hear(bo, "start"))
    may_end = asyncio.Event()
    relayed = asyncio.gather(play(ann, may_end), play(bo, may_end))
    await asyncio.gather(*(it.go_on() for it in races))

    info = await site.stream("INFO", {})
    assert info["config"]["num_replicas"] == 3
    leader = int(info["cluster"]["leader"].removeprefix("n"))
    await asyncio.gather(site.kill_nats(leader), a.stop())
    await asyncio.gather(*(it.go_on() for it in races))

    # This one knows nothing but what the two members have.
    a = await site.serve("a", a.port)
    may_end.set()
    hashes = await relayed
    assert hashes[0] == hashes[1]
    await asyncio.gather(*(it.check(a) for it in races))
    assert (await b.http("/health"))[0] == 200


async def test_an_answer_waits_for_a_single_nats_to_come_back(site: Site) -> None:
    await site.start_nats(1)
    server = await site.serve("a")
    client = await solo(server)
    await client.answer(1)
    await site.kill_nats(0)
    answering = asyncio.create_task(client.answer(2))
    assert (await server.http("/health"))[0] == 503 and not answering.done()
    await site.start_nats(1)
    assert await answering == {"type": "stored", "ask": 2}
    await server.stop()
    client.server = await site.serve("a")
    assert await client.rejoin() == 3


async def test_an_append_is_found_though_its_replies_were_lost(site: Site) -> None:
    await site.start_nats(1)
    server = await site.serve("a")
    client = await solo(server)
    # NATS gets the append late, and then each repeat of it.
    site.members[0].send_signal(signal.SIGSTOP)
    answering = asyncio.create_task(client.answer(1))
    await asyncio.sleep(3)
    site.members[0].send_signal(signal.SIGCONT)
    assert await answering == {"type": "stored", "ask": 1}
    assert await client.rejoin() == 2


async def test_a_sample_opens_grows_untold_and_expires(site: Site) -> None:
    await site.start_nats(1)
    await (await site.serve("a")).stop()
    sample = json.loads((ROOT / "tests/fixtures/0.2/rooms.json").read_text())
    file = (ROOT / "tests/fixtures/0.2/rooms.sqlite").as_uri() + "?immutable=1"
    with contextlib.closing(sqlite3.connect(file, uri=True)) as database:
        rows = database.execute("SELECT bytes FROM entries ORDER BY id")
        pack, *entries = (it[0] for it in rows)
    ends: dict[str, int] = {}

    async def append(log: str, entries: list[bytes], days_ago: int) -> None:
        """Format 1, as the manual has it."""
        async with await site.connect() as client:
            for entry in entries:
                label = {"previous": ends.get(log, 0), "id": 7}
                label["time"] = int(time.time()) - days_ago * 86400
                headers = {"Fuda-Entry": json.dumps(label)}
                # The second has lost a race.
                for body in (entry, b"?"):
                    stored = await client.jetstream().publish(
                        f"fuda.log.{log}", body, headers=headers
                    )
                ends[log] = stored.seq

    kept, idle, pack_log = "1" * 20, "2" * 20, f"pack-{json.loads(entries[0])['pack']}"
    await append(pack_log, [pack], 8)
    await append(idle, entries, 8)
    await append("3" * 20, entries, 8)
    await append(kept, entries[:1], 6)
    # It is full until the first of those has gone.
    info = await site.stream("INFO", {})
    full = {"max_msgs": info["state"]["messages"]}
    assert "error" not in await site.stream("UPDATE", info["config"] | full)
    server = await site.serve("a")
    await until(lambda: "deleted 2 idle" in server.log())
    assert (await Client(server, idle).open())["code"] == "no_such_room"
    listed = await site.stream("INFO", {"subjects_filter": "fuda.log.*"})
    assert listed["state"]["subjects"] == {
        f"fuda.log.{it}": 2 for it in (kept, pack_log)
    }
    client = Client(server, kept, sample["token"])
    assert (await client.open())["phase"] == "lobby"
    await append(kept, entries[1:], 0)
    while (await client.until("over"))["hash"] != sample["hash"]:
        pass


async def test_what_is_wrong_with_nats_is_named(site: Site) -> None:
    await site.start_nats(1)
    server = await site.serve("a", password="guess")
    assert not server.port and "authorization" in server.log().lower()
    assert "guess" not in server.log()
    await (await site.serve("a")).stop()
    config = (await site.stream("INFO", {}))["config"]
    for change, words in [
        ({"max_age": 10**15}, "could lose answers"),
        ({"description": "fuda rooms, format 2"}, "format 2"),
    ]:
        await site.stream("UPDATE", config | change)
        assert not (await site.serve("a")).port and words in server.log()


async def run(name: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        site, began = Site(Path(folder)), time.monotonic()
        try:
            async with asyncio.timeout(150):
                await globals()[name](site)
        except BaseException:
            for log in sorted(site.folder.glob("*/log")):
                print(name, log.parent.name, log.read_text()[-2000:], file=sys.stderr)
            raise
        finally:
            for process in site.processes:
                if process.returncode is None:
                    process.kill()
                await process.wait()
    print(f"ok {name}, {time.monotonic() - began:.0f} s", flush=True)


if __name__ == "__main__":
    asyncio.run(main(run, list(globals())))
