"""The longest-running programs of examples/, line for line in NumPy."""
