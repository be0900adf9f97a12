"""A neural network that plays and judges standard `gems`. Importing its modules imports numpy."""
