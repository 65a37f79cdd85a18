"""Rooms in the database: loading them, saving the difference that a command makes, and the transaction around both.

Locks are taken in one order, which rules out deadlocks: rooms, then players.
"""
