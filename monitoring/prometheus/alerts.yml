# docs/operations.md says what to do about each.
groups:
  - name: gistline
    rules:
      - alert: GistlineStageStalled
        expr: >
          group by (stage) (
            sum by (stage, instance) (gistline_consumer_lag_messages) > 0
            and sum by (stage, instance) (rate(gistline_messages_total[2m])) == 0
          )
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: "A replica of {{ $labels.stage }} has messages waiting, and takes none."

      - alert: GistlineStageGone
        expr: >
          group by (stage) (
            last_over_time(gistline_messages_total[1d]) or last_over_time(gistline_broker_up[1d])
          )
          unless group by (stage) (gistline_messages_total or gistline_broker_up)
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: "No replica of {{ $labels.stage }} is running."

      - alert: GistlineKafkaUnreachable
        expr: min by (stage) (gistline_broker_up) == 0
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.stage }} can't reach Kafka."

      - alert: GistlineLagGrowing
        expr: >
          sum by (stage) (gistline_consumer_lag_messages) > 1000
          and sum by (stage) (deriv(gistline_consumer_lag_messages[5m])) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.stage }} is falling further behind."

      - alert: GistlineDeadLetters
        expr: sum by (stage, cause) (increase(gistline_dead_letters_total{stage!="serve"}[10m])) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.stage }} has posted dead letters: {{ $labels.cause }}."

      - alert: GistlineMessagesMissed
        # A service finds out as it starts, so the first scrape may have the whole count.
        expr: >
          group by (stage) (
            increase(gistline_missed_messages_total[1h]) > 0
            or (gistline_missed_messages_total > 0 unless gistline_missed_messages_total offset 1h)
          )
        labels: {severity: critical}
        annotations:
          summary: "Kafka deleted messages before {{ $labels.stage }} had read them."

      - alert: GistlineSourceDead
        expr: max by (source) (gistline_source_up) == 0
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: "Every poll of {{ $labels.source }} has failed for an hour."

      - alert: GistlineAlertsUndelivered
        expr: max by (receiver) (gistline_alert_age_seconds) > 900
        labels: {severity: critical}
        annotations:
          summary: "An alert has waited over 15 minutes for {{ $labels.receiver }}."

      - alert: GistlineSourcesFileRefused
        expr: max(gistline_sources_file_refused) == 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "The sources file has a mistake, so the next restart will fail."
