"""The private panel: one step of any game's tree of choices, as a picture and controls."""
