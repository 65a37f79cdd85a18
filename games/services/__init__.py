"""Every write. A service is atomic and returns what changed; announcing is the caller's job.

Locks are taken in one order, which rules out deadlocks: rooms, then players.
"""
