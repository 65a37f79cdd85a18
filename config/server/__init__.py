"""What it takes to run Daphne safely, on a laptop or behind a proxy."""
