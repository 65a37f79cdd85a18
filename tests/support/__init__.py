"""Real servers and players, for the tests and the benchmarks."""
