"""The data directory, and the environment through which it reaches Django's settings."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import platformdirs

from thrash_site.server import StartupError
from thrash_site.server.postgres import PrivatePostgres
from thrash_site.server.throwaway import removed_if_killed


def default_directory() -> Path:
    if chosen := os.environ.get("THRASH_DATA"):
        return Path(chosen)
    # Root's home is closed to the user that PostgreSQL runs as.
    return Path("/var/lib/thrash") if os.geteuid() == 0 else platformdirs.user_data_path("thrash")


def prepare(directory: Path) -> Path:
    """Make the directory if it is missing. Only a new or empty one is ours to set permissions on."""
    directory = directory.expanduser().resolve()
    directory.mkdir(parents=True, exist_ok=True)
    if directory.stat().st_uid == os.geteuid() and not any(directory.iterdir()):
        # Under root, PostgreSQL's user passes through to its own directory, and can read nothing else.
        directory.chmod(0o711 if os.geteuid() == 0 else 0o700)
    return directory


@contextmanager
def throwaway_directory() -> Iterator[Path]:
    # A user's own TMPDIR is often closed to others, so root uses the shared one.
    with tempfile.TemporaryDirectory(prefix="thrash-", dir="/tmp" if os.geteuid() == 0 else None) as name:
        directory = prepare(Path(name))
        with removed_if_killed(directory):
            yield directory


def secret_key(directory: Path) -> str:
    path = directory / "secret-key"
    if not path.exists():
        # Linked into place once whole, so that two first starts agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=directory) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, path)
    if key := path.read_text().strip():
        return key
    raise StartupError(f"{path} is empty. Delete it to get a new key; everyone will have to sign in again.")


@contextmanager
def environment(directory: Path | None = None, *, durable: bool = True) -> Iterator[PrivatePostgres | None]:
    """Supply whichever of the secret key and the database the environment does not name, from the data directory."""
    postgres = None
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "thrash_site.settings")
    directory = directory or default_directory()
    with ExitStack() as stack:
        try:
            if not os.environ.get("THRASH_SECRET_KEY"):
                os.environ["THRASH_SECRET_KEY"] = secret_key(prepare(directory))
            if not os.environ.get("DATABASE_URL"):
                postgres = stack.enter_context(PrivatePostgres(prepare(directory), durable=durable))
                os.environ["DATABASE_URL"] = postgres.url
                stack.callback(os.environ.pop, "DATABASE_URL")
        except FileExistsError as error:
            raise StartupError(f"Cannot keep data in {directory}: {error.filename} is not a directory.") from error
        except OSError as error:
            raise StartupError(f"Cannot keep data in {directory}: {error.strerror} ({error.filename}).") from error
        yield postgres
