"""Join an Easy room as a guest, and play from the hints: `python docs/client.py INVITE_LINK`.

Needs `httpx` and `websockets`.
"""

import json
import sys
import time
from itertools import permutations

import httpx
from websockets.sync.client import connect

link = httpx.URL(sys.argv[1])
origin = f"{link.scheme}://{link.netloc.decode()}"
with httpx.Client(headers={"Origin": origin}) as http:
    http.get(link).raise_for_status()
    http.post(link.join("join/"), data={"name": "Script", "csrfmiddlewaretoken": http.cookies["csrftoken"]})
    cookie = {"Cookie": f"sessionid={http.cookies['sessionid']}"}


def fits(code, row):
    exact = sum(a == b for a, b in zip(code, row["pegs"], strict=True))
    return (exact, len(set(code) & set(row["pegs"])) - exact) == (row["exact"], row["misplaced"])


with connect(f"ws{origin[4:]}/ws{link.path}", origin=origin, additional_headers=cookie) as socket:
    print("Seated. Waiting for the host to start.", flush=True)
    for message in map(json.loads, socket):
        if message["type"] == "row" and "pegs" in message:
            print(message["pegs"], "exact", message["exact"], "misplaced", message["misplaced"])
            if message["status"] != "playing":
                sys.exit(message["status"] != "won")
            socket.send(json.dumps({"type": "sync"}))
        elif message["type"] == "error":
            sys.exit(message["message"])
        elif message["type"] == "state" and (game := message["game"]):
            for board in game["boards"]:
                if board["seat"] == message["you"] and board["status"] == "playing":
                    time.sleep(game["starts_in_ms"] / 1000)
                    rows = board["rows"]
                    pegs = next(code for code in permutations(range(6), 4) if all(fits(code, row) for row in rows))
                    socket.send(json.dumps({"type": "guess", "game": game["id"], "row": len(rows) + 1, "pegs": pegs}))
