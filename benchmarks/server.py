"""The server under load: its guesses against its own health check, and its memory.

python benchmarks/server.py [--players 200] [--games 10000]

It starts a server of its own on the loopback address, with the rate limit lifted. Every player
plays Evil games flat out on one connection, and asks for the health check before one guess in four.
Then as many connections ask for nothing but the health check, which is a harder comparison.
"""

import argparse
import asyncio
import json
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median, quantiles

import psutil

LETTERS = "eaiotnsrlucdmhpgbfywkvxzjq"
PROBES = 50
SERVE = """
import sys
from pathlib import Path
from hangmind.web.limits import ServerLimits
from hangmind.web.server.app import Server

server = Server("127.0.0.1", 0, Path(sys.argv[1]), ServerLimits(requests_a_second=1e9))
print(server.address, flush=True)
server.run()
"""


class Connection:
    """The least HTTP that will do, since a full client would cost more than the server."""

    def __init__(self, reader, writer, load):
        self.reader, self.writer, self.load = reader, writer, load

    async def ask(self, kind, path, body=None):
        content = b"" if body is None else json.dumps(body).encode()
        head = (
            f"{'GET' if body is None else 'POST'} /api/v1{path} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(content)}\r\n\r\n"
        )
        start = time.perf_counter()
        self.writer.write(head.encode() + content)
        headers = await self.reader.readuntil(b"\r\n\r\n")
        answer = await self.reader.readexactly(int(headers.split(b"content-length:")[1].split()[0]))
        self.load.seconds[kind].append(time.perf_counter() - start)
        if not headers.startswith(b"HTTP/1.1 2"):
            self.load.errors.append(answer)
            return None
        return json.loads(answer)

    async def play(self):
        game = await self.ask("deal", "/games", {"level": "evil"})
        for number, letter in enumerate(LETTERS):
            if not game or game["outcome"] != "unfinished":
                return
            if number % 4 == 0:
                await self.ask("health", "/health")
            move = {"guess": letter, "revision": game["revision"]}
            game = await self.ask("guess", f"/games/{game['id']}/guess", move)


class Load:
    def __init__(self, server, port, games):
        self.server, self.port, self.games = psutil.Process(server.pid), port, games
        self.seconds, self.errors, self.megabytes = defaultdict(list), [], {}
        self.begun = self.finished = 0

    async def connect(self):
        return Connection(*await asyncio.open_connection("127.0.0.1", self.port), self)

    async def player(self):
        connection = await self.connect()
        while self.begun < self.games:
            self.begun += 1
            await connection.play()
            self.finished += 1
            if self.finished % max(1, self.games // 5) == 0:
                self.megabytes[self.finished] = self.server.memory_info().rss / 1e6
        connection.writer.close()

    async def prober(self):
        connection = await self.connect()
        for _ in range(PROBES):
            await connection.ask("health alone", "/health")
        connection.writer.close()

    async def run(self, players):
        """The seconds that the games took."""
        # This returns once the solver has loaded, which would otherwise count as growth.
        connection = await self.connect()
        await connection.ask("warm", "/solve", {"pattern": "_a_e", "player": "perfect"})
        connection.writer.close()
        self.seconds.clear()
        start = time.perf_counter()
        await asyncio.gather(*(self.player() for _ in range(players)))
        seconds = time.perf_counter() - start
        await asyncio.gather(*(self.prober() for _ in range(players)))
        return seconds


def report(load, players, seconds):
    requests = sum(len(load.seconds[kind]) for kind in ("deal", "guess", "health"))
    print(f"{load.finished:,} games by {players} players at once: {len(load.errors)} errors")
    print(f"{requests:,} requests in {seconds:.0f} s, {requests / seconds:,.0f} a second")
    for kind, times in load.seconds.items():
        slow = quantiles(times, n=100)[-1]
        print(
            f"{kind:>12}: median {median(times) * 1e3:.0f} ms, 99th percentile {slow * 1e3:.0f} ms"
        )
    for kind in "health", "health alone":
        ratio = median(load.seconds["guess"]) / median(load.seconds[kind])
        print(f"Median guess over median {kind}: {ratio:.2f}")
    for games, megabytes in load.megabytes.items():
        print(f"Memory after {games:>6,} games: {megabytes:.1f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--players", type=int, default=200)
    parser.add_argument("--games", type=int, default=10_000)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-c", SERVE, Path(folder, "server.sqlite3")]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                load = Load(server, int(server.stdout.readline().rpartition(":")[2]), args.games)
                report(load, args.players, asyncio.run(load.run(args.players)))
            finally:
                server.terminate()
    sys.exit(bool(load.errors))


if __name__ == "__main__":
    main()
