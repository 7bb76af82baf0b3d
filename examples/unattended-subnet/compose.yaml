x-tallyproof: &tallyproof
  build:
    context: ../..
    dockerfile: examples/unattended-subnet/Dockerfile
  image: tallyproof
  init: true
  restart: unless-stopped
  stop_grace_period: 1m
  # The group that may use the engine's socket. Whoever can is root on this host.
  group_add: ["${DOCKER_GID:?Set it to the output of: stat -c %g /var/run/docker.sock}"]
  environment:
    TALLYPROOF_KEY_PASSWORD:
    TALLYPROOF_UPSTREAM_KEY:

services:
  keeper:
    <<: *tallyproof
    # A killed process's lock is cleared only by one of the same host name.
    hostname: keeper
    command: [serve, --out, live, --host, 0.0.0.0]
    # For an HTTPS proxy on this host.
    ports: ["127.0.0.1:8470:8470"]
    volumes: ["./keeper:/subnet", "/var/run/docker.sock:/var/run/docker.sock"]

  validator:
    <<: *tallyproof
    hostname: validator
    command: [validate, "${KEEPER_URL:-http://keeper:8470}", --host, 0.0.0.0, --port, "8470"]
    ports: ["127.0.0.1:8471:8470"]
    volumes: ["./validator:/subnet", "/var/run/docker.sock:/var/run/docker.sock"]
