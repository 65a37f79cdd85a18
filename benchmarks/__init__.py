"""Measurements on real servers, over loopback. docs/performance.md has the figures and the method."""
