// Written by pydwz/bundle/icons.py.
export {};
