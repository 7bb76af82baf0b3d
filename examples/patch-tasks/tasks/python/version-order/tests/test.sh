#!/bin/bash
python3 /tests/unittest_junit.py /logs/verifier/junit.xml test_versions.py
