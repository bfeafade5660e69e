"""Searches for captures, which the computer players, the forecasts and the offered assaults share."""
