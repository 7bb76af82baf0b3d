#!/bin/bash
node --test --test-reporter=junit --test-reporter-destination=/logs/verifier/junit.xml slugify.test.mjs
