"""Join a room as a guest, and play one game of any level from its hints: `python docs/client.py INVITE_LINK`.

Needs `httpx` and `websockets`.
"""

import json
import random
import sys
import time
from collections import Counter

import httpx
from websockets.sync.client import connect

link = httpx.URL(sys.argv[1])
origin = f"{link.scheme}://{link.netloc.decode()}"
with httpx.Client(headers={"Origin": origin}) as http:
    http.get(link).raise_for_status()
    http.post(link.join("join/"), data={"name": "Script", "csrfmiddlewaretoken": http.cookies["csrftoken"]})
    cookie = {"Cookie": "; ".join(f"{name}={value}" for name, value in http.cookies.items())}


def could_fit(start, row):
    """Whether a code that starts so could have earned this row's hint."""
    exact = sum(a == b for a, b in zip(start, row["pegs"], strict=False))
    found = (Counter(start) & Counter(row["pegs"])).total()
    left = len(row["pegs"]) - len(start)
    return exact <= row["exact"] <= exact + left and found <= row["exact"] + row["misplaced"] <= found + left


def codes(rules, rows, start=()):
    if not all(could_fit(start, row) for row in rows):
        return
    if len(start) == rules["pegs"]:
        yield start
        return
    for colour in random.sample(range(rules["colours"]), rules["colours"]):
        if start.count(colour) < rules["max_repeats"]:
            yield from codes(rules, rows, (*start, colour))


def move(game, you):
    """The message that is due, if there is one."""
    if game["phase"] == "setting" and game["setter"] == you:
        return {"type": "set_secret", "game": game["id"], "pegs": next(codes(game["rules"], []))}
    for board in game["boards"]:
        if game["phase"] == "playing" and board["seat"] == you and board["status"] == "playing":
            time.sleep(game["starts_in_ms"] / 1000)
            pegs = next(codes(game["rules"], board["given"] + board["rows"]))
            return {"type": "guess", "game": game["id"], "row": len(board["rows"]) + 1, "pegs": pegs}
    return None


with connect(f"ws{origin[4:]}/ws{link.path}", origin=origin, additional_headers=cookie) as socket:
    print("Seated. Waiting for the host to start.", flush=True)
    made = set()  # a state can come before the answer to a move, which must not be made twice
    for message in map(json.loads, socket):
        if message["type"] == "row" and "pegs" in message:
            print(message["pegs"], "exact", message["exact"], "misplaced", message["misplaced"])
            if message["status"] != "playing":
                sys.exit(message["status"] != "won")
            socket.send(json.dumps({"type": "sync"}))
        elif message["type"] == "error":
            sys.exit(message["message"])
        elif message["type"] == "state" and message["game"]:
            due = move(message["game"], message["you"])
            if due and (due["game"], due.get("row")) not in made:
                made.add((due["game"], due.get("row")))
                socket.send(json.dumps(due))
