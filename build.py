#!/usr/bin/env python3
"""Build the static site into _site/ (or another folder); with --serve, serve it too."""

import sys

from pydwz.__main__ import main

if __name__ == "__main__":
    sys.exit(main(["site", *sys.argv[1:]]))
