"""What the views of events and of people share: the stored club, and importing into it."""
