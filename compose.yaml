# Runs a cluster on one host: Redis, the workers and Flower. See docs/cluster.md.
name: orchestrator

x-service: &service
  restart: unless-stopped
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-ours: &ours
  <<: *service
  build: .
  depends_on:
    redis: {condition: service_healthy}

x-timing: &timing
  interval: 15s
  timeout: 10s
  start_period: 30s

x-redis-url: &redis-url redis://default:${REDIS_PASSWORD:?set REDIS_PASSWORD to letters and digits}@redis:6379/0

services:
  redis:
    <<: *service
    image: redis:7.4-alpine
    user: redis
    # The password goes through standard input, because every user of the host can read a process's arguments.
    command:
      - sh
      - -c
      - |
        exec redis-server - --port 6379 --dir /data --appendonly yes --save "" --maxmemory-policy noeviction <<END
        requirepass "$$REDISCLI_AUTH"
        END
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    volumes: ["redis:/data"]
    ports: ["127.0.0.1:${REDIS_PORT:-6379}:6379"]
    healthcheck:
      <<: *timing
      test: [CMD-SHELL, "redis-cli -p 6379 ping | grep -q PONG"]

  worker:
    <<: *ours
    # Docker's default profiles withhold the namespaces and the private /proc that the sandbox is made of.
    # The worker still runs as a plain user with no capabilities, and the sandbox has a system call filter of its own.
    security_opt: ["no-new-privileges:true", seccomp=unconfined, apparmor=unconfined, systempaths=unconfined]
    command: [orchestrator, worker, --concurrency, "${WORKER_CONCURRENCY:-16}"]
    environment:
      ORCHESTRATOR_REDIS_URL: *redis-url
      # Each variable below is passed to the container only if it is set in your shell or in .env.
      ANTHROPIC_API_KEY:
      ANTHROPIC_AUTH_TOKEN:
      ANTHROPIC_BASE_URL:
      ANTHROPIC_MODEL:
      ANTHROPIC_DEFAULT_OPUS_MODEL:
      ANTHROPIC_DEFAULT_SONNET_MODEL:
      ANTHROPIC_DEFAULT_HAIKU_MODEL:
      API_TIMEOUT_MS:
      ORCHESTRATOR_SEARXNG_URL:
    healthcheck:
      <<: *timing
      test: [CMD, orchestrator, worker, --check]

  flower:
    <<: *ours
    command: [orchestrator, flower, --address, 0.0.0.0, --port, "5555"]
    environment:
      ORCHESTRATOR_REDIS_URL: *redis-url
      FLOWER_BASIC_AUTH: orchestrator:${FLOWER_PASSWORD:?set FLOWER_PASSWORD}
    ports: ["127.0.0.1:${FLOWER_PORT:-5555}:5555"]
    healthcheck:
      <<: *timing
      test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://127.0.0.1:5555/healthcheck')"]

volumes:
  redis:
