"""Writing tables and documents: all of them or none, and never over the user's own unless asked."""
