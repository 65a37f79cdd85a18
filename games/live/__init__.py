"""The live side: sockets, delivery between them, and the sweeper that keeps time."""
