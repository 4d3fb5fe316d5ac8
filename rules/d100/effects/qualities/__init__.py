"""Weapon qualities, under the names that sheets use. Every class here is found by itself."""
