rule_files:
  - alerts.yml

scrape_configs:
  - job_name: tens
    authorization:
      credentials: TOKEN # the value of TENS_METRICS_TOKEN
    static_configs:
      - targets: ["127.0.0.1:8000"] # each web container
