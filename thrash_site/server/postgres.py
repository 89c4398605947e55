"""A private PostgreSQL, run from the system's binaries and reachable only through a Unix socket."""

import fcntl
import hashlib
import os
import pwd
import re
import shutil
import signal
import stat
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import IO, Any
from urllib.parse import quote

from thrash_site.server import DatabaseUnusable, StartupError

NAME = "thrash"  # of the role and of the database
OLDEST_VERSION = 14
TIMEOUT = 120  # seconds; recovery after a crash can be slow
BINARY_PATTERNS = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
)


def installed_versions() -> dict[int, Path]:
    """Each major version of PostgreSQL on this machine, with the directory of its binaries."""
    directories = [directory for pattern in BINARY_PATTERNS for directory in Path("/").glob(pattern)]
    if on_path := shutil.which("initdb"):
        directories.append(Path(on_path).resolve().parent)
    versions = {}
    for directory in directories:
        with suppress(OSError):
            banner = subprocess.run([directory / "postgres", "--version"], capture_output=True, text=True).stdout
            if (number := re.search(r"\d+", banner)) and int(number[0]) >= OLDEST_VERSION:
                versions[int(number[0])] = directory
    return versions


def find_binaries(version: int | None = None) -> Path:
    """The binaries of the version that wrote a cluster, or the newest for a new one."""
    versions = installed_versions()
    if version is not None and version not in versions:
        raise DatabaseUnusable(f"This data needs PostgreSQL {version}. Install it (Debian: postgresql-{version}).")
    if not versions:
        raise StartupError(
            f"PostgreSQL {OLDEST_VERSION} or newer is not installed. Install the postgresql package, "
            "or set DATABASE_URL."
        )
    return versions[version or max(versions)]


def unprivileged_user() -> pwd.struct_passwd | None:
    """Who runs PostgreSQL when we are root, as which it refuses to run."""
    if os.geteuid() != 0:
        return None
    for name in ("postgres", "nobody"):
        with suppress(KeyError):
            return pwd.getpwnam(name)
    raise StartupError("PostgreSQL will not run as root, and there is no postgres user. Run this as a plain user.")


class PrivatePostgres:
    """The cluster in `directory`/postgres, as a context manager.

    Any number of commands may use it at once. Each holds a shared lock: the first in starts the server and the last
    out stops it. A server left behind by a killed command is adopted by the next.
    """

    def __init__(self, directory: Path, *, durable: bool = True) -> None:
        self.directory = directory
        self.durable = durable
        self.cluster = directory / "postgres"
        self.log = directory / "postgres.log"
        self._user = unprivileged_user()
        self._child: subprocess.Popen[bytes] | None = None
        self._in_use: IO[str]

    @property
    def socket_directory(self) -> Path:
        # A socket's path holds about 100 bytes, and PostgreSQL reads commas and spaces in it as separators.
        if re.fullmatch(r"[\w/.-]{1,80}", str(self.cluster), re.ASCII):
            return self.cluster
        return Path("/tmp") / f"thrash-{hashlib.sha256(bytes(self.cluster)).hexdigest()[:16]}"

    @property
    def url(self) -> str:
        return f"postgres://{NAME}@{quote(str(self.socket_directory), safe='')}:5432/{NAME}"

    def __enter__(self) -> "PrivatePostgres":
        with self._control_lock():
            if not self.cluster.exists():
                self._create()
            if self._running_pid() is None:
                self._start()
            try:
                self._wait_until_ready()
            except KeyboardInterrupt:
                if self._child:
                    self._stop()
                raise
            self._in_use = (self.directory / "users.lock").open("a")
            fcntl.flock(self._in_use, fcntl.LOCK_SH)
        return self

    def __exit__(self, *exception: object) -> None:
        with self._control_lock(), self._in_use, suppress(BlockingIOError):
            fcntl.flock(self._in_use, fcntl.LOCK_EX | fcntl.LOCK_NB)
            self._stop()

    def check(self) -> None:
        """Raise whatever is known to keep it from starting, without starting it."""
        find_binaries(self._version() if self.cluster.exists() else None)
        self._check_user_can_enter()

    def revive(self) -> bool:
        """Start the server again if it has died, and say whether it had."""
        if self._child and self._child.poll() is None:
            return False
        with self._control_lock():
            if self._running_pid() is not None:
                return False
            self._start()
            self._wait_until_ready()
        return True

    def stop(self) -> None:
        """Stop it, whoever started it."""
        with self._control_lock():
            self._stop()

    @contextmanager
    def set_aside(self) -> Iterator[Path]:
        """Move the cluster to a dated name, so that the block starts a new one. If the block fails, move it back."""
        aside = self.directory / f"postgres-damaged-{datetime.now(UTC):%Y-%m-%dT%H%M%SZ}"
        with self._control_lock(), (self.directory / "users.lock").open("a") as in_use:
            try:
                fcntl.flock(in_use, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise StartupError("Something else is using the database. Stop the server, then restore.") from None
            self._stop()
            self.cluster.rename(aside)
        try:
            yield aside
        except BaseException:
            with self._control_lock():
                self._stop()
                shutil.rmtree(self.cluster, ignore_errors=True)
                aside.rename(self.cluster)
            raise

    def _version(self) -> int:
        try:
            return int((self.cluster / "PG_VERSION").read_bytes())
        except (FileNotFoundError, ValueError):
            raise DatabaseUnusable(f"{self.cluster} is damaged: its PG_VERSION cannot be read.") from None

    @contextmanager
    def _control_lock(self) -> Iterator[None]:
        with (self.directory / "control.lock").open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield

    def _process_options(self) -> dict[str, Any]:
        # Its own session keeps Ctrl-C from stopping the database before the web server has finished with it.
        options: dict[str, Any] = {"cwd": "/", "env": {"LC_ALL": "C", "PATH": os.defpath}, "start_new_session": True}
        if self._user:
            options |= {"user": self._user.pw_uid, "group": self._user.pw_gid, "extra_groups": []}
        return options

    def _run(self, *command: str | Path, stdin: str = "") -> None:
        done = subprocess.run(command, input=stdin, capture_output=True, text=True, **self._process_options())
        if done.returncode:
            raise StartupError(f"PostgreSQL could not be set up in {self.directory}: {_error_line(done.stderr)}")

    def _make_private(self, directory: Path) -> None:
        with suppress(FileExistsError):
            directory.mkdir(mode=0o700)
            if self._user:
                os.chown(directory, self._user.pw_uid, self._user.pw_gid)
        found = directory.lstat()
        owner = self._user.pw_uid if self._user else os.geteuid()
        if not stat.S_ISDIR(found.st_mode) or found.st_uid != owner:
            raise StartupError(f"{directory} belongs to another user. Run this as that user, or change its owner.")

    def _check_user_can_enter(self) -> None:
        if self._user is None:
            return
        for directory in [*reversed(self.directory.parents), self.directory]:
            if directory.exists() and subprocess.run(["test", "-x", directory], **self._process_options()).returncode:
                raise StartupError(
                    f"PostgreSQL will not run as root, and its user '{self._user.pw_name}' may not enter {directory}. "
                    "Choose another --data directory, or run this as a plain user."
                )

    def _create(self) -> None:
        binaries = find_binaries()
        self._check_user_can_enter()
        # Built under another name, so that an interrupted first start leaves no half-made cluster.
        draft = self.directory / "postgres.new"
        shutil.rmtree(draft, ignore_errors=True)
        self._make_private(draft)
        options = [f"--username={NAME}", "--auth=trust", "--encoding=UTF8", f"--locale={_locale()}"]
        options += ["--data-checksums"]  # or a damaged page could pass into the backups unnoticed
        self._run(binaries / "initdb", "-D", draft, *options, *([] if self.durable else ["--no-sync"]))
        single_user = ["--single", "-D", str(draft), "-c", "exit_on_error=on", *self._sync_options(), "postgres"]
        self._run(binaries / "postgres", *single_user, stdin=f"CREATE DATABASE {NAME}\n")
        draft.rename(self.cluster)

    def _sync_options(self) -> list[str]:
        return [] if self.durable else ["-c", "fsync=off", "-c", "full_page_writes=off"]

    def _start(self) -> None:
        self._check_user_can_enter()
        self._make_private(self.cluster)
        self._make_private(self.socket_directory)
        binaries = find_binaries(self._version())
        # After a crash these name a process id that something else may have by now.
        (self.cluster / "postmaster.pid").unlink(missing_ok=True)
        (self.socket_directory / ".s.PGSQL.5432.lock").unlink(missing_ok=True)
        command = [str(binaries / "postgres"), "-D", str(self.cluster), "-k", str(self.socket_directory)]
        command += [
            "-p",
            "5432",
            "-c",
            "listen_addresses=",
            "-c",
            "unix_socket_permissions=0700",
            *self._sync_options(),
        ]
        self.log.touch(mode=0o600)
        with self.log.open("w") as log:
            self._child = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **self._process_options()
            )

    def _pid_file(self) -> list[str]:
        try:
            return (self.cluster / "postmaster.pid").read_text(errors="replace").splitlines()
        except FileNotFoundError:
            return []

    def _running_pid(self) -> int | None:
        lines = self._pid_file()
        if not lines or not lines[0].isdigit():
            return None
        command = _command_line(int(lines[0]))
        # The same directory may be known under a new name, so ask the kernel where the process works, if it tells.
        with suppress(OSError):
            if "postgres" in command and Path(f"/proc/{lines[0]}/cwd").samefile(self.cluster):
                return int(lines[0])
        return int(lines[0]) if f"postgres -D {self.cluster} " in command else None

    def _wait_until_ready(self) -> None:
        deadline = time.monotonic() + TIMEOUT
        while "ready" not in [line.strip() for line in self._pid_file()]:
            if (self._child and self._child.poll() is not None) or time.monotonic() > deadline:
                cause = _error_line(self.log.read_text(errors="replace"))
                raise DatabaseUnusable(f"PostgreSQL did not start: {cause} (see {self.log})")
            time.sleep(0.01)

    def _stop(self) -> None:
        if pid := (self._child.pid if self._child and self._child.poll() is None else self._running_pid()):
            os.kill(pid, signal.SIGINT)  # PostgreSQL's "fast shutdown"
            deadline = time.monotonic() + TIMEOUT
            while self._running_pid() and time.monotonic() < deadline:
                time.sleep(0.01)
        if self._child:
            self._child.wait(TIMEOUT)
        if self.socket_directory != self.cluster:
            with suppress(OSError):
                self.socket_directory.rmdir()


def _locale() -> str:
    """A UTF-8 locale that is always installed, so that lower() knows letters beyond ASCII."""
    return "en_US.UTF-8" if os.uname().sysname == "Darwin" else "C.UTF-8"


def _command_line(pid: int) -> str:
    if not Path("/proc/self").exists():
        return subprocess.run(["ps", "-ww", "-o", "command=", "-p", str(pid)], capture_output=True, text=True).stdout
    try:
        return os.fsdecode(Path(f"/proc/{pid}/cmdline").read_bytes()).replace("\0", " ")
    except OSError:
        return ""


def _error_line(output: str) -> str:
    lines = output.strip().splitlines() or ["it gave no reason"]
    return next((line for line in lines if re.search("FATAL|PANIC|error:", line)), lines[-1])
