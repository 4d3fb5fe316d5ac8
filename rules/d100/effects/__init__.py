"""What changes a procedure without being named in it. `effect.Effect` lists the steps."""
