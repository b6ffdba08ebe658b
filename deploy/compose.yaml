# In this folder: docker compose up --build --detach
name: rollwright

services:
  bot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file:
      - path: ../.env
        # Or a $ in a password would be read as a variable. It needs Compose 2.30.
        format: raw
    environment:
      # Whatever .env says: only the volume outlasts the container.
      DATABASE_PATH: /data/rollwright.db
    volumes:
      - data:/data
    # This brings it back after a reboot. supervise.py deals with the bot's own exits.
    restart: unless-stopped
    init: true
    stop_grace_period: 30s
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    logging:
      driver: local

volumes:
  data:
