global:
  scrape_interval: 10s
  evaluation_interval: 10s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: gistline
    # Compose answers a service's name with the address of every replica.
    dns_sd_configs:
      - names: [ingest, embed, rank, evaluate, changes, stories, watcher, gateway]
        type: A
        port: 8000
        refresh_interval: 10s
