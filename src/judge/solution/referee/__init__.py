"""Holds a student's game against the instructor's solution, as if the solution were the rules.

A game is right if the solution could have played it, for some draws. Start at `trial`, which
judges one program, and at `recording`, which tests the solution against itself.
"""
