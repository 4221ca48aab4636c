# promtool test rules alerts.test.yml. Each case has a healthy twin that must stay quiet.
rule_files: [alerts.yml]

tests:
  - interval: 1m
    input_series:
      - {series: 'gistline_consumer_lag_messages{stage="rank",instance="stuck"}', values: 5x20}
      - {series: 'gistline_messages_total{stage="rank",instance="stuck"}', values: 100x20}
      - {series: 'gistline_messages_total{stage="rank",instance="well"}', values: 0+100x20}
      - {series: 'gistline_consumer_lag_messages{stage="embed"}', values: 0x20}
      - {series: 'gistline_messages_total{stage="embed"}', values: 100x20}
    alert_rule_test:
      - eval_time: 10m
        alertname: GistlineStageStalled
        exp_alerts:
          - exp_labels: {stage: rank, severity: critical}
            exp_annotations: {summary: "A replica of rank has messages waiting, and takes none."}

  - interval: 1m
    input_series:
      - {series: 'gistline_messages_total{stage="rank"}', values: 1 2 3 stale}
      - {series: 'gistline_messages_total{stage="embed"}', values: 1+1x20}
      - {series: 'gistline_broker_up{stage="watch"}', values: 1 1 1 stale}
    alert_rule_test:
      - eval_time: 10m
        alertname: GistlineStageGone
        exp_alerts:
          - exp_labels: {stage: rank, severity: critical}
            exp_annotations: {summary: No replica of rank is running.}
          - exp_labels: {stage: watch, severity: critical}
            exp_annotations: {summary: No replica of watch is running.}

  - interval: 1m
    input_series:
      - {series: 'gistline_broker_up{stage="rank"}', values: 0x20}
      - {series: 'gistline_broker_up{stage="embed"}', values: 0 0 1x18}
    alert_rule_test:
      - eval_time: 10m
        alertname: GistlineKafkaUnreachable
        exp_alerts:
          - exp_labels: {stage: rank, severity: critical}
            exp_annotations: {summary: rank can't reach Kafka.}

  - interval: 1m
    input_series:
      - {series: 'gistline_consumer_lag_messages{stage="rank"}', values: 2000+500x20}
      - {series: 'gistline_consumer_lag_messages{stage="embed"}', values: 90000-500x20}
    alert_rule_test:
      - eval_time: 15m
        alertname: GistlineLagGrowing
        exp_alerts:
          - exp_labels: {stage: rank, severity: warning}
            exp_annotations: {summary: rank is falling further behind.}

  - interval: 1m
    input_series:
      - {series: 'gistline_dead_letters_total{stage="ingest",cause="bad_input"}', values: 0 0 1x30}
      - {series: 'gistline_dead_letters_total{stage="rank",cause="bug"}', values: 0x30}
    alert_rule_test:
      - eval_time: 5m
        alertname: GistlineDeadLetters
        exp_alerts:
          - exp_labels: {stage: ingest, cause: bad_input, severity: warning}
            exp_annotations: {summary: "ingest has posted dead letters: bad_input."}
      - {eval_time: 25m, alertname: GistlineDeadLetters, exp_alerts: []}

  - interval: 1m
    input_series:
      - {series: 'gistline_source_up{source="dead"}', values: 0x70}
      - {series: 'gistline_source_up{source="flaky"}', values: 0x30 1 0x38}
    alert_rule_test:
      - eval_time: 65m
        alertname: GistlineSourceDead
        exp_alerts:
          - exp_labels: {source: dead, severity: warning}
            exp_annotations: {summary: Every poll of dead has failed for an hour.}

  - interval: 1m
    input_series:
      - {series: 'gistline_missed_messages_total{stage="ingest"}', values: _x70 9x90}
      - {series: 'gistline_missed_messages_total{stage="rank"}', values: 0x70 9x90}
      - {series: 'gistline_missed_messages_total{stage="embed"}', values: 0x160}
    alert_rule_test:
      - eval_time: 75m
        alertname: GistlineMessagesMissed
        exp_alerts:
          - exp_labels: {stage: ingest, severity: critical}
            exp_annotations: {summary: Kafka deleted messages before ingest had read them.}
          - exp_labels: {stage: rank, severity: critical}
            exp_annotations: {summary: Kafka deleted messages before rank had read them.}
      - {eval_time: 150m, alertname: GistlineMessagesMissed, exp_alerts: []}

  - interval: 1m
    input_series:
      - {series: 'gistline_alert_age_seconds{receiver="dead"}', values: 0+60x20 0x10}
      - {series: 'gistline_alert_age_seconds{receiver="flaky"}', values: 0+60x10 0+60x20}
      - {series: gistline_sources_file_refused, values: 0x5 1x15 0x10}
    alert_rule_test:
      - eval_time: 18m
        alertname: GistlineAlertsUndelivered
        exp_alerts:
          - exp_labels: {receiver: dead, severity: critical}
            exp_annotations: {summary: An alert has waited over 15 minutes for dead.}
      - {eval_time: 23m, alertname: GistlineAlertsUndelivered, exp_alerts: []}
      - {eval_time: 10m, alertname: GistlineSourcesFileRefused, exp_alerts: []}
      - eval_time: 18m
        alertname: GistlineSourcesFileRefused
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "The sources file has a mistake, so the next restart will fail."}
