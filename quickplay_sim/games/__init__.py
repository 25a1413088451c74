"""Each game three ways: played throw by throw, solved exactly and simulated in bulk."""
