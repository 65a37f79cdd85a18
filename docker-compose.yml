# docs/hosting.md explains this file. Put your settings in a file named .env beside it.
name: codebreaker

services:
  app:
    build: { context: ., pull: true }
    restart: unless-stopped
    deploy:
      replicas: ${REPLICAS:-2}
    environment:
      PUBLIC_URL: ${PUBLIC_URL:-http://localhost}
      DATABASE_URL: postgres://codebreaker@postgres/codebreaker
      PGPASSFILE: /password/pgpass
      REDIS_URL: redis://redis:6379/0
      SECRET_KEY: ${SECRET_KEY:-}
      EMAIL_URL: ${EMAIL_URL:-}
      EMAIL_FROM: ${EMAIL_FROM:-}
      CODEBREAKER_CONTACT: ${CODEBREAKER_CONTACT:-}
      CODEBREAKER_SIGNUPS: ${CODEBREAKER_SIGNUPS:-}
      CODEBREAKER_PUBLIC_RACES: ${CODEBREAKER_PUBLIC_RACES:-}
      CODEBREAKER_METRICS_TOKEN: ${CODEBREAKER_METRICS_TOKEN:-}
      CODEBREAKER_TRUSTED_PROXIES: 172.29.71.2
    volumes:
      - app:/data # the replicas share the secret key that the first of them makes here
      - password:/password:ro
    networks: [edge, storage, mail]
    ulimits:
      nofile: 65536
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }

  postgres:
    # Not built here, since every build makes a new image, and Compose would then restart the database.
    image: postgres:17
    pull_policy: always
    entrypoint: ["sh", "/postgres.sh"]
    restart: unless-stopped
    command: postgres -c max_connections=200
    environment:
      POSTGRES_USER: codebreaker
      POSTGRES_INITDB_ARGS: --auth-host=scram-sha-256
      PGPASSFILE: /password/pgpass
      APP_USER: "10001" # as in the Dockerfile
    volumes:
      - ./deploy/postgres.sh:/postgres.sh:ro,z
      - postgres:/var/lib/postgresql/data
      - password:/password
    networks: [storage]
    healthcheck:
      # Over TCP, which the image's first-run setup does not yet answer on.
      test: pg_isready --host 127.0.0.1 --username codebreaker
      interval: 5s
      retries: 12

  redis:
    image: redis:7
    pull_policy: always
    restart: unless-stopped
    command: ["redis-server", "--save", ""] # it holds nothing that needs keeping
    networks: [storage]
    healthcheck:
      test: redis-cli ping
      interval: 5s

  caddy:
    # 2.11 is the first to carry WebSockets over HTTP/3, which iOS uses.
    # The Caddyfile is built in, because Compose does not restart a container when a mounted file changes.
    build:
      context: .
      pull: true
      dockerfile_inline: |
        FROM caddy:2.11
        COPY Caddyfile /etc/caddy/Caddyfile
    # Caddy would take a final slash for a path, and serve only the home page.
    # It checks the health only of replicas that are listed, so this lists them by their containers' names.
    command:
      - sh
      - -c
      - |
        export PUBLIC_URL="$${PUBLIC_URL%/}"
        replicas=$$(for number in $$(seq "$$REPLICAS"); do printf ' %s-app-%s:8000' "$$PROJECT" "$$number"; done)
        UPSTREAMS="$${UPSTREAMS:-to$$replicas}" exec caddy run --config /etc/caddy/Caddyfile
    restart: unless-stopped
    environment:
      PUBLIC_URL: ${PUBLIC_URL:-http://localhost}
      PROJECT: ${COMPOSE_PROJECT_NAME}
      REPLICAS: ${REPLICAS:-2}
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - caddy:/data
    networks:
      public:
      edge: { ipv4_address: 172.29.71.2 }
    depends_on:
      app: { condition: service_started } # a migration may take long

networks:
  public:
    enable_ipv6: ${IPV6:-true} # or Docker relays every IPv6 player from one address
  mail:
  edge:
    internal: true
    ipam:
      config: [{ subnet: 172.29.71.0/24, ip_range: 172.29.71.128/25 }]
  storage:
    internal: true

volumes:
  app:
  postgres:
  password:
  caddy:
