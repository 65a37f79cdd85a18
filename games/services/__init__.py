"""Writes that are more than one command to one room: making rooms, accounts, reviews and housekeeping."""
