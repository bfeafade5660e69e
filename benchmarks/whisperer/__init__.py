"""Whisperer's balance, and how true its warnings are."""
