# Write the solution here.
# Changed after the round began.
