"""Training the network by self-play, in JAX. It needs the `train` extra."""
