"""Turning the outbox's letters into messages."""
