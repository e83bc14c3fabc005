"""The ratings that follow from the record. None of them is stored."""
