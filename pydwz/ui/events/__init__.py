"""The Events view: all events of the record, and the page of one."""
