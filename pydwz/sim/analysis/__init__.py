"""What is measured in a simulation, and what it says in words."""
