"""The lock that allows one process to a campaign."""

from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout

from daemon.config import Config
from rules.facts.errors import AdjutantasError
from rules.facts.text import Translatable


@contextmanager
def campaign_lock(config: Config) -> Iterator[None]:
    """Holds the lock that keeps a second process off this campaign.

    The system frees it when its process dies, so a crash leaves nothing to clean up.
    """
    lock = FileLock(config.data_folder / "daemon.lock", blocking=False, mode=0o600)
    try:
        config.data_folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise AdjutantasError(
            Translatable(
                "Adjutantas is already running for the campaign in {data_folder}. Stop it first.",
                data_folder=config.data_folder,
            )
        ) from None
    except OSError as error:
        raise AdjutantasError(f"{config.data_folder}: {error.strerror}") from None
    try:
        yield
    finally:
        lock.release()
