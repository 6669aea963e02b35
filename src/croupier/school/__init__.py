"""Drills for dealers: questions, answers and explanations, from the rules alone."""
