"""What plays or judges any game, knowing only the contract."""
