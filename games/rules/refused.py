class Refused(Exception):
    """A request that the game turns down, with nothing changed. `games.refusals` words each code."""

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code
