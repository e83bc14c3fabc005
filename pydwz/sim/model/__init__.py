"""What is simulated: the settings, the people, their pairings and their games."""
