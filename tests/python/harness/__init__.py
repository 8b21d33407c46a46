"""Loopback servers, workflow builders and exported projects for the tests."""
