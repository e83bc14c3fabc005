"""The screens of a Swiss, a part of the Events view that loads with the first such event."""
