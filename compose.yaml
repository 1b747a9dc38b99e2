# A server, a worker and Postgres. Secrets and other settings come from .env: see docs/install.md.
name: rote

x-rote: &rote
  build: .
  restart: unless-stopped
  init: true # reaps Chromium's helpers
  stop_grace_period: 30s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  env_file: [.env]
  depends_on:
    postgres: {condition: service_healthy}
  healthcheck:
    test: [CMD, curl, -fsS, "http://127.0.0.1:8080/readyz"]
    start_period: 30s

x-database: &database
  DATABASE_URL: postgres://rote@postgres/rote?sslmode=disable
  PGPASSWORD: ${PGPASSWORD:?set it in .env}
  ROTE_KEY: ${ROTE_KEY:?set it in .env}

services:
  server:
    <<: *rote
    command: [serve]
    environment:
      <<: *database
      ROTE_WORKERS: "0"
    ports: ["127.0.0.1:8080:8080"]

  worker:
    <<: *rote
    command: [worker]
    environment:
      <<: *database
      ROTE_WORKER_LISTEN: 127.0.0.1:8080

  postgres:
    image: postgres:17-bookworm
    restart: unless-stopped
    environment:
      POSTGRES_USER: rote
      POSTGRES_PASSWORD: ${PGPASSWORD:?set it in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # By TCP, since the server that only sets the database up listens on a socket alone.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, rote]
      interval: 2s
      retries: 30

volumes:
  postgres:
