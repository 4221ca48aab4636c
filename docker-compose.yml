# Needs GISTLINE_TOKEN and GRAFANA_PASSWORD, in the environment or in .env: see docs/operations.md.

x-environment: &environment
  GISTLINE_KAFKA: kafka:19092

x-rules: &rules [{ source: rules, target: /etc/gistline/rules.toml }]

x-gistline: &gistline
  build: .
  restart: unless-stopped
  stop_grace_period: 30s
  environment: *environment
  depends_on:
    kafka:
      condition: service_healthy

services:
  kafka:
    image: apache/kafka:4.4.0
    restart: unless-stopped
    ports: ["127.0.0.1:9092:9092"]
    volumes: ["kafka:/var/lib/kafka/data"]
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:19093
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_LISTENERS: INSIDE://:19092,OUTSIDE://:9092,CONTROLLER://localhost:19093
      KAFKA_ADVERTISED_LISTENERS: INSIDE://kafka:19092,OUTSIDE://127.0.0.1:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INSIDE:PLAINTEXT,OUTSIDE:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-topics.sh, --bootstrap-server, "kafka:19092", --list]
      interval: 15s
      timeout: 15s
      retries: 10

  ingest:
    <<: *gistline
    command: [service, ingest]

  embed:
    <<: *gistline
    command: [service, embed]

  # In place of embed: docker compose --profile gpu up --scale embed=0
  embed-gpu:
    <<: *gistline
    profiles: [gpu]
    build:
      context: .
      args:
        EXTRAS: "[gpu]"
    command: [service, embed]
    networks:
      default:
        aliases: [embed] # So that Prometheus finds it.
    volumes: ["encoders:/var/lib/gistline"]
    environment:
      <<: *environment
      GISTLINE_ENCODER: ${GISTLINE_ENCODER:-sentence-transformers/all-MiniLM-L6-v2}
      GISTLINE_DEVICE: cuda
      HF_HOME: /var/lib/gistline/huggingface
    deploy:
      resources:
        reservations:
          devices: [{ driver: nvidia, count: 1, capabilities: [gpu] }]

  rank:
    <<: *gistline
    command: [service, rank, --baseline, lead, --rules, /etc/gistline/rules.toml]
    secrets: *rules

  evaluate:
    <<: *gistline
    command: [service, evaluate]

  changes:
    <<: *gistline
    command: [service, changes, --rules, /etc/gistline/rules.toml]
    secrets: *rules

  # One replica works. With --scale stories=2, another stands by.
  stories:
    <<: *gistline
    command: [service, stories]
    environment:
      <<: *environment
      GISTLINE_QUIET_DAYS: ${GISTLINE_QUIET_DAYS:-3}
      GISTLINE_DIGEST_WORDS: ${GISTLINE_DIGEST_WORDS:-100}

  watcher:
    <<: *gistline
    command: [watch, /etc/gistline/sources.toml, --state, watcher.sqlite]
    secrets: [{ source: sources, target: /etc/gistline/sources.toml }]
    volumes: ["watcher:/var/lib/gistline"]
    env_file: ${GISTLINE_SOURCES_ENV:-./examples/sources.env}

  gateway:
    <<: *gistline
    command: [serve, --rules, /etc/gistline/rules.toml, --state, gateway.sqlite]
    secrets: *rules
    volumes: ["gateway:/var/lib/gistline"]
    ports: ["127.0.0.1:8000:8000"]
    environment:
      <<: *environment
      GISTLINE_TOKEN: ${GISTLINE_TOKEN:?set it to a secret of at least 12 characters}

  prometheus:
    image: prom/prometheus:v3.16.0
    restart: unless-stopped
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./monitoring/prometheus:/etc/prometheus:ro
      - prometheus:/prometheus
    healthcheck:
      test: [CMD, promtool, check, ready]
      interval: 15s

  grafana:
    image: grafana/grafana:13.2.3
    restart: unless-stopped
    ports: ["127.0.0.1:3000:3000"]
    depends_on: [prometheus]
    volumes:
      - ./monitoring/grafana/datasources:/etc/grafana/provisioning/datasources:ro
      - ./monitoring/grafana/dashboards:/etc/grafana/provisioning/dashboards:ro
      - grafana:/var/lib/grafana
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?set it to a password for the user admin}
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/provisioning/dashboards/gistline.json
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    healthcheck:
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:3000/api/health"]
      interval: 15s

# Unlike a volume's source, each is a path even if it is a bare file name.
secrets:
  sources:
    file: ${GISTLINE_SOURCES:-./examples/sources.toml}
  rules:
    file: ${GISTLINE_RULES:-./examples/rules.toml}

volumes:
  kafka:
  watcher:
  gateway:
  encoders:
  prometheus:
  grafana:
