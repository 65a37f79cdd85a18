"""Leaderboards, profiles and the daily code."""
