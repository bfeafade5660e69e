"""The position, what is legal in it, what an action does to it, and what could follow."""
