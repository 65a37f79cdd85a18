"""Groups of friends, and what a class has in common with them."""
