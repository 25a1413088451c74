"""The betting game's prices, deals, evenings and boards."""
