"""What a teacher does with the results: weights, gradebooks, feedback and Gradescope."""
