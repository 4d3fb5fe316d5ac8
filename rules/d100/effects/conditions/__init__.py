"""What a condition does. A class here has the name of its `Condition`, and is found by itself."""
