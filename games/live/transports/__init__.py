"""WebSockets, and polls for networks that block them."""
