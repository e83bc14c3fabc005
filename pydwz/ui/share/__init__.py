"""What goes to the device's share sheet. The calculator uses it too, so it knows no club."""

# The key under which an address holds an event.
EVENT_LINK = "copy"
