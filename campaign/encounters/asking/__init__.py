"""Tests that the GM, or something frightening, asks of the PCs."""
