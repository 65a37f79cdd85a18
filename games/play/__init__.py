"""A room as plain values, and every decision about it. No Django, and no clock or randomness of its own."""
