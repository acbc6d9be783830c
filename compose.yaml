# A site on PostgreSQL, for a TLS proxy on this host to stand in front of: see docs/operating.md.
#   POSTGRES_PASSWORD=$(openssl rand -hex 16), kept in .env; then docker compose up --detach
services:
  site:
    build: .
    restart: unless-stopped
    # Requests under way get 20 seconds to finish.
    stop_grace_period: 30s
    depends_on:
      database:
        condition: service_healthy
    environment:
      CULTUREBOARD_DATABASE_URL: postgres://cultureboard@database/cultureboard?sslmode=disable
      PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
      CULTUREBOARD_LOG_FORMAT: json
      # These are passed on where they are set.
      CULTUREBOARD_BASE_URL:
      CULTUREBOARD_OPERATOR:
      CULTUREBOARD_CONTACT:
      CULTUREBOARD_TRUSTED_PROXIES:
      CULTUREBOARD_WEBHOOK_URL:
      CULTUREBOARD_SECRET:
      CULTUREBOARD_BLOB_URL:
      AWS_ACCESS_KEY_ID:
      AWS_SECRET_ACCESS_KEY:
      AWS_SESSION_TOKEN:
      AWS_REGION:
      AWS_ENDPOINT_URL:
      CULTUREBOARD_EMBEDDINGS_URL:
      CULTUREBOARD_EMBEDDINGS_KEY:
      CULTUREBOARD_MODELS_DIR:
      HF_ENDPOINT:
      HF_HUB_OFFLINE:
    ports:
      - 127.0.0.1:8080:8080
    volumes:
      - files:/data

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: cultureboard
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, cultureboard]
      interval: 2s
      retries: 30
    volumes:
      - database:/var/lib/postgresql/data

volumes:
  files:
  database:
