"""A room's unrevealed secrets: the seeds of open rounds, and the invitation."""

from collections.abc import Callable, Iterable, Mapping

from croupier.game.draw import digest


class Vault:
    """A room's secrets, by their digests. An event holds only the digest until it is time to use the secret."""

    def __init__(self, secrets: Mapping[str, str], new_seed: Callable[[], str], new_invite: Callable[[], str]) -> None:
        self._secrets, self._new_seed, self._new_invite = dict(secrets), new_seed, new_invite

    def seal_seed(self) -> str:
        return self._seal(self._new_seed())

    def seal_invite(self) -> str:
        return self._seal(self._new_invite())

    def open(self, sealed: str) -> str:
        return self._secrets[sealed]

    def only(self, digests: Iterable[str]) -> dict[str, str]:
        return {sealed: self._secrets[sealed] for sealed in digests if sealed in self._secrets}

    def _seal(self, secret: str) -> str:
        sealed = digest(secret)
        self._secrets[sealed] = secret
        return sealed
