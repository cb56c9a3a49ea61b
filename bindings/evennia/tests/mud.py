"""A real Evennia game in a temporary folder, listening on loopback only, and telnet clients."""

import os
import re
import socket
import subprocess
import sys
import time
from pathlib import Path

PASSWORD = "correct-horse-7"
PATIENCE = 120.0
# Telnet negotiation, which we ignore, and colour.
NOISE = re.compile(rb"\xff\xfa.*?\xff\xf0|\xff[\xfb-\xfe].|\xff[\xf0-\xf9]|\x1b\[[0-9;]*m", re.S)

SETTINGS = """
LOCKDOWN_MODE = True
TELNET_INTERFACES = ["127.0.0.1"]
TELNET_PORTS = [{telnet}]
AMP_HOST = "127.0.0.1"
AMP_PORT = {amp}
WEBSERVER_ENABLED = WEBCLIENT_ENABLED = WEBSOCKET_CLIENT_ENABLED = False
CREATION_THROTTLE_LIMIT = None
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
FUNCPARSER_PARSE_OUTGOING_MESSAGES_ENABLED = True
# Eight in the morning, and a game minute to the second.
TIME_GAME_EPOCH = 8 * 3600
TIME_FACTOR = 60
TOWNSFOLK_TICK = 0.1
"""


def free_ports() -> tuple[int, int]:
    with socket.create_server(("127.0.0.1", 0)) as a, socket.create_server(("127.0.0.1", 0)) as b:
        return a.getsockname()[1], b.getsockname()[1]


class Player:
    """One telnet connection."""

    def __init__(self, port: int) -> None:
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=PATIENCE)
        self.received = b""
        self.read_up_to = 0

    @property
    def transcript(self) -> str:
        return NOISE.sub(b"", self.received).decode(errors="replace").replace("\r", "")

    def expect(self, pattern: str) -> str:
        """Waits for the pattern, and gives all that came since the last one, up to its end."""
        deadline = time.monotonic() + PATIENCE
        while not (found := re.search(pattern, unread := self.transcript[self.read_up_to :])):
            self.socket.settimeout(max(deadline - time.monotonic(), 0.01))
            try:
                more = self.socket.recv(65536)
            except TimeoutError:
                more = b""
            assert more, f"never saw {pattern!r} in:\n{unread}"
            self.received += more
        self.read_up_to += found.end()
        return unread[: found.end()]

    def do(self, command: str, reply: str) -> str:
        """Types a command and waits for the reply."""
        self.socket.sendall(command.encode() + b"\r\n")
        return self.expect(reply)

    def until(self, command: str, reply: str) -> None:
        """Types a command again and again, until it gets the reply."""
        for _ in range(int(PATIENCE)):
            # The unknown command marks the end of the reply.
            if re.search(reply, said := self.do(f"{command}\r\nxyzzy", "'xyzzy' is not")):
                return
            time.sleep(0.5)
        raise AssertionError(f"never saw {reply!r} in:\n{said}")


class Mud:
    """A game made by `evennia --init` and set up as the manual says."""

    def __init__(self, parent: Path) -> None:
        self.folder = parent / "game"
        self.port, amp = free_ports()
        self.players: list[Player] = []
        self.evennia("--init", "game", folder=parent)
        self.append("server/conf/settings.py", SETTINGS.format(telnet=self.port, amp=amp))

    def evennia(self, *arguments: str, folder: Path | None = None) -> None:
        programs = Path(sys.executable).parent
        environment = os.environ | {
            # The launcher finds `twistd` on the path.
            "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}",
            "EVENNIA_SUPERUSER_USERNAME": "builder",
            "EVENNIA_SUPERUSER_PASSWORD": PASSWORD,
            "EVENNIA_SUPERUSER_EMAIL": "builder@example.com",
        }
        subprocess.run(
            [programs / "evennia", *arguments],
            cwd=folder or self.folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            timeout=3 * PATIENCE,
            check=True,
        )

    def append(self, file: str, text: str) -> None:
        path = self.folder / file
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a") as out:
            out.write(text)

    def replace(self, file: str, old: str, new: str) -> None:
        path = self.folder / file
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))

    def log(self, of: str = "server") -> str:
        path = self.folder / f"server/logs/{of}.log"
        return path.read_text() if path.exists() else ""

    def await_log(self, of: str, text: str) -> None:
        deadline = time.monotonic() + 2 * PATIENCE
        while text not in self.log(of):
            assert time.monotonic() < deadline, f"never saw {text!r} in:\n{self.log(of)}"
            time.sleep(0.2)

    def start(self) -> None:
        self.evennia("start")
        # On a busy machine the launcher gives up before the portal is there, and says to try again.
        if not self.log():
            self.await_log("portal", "Telnet starting")
            self.evennia("start")
        # Evennia restarts itself once its first objects are made.
        self.await_log("server", "successfully restarted")

    def log_in(self, name: str, *, new: bool = False) -> Player:
        player = Player(self.port)
        self.players.append(player)
        player.expect("Welcome to")
        if new:
            player.do(f"create {name} {PASSWORD}", r"\[Y\]/N")
            player.do("y", "You can now log")
        player.do(f"connect {name} {PASSWORD}", "You become")
        return player

    def stop(self) -> None:
        for player in self.players:
            player.socket.close()
        self.evennia("stop")
