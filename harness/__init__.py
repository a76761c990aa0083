"""What both the tests and the benchmarks need: invented students, simulations and browsers."""
