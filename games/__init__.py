"""The game itself: rules, storage and the live protocol. No HTML."""
