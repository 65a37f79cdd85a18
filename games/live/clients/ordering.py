from games.play.output.changes import Change


class ChangeOrder:
    """Puts one socket's changes in version order, since the channel layer may lose or swap them.

    What arrives early is held until the gap before it is filled, by the missing change or by a state.
    """

    __slots__ = ("_held", "needed", "version")

    def __init__(self) -> None:
        self.version = -1  # versions start at 1, so nothing passes before the first state
        self.needed = -1  # the version of the latest change that only a state can tell
        self._held: dict[int, Change] = {}

    def offer(self, change: Change) -> list[Change]:
        """Return what can be sent now."""
        if change.version is None:
            return [change] if self.version >= 0 else []
        if change.version == self.version + 1 and not (change.whole or self._held):  # nearly always
            self.version += 1
            return [change]
        if change.whole:
            self.needed = max(self.needed, change.version)
        elif change.version > self.version:
            self._held.setdefault(change.version, change)
        return self._release()

    def restart(self, version: int) -> list[Change]:
        """Note that a whole state was sent, and return what follows it."""
        self.version = version
        self._held = {later: change for later, change in self._held.items() if later > version}
        return self._release()

    def _release(self) -> list[Change]:
        ready = []
        while self.version + 1 in self._held:
            self.version += 1
            ready.append(self._held.pop(self.version))
        return ready
