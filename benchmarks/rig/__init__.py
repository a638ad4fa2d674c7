"""Parts shared by the benchmarks that play on real servers, over loopback."""
