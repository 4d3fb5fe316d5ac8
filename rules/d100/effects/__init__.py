"""What changes a procedure without being named in it: qualities, perks and house rules."""
