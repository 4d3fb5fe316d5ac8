"""A chase: a stored thing with one short action a round."""
