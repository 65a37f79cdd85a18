"""Every message on a room's socket. docs/protocol.md describes them for client authors."""
