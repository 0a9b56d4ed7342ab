# Write the solution here.
