"""What goes to the device's share sheet. The calculator uses it too, so it knows no club."""
