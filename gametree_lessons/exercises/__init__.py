"""Checking a student's code, and marking her hand work."""
