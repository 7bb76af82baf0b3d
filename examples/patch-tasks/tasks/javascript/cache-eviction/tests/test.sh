#!/bin/bash
node --test --test-reporter=junit --test-reporter-destination=/logs/verifier/junit.xml cache.test.mjs
