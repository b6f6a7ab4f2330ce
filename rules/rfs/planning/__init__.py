"""A rehearsed module in the form that a plan compares."""
