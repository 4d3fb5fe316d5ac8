"""How a fight is likely to go: who can hurt whom, and the real procedures played many times."""
