# Copy .env.example to .env, fill in the two secrets, then: docker compose up --build --detach
name: tens

x-tens: &tens
  build: .
  init: true
  restart: unless-stopped
  volumes:
    - data:/data
    # Tens reads only the dumps' names, for the age of the last.
    - backups:/data/backups:ro
  environment:
    DATABASE_URL: postgres://tens:${POSTGRES_PASSWORD:?set it in .env}@postgres:5432/tens
    REDIS_URL: redis://redis:6379/0
    TENS_SECRET_KEY: ${TENS_SECRET_KEY:?set it in .env}
    TENS_PUBLIC_URL: ${TENS_PUBLIC_URL:-}
    TENS_ALLOWED_HOSTS: ${TENS_ALLOWED_HOSTS:-}
    TENS_TRUSTED_PROXIES: ${TENS_TRUSTED_PROXIES:-}
    TENS_COOKIE_PREFIX: ${TENS_COOKIE_PREFIX:-}
    TENS_WEB_PROCESSES: ${TENS_WEB_PROCESSES:-}
    TENS_TIME_ZONE: ${TENS_TIME_ZONE:-}
    TENS_EMAIL_URL: ${TENS_EMAIL_URL:-}
    TENS_EMAIL_FROM: ${TENS_EMAIL_FROM:-}
    TENS_METRICS_TOKEN: ${TENS_METRICS_TOKEN:-}
    TENS_RATE_LIMITS: ${TENS_RATE_LIMITS:-}
    TENS_LOG_FORMAT: ${TENS_LOG_FORMAT:-json}
    TENS_LOG_REQUESTS: ${TENS_LOG_REQUESTS:-on}
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy
  logging:
    driver: local

x-jobs-are-running: &jobs-are-running
  test: ["CMD", "tens", "check_jobs"]
  interval: 60s
  timeout: 20s
  start_period: 60s

services:
  migrate:
    <<: *tens
    command: ["tens", "migrate", "--no-input"]
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *tens
    command: ["tens", "web", "--host", "0.0.0.0", "--port", "8000"]
    ports:
      - ${TENS_PORTS:-127.0.0.1:8000}:8000
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as r; r.urlopen("http://127.0.0.1:8000/readyz")
      interval: 15s
      timeout: 10s
      start_period: 30s

  worker:
    <<: *tens
    command: ["tens", "worker"]
    healthcheck: *jobs-are-running

  beat:
    <<: *tens
    command: ["tens", "beat"]
    healthcheck: *jobs-are-running

  # From the database's own image, so that pg_dump is of the server's version.
  backup:
    image: &postgres postgres:17
    init: true
    restart: unless-stopped
    entrypoint: ["bash", "/tens/dumps.sh"]
    command: ["nightly"]
    stop_signal: SIGTERM
    environment:
      PGHOST: postgres
      PGUSER: tens
      PGDATABASE: tens
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
      TZ: ${TENS_TIME_ZONE:-UTC}
    volumes:
      - backups:/backups
      - ./config/backups/dumps.sh:/tens/dumps.sh:ro
      - ./core/version.py:/tens/version.py:ro
    depends_on:
      postgres:
        condition: service_healthy
    healthcheck:
      test: ["CMD", "bash", "/tens/dumps.sh", "check"]
      interval: 60s
      start_period: 30m
    logging:
      driver: local

  postgres:
    image: *postgres
    restart: unless-stopped
    # Room for three web containers and two workers.
    command: ["postgres", "-c", "max_connections=300"]
    shm_size: 256mb
    environment:
      POSTGRES_USER: tens
      POSTGRES_DB: tens
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that sets up a new database listens on its socket alone.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "tens"]
      interval: 5s
      retries: 12

  redis:
    image: redis:7
    restart: unless-stopped
    volumes:
      - redis:/data
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 5s

volumes:
  backups:
  data:
  postgres:
  redis:
