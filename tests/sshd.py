"""An OpenSSH server of our own on loopback, with throw-away keys, configuration and home folder."""

import os
import pwd
import shlex
import socket
import subprocess
import tempfile
from pathlib import Path

from tests.needs import need_program
from tests.terminal import stop, wait_until

HOST = "127.0.0.1"
PORT_ATTEMPTS = 5
# As root, Debian's sshd needs this empty folder, which the system's service makes at boot.
PRIVILEGE_SEPARATION = Path("/run/sshd")

_CONFIG = """\
ListenAddress {host}:{port}
HostKey {folder}/host_key
AuthorizedKeysFile {folder}/user_key.pub
PidFile none
StrictModes no
UsePAM no
PasswordAuthentication no
KbdInteractiveAuthentication no
PermitUserRC no
DisableForwarding yes
PrintMotd no
PrintLastLog no
SetEnv HOME={folder}/home ZDOTDIR={folder}/home LANG=C.UTF-8
"""


class Sshd:
    """`Pty(sshd.command(argv, tty=True))` is `ssh -t host argv`. Without `tty`, run it plainly."""

    def __init__(self):
        self._sshd = need_program("sshd")
        self._ssh = need_program("ssh")
        keygen = need_program("ssh-keygen")
        self._temporary = tempfile.TemporaryDirectory(prefix="sshd-")
        self._folder = Path(self._temporary.name)
        self.home = self._folder / "home"
        self.home.mkdir()
        for key in ("host_key", "user_key"):
            subprocess.run(
                [keygen, "-q", "-t", "ed25519", "-N", "", "-f", self._folder / key], check=True
            )
        if os.geteuid() == 0 and PRIVILEGE_SEPARATION.parent.is_dir():
            PRIVILEGE_SEPARATION.mkdir(mode=0o755, exist_ok=True)
        # Another test can take a port between our finding it free and the server's binding it.
        assert any(self._start() for _ in range(PORT_ATTEMPTS)), self.log()
        host_key = (self._folder / "host_key.pub").read_text()
        (self._folder / "known_hosts").write_text(f"[{HOST}]:{self.port} {host_key}")

    def _start(self):
        with socket.create_server((HOST, 0)) as probe:
            self.port = probe.getsockname()[1]
        config = self._folder / "sshd_config"
        config.write_text(_CONFIG.format(host=HOST, port=self.port, folder=self._folder))
        with (self._folder / "log").open("wb") as log:
            argv = [self._sshd, "-D", "-e", "-f", config]
            self._process = subprocess.Popen(argv, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        wait_until(
            lambda: "Server listening" in self.log() or self._process.poll() is not None, self.log
        )
        return self._process.poll() is None

    def log(self):
        return (self._folder / "log").read_text()

    def ssh(self, tty=False):
        """The client's command line, up to the remote command. It uses nothing of the user's."""
        options = {
            "User": pwd.getpwuid(os.getuid()).pw_name,
            "Port": self.port,
            "IdentityFile": self._folder / "user_key",
            "IdentitiesOnly": "yes",
            "IdentityAgent": "none",
            "UserKnownHostsFile": self._folder / "known_hosts",
            "GlobalKnownHostsFile": os.devnull,
            "StrictHostKeyChecking": "yes",
            "BatchMode": "yes",
            "EscapeChar": "none",
            "LogLevel": "ERROR",
            # The default, post-quantum exchange costs a few hundred milliseconds a connection.
            "KexAlgorithms": "curve25519-sha256",
        }
        flags = [f"-o{name}={value}" for name, value in options.items()]
        return [self._ssh, "-F", os.devnull, "-tt" if tty else "-T", *flags, HOST]

    def command(self, argv, env=None, tty=False, cwd=None):
        """What runs `argv` on the server, with this test's PATH and PAPERPANE_ variables."""
        carried = {
            name: value for name, value in os.environ.items() if name.startswith("PAPERPANE_")
        }
        variables = {"PATH": os.environ["PATH"]} | carried | dict(env or {})
        removed = [f"-u{name}" for name, value in variables.items() if value is None]
        given = [f"{name}={value}" for name, value in variables.items() if value is not None]
        remote = shlex.join(["env", *removed, *given, *map(str, argv)])
        return [*self.ssh(tty), f"cd {shlex.quote(str(cwd or self.home))} && exec {remote}"]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        stop(self._process)
        self._temporary.cleanup()
