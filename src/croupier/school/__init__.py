"""The dealer school: questions, answers and explanations, worked out from the rules alone."""
