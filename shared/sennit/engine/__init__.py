"""Turns, steps, budgets and waits. It knows no protocol."""
