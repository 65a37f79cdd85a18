"""From an address to the room, group or game, for those who may see it. A view gets them in no other way."""
