"""The season: several players and their chains of events, kept on this device."""
