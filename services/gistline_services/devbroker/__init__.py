"""Apache Kafka and every service on one machine, without Docker: for `make up` and the tests."""
