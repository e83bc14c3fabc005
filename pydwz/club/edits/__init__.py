"""What the user can change. Each function returns a new club or raises `InputError`."""
