"""Rooms in the database: loading them, saving their events, and the one door through which they change.

Locks are taken in one order, which rules out deadlocks: rooms, then players.
"""
