"""Tests in a real Chromium. They are a package so that they can share fixtures of package scope."""
