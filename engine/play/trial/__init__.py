"""The computer's trial of a pack: simulated matches, and what they say of its balance."""
