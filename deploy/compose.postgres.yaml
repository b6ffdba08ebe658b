# The bot with a PostgreSQL server of its own. It is chosen by a second .env, in this folder, which
# docs/postgres.md makes. Not by -f or a shell's variable: one `up` without that would start the
# bot on SQLite.
name: rollwright

services:
  bot:
    extends:
      file: compose.yaml
      service: bot
    environment:
      # With no TLS, as the network between the two never leaves this machine.
      DATABASE_URL: postgresql://rollwright@db/rollwright?sslmode=disable
      # Apart from the URL, so that it may hold any character.
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in deploy/.env}
    depends_on:
      db:
        condition: service_healthy

  # It publishes no port: only the bot can reach it.
  db:
    # Another major version cannot read this one's volume. Dump and restore to change it.
    image: postgres:17
    environment:
      POSTGRES_USER: rollwright
      POSTGRES_DB: rollwright
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in deploy/.env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, as the server that sets up a new volume answers on its socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=rollwright]
      interval: 5s
      start_period: 60s
    restart: unless-stopped
    stop_grace_period: 60s
    shm_size: 128mb
    security_opt:
      - no-new-privileges:true
    logging:
      driver: local

volumes:
  data:
  postgres:
