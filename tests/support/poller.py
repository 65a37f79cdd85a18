"""A page without a socket."""

import json
from itertools import cycle


class Poller:
    """Its requests go to each of the servers in turn."""

    def __init__(self, person, code, *servers):
        self.person, self.code, self.cursor = person, code, ""
        self.urls = cycle([server.url for server in servers] or [person.url])

    def post(self, content="", query="", timeout=30, **headers):
        url = next(self.urls)
        address = f"{url}/poll/r/{self.code}/?cursor={self.cursor}{query}"
        return self.person.http.post(address, content=content, headers={"Origin": url} | headers, timeout=timeout)

    def ask(self, kind=None, query="", **fields):
        answer = self.post(json.dumps({"type": kind, **fields}) if kind else "", query).json()
        self.cursor, self.close = answer["cursor"], answer["close"]
        return answer["messages"]
