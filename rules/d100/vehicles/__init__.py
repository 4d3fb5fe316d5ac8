"""Vehicles: driving them, riding in them, and what breaks when they are hit."""
