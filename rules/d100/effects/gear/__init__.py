"""Upgrades, ammunition, craftsmanship and kit. Every class here is found by itself."""
