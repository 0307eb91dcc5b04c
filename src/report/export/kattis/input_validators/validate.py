#!/usr/bin/env python3
"""Exits with 42 if the input is exactly one settled board."""

import re
import sys

text = sys.stdin.buffer.read()
if not re.fullmatch(rb"([.RGBPY]{6}\n){12}", text):
    sys.exit("not 12 lines of 6 cells")
if any(re.search(rb"[RGBPY]\.", text[column::7]) for column in range(6)):
    sys.exit("a puyo is above an empty cell")
sys.exit(42)
