# Each alert has a section of the same name in docs/runbook.md, and ends in its threshold.
groups:
  - name: opgate
    rules:
      # A replica that is gone has no `up` at all, so each service starts from a zero.
      - alert: OpgateServiceDown
        expr: |
          sum by (job) (
            up{job=~"opgate-.+"}
            or label_replace(vector(0), "job", "opgate-gateway", "", "")
            or label_replace(vector(0), "job", "opgate-catalogue", "", "")
            or label_replace(vector(0), "job", "opgate-executor", "", "")
          ) < 1
        for: 2m
        labels: { severity: critical }
        annotations: { summary: 'No replica of {{ $labels.job }} is up.' }

      - alert: OpgateStorageDown
        expr: min by (job) (opgate_storage_up) < 1
        for: 1m
        labels: { severity: critical }
        annotations: { summary: '{{ $labels.job }} cannot reach Redis.' }

      - alert: OpgateCallsFailing
        expr: |
          sum(rate(mcp_server_operation_duration_seconds_count{opgate_error_code=~"unavailable|_OTHER"}[5m]))
          / sum(rate(mcp_server_operation_duration_seconds_count[5m])) > 0.02
        for: 5m
        labels: { severity: critical }
        annotations: { summary: '{{ $value | humanizePercentage }} of calls fail in Opgate.' }

      - alert: OpgateApiFailing
        expr: |
          sum(rate(opgate_upstream_duration_seconds_count{outcome=~"5xx|timeout|network"}[5m]))
          / sum(rate(opgate_upstream_duration_seconds_count[5m])) > 0.1
        for: 5m
        labels: { severity: critical }
        annotations: { summary: '{{ $value | humanizePercentage }} of requests to the API fail.' }

      - alert: OpgateCallsSlow
        expr: |
          histogram_quantile(0.95,
            sum by (le) (rate(mcp_server_operation_duration_seconds_bucket[5m]))
          ) > 5
        for: 10m
        labels: { severity: warning }
        annotations: { summary: One call in twenty takes over 5 seconds. }

      - alert: OpgateUnknownWrites
        expr: max(opgate_ledger_unknown) > 0
        for: 5m
        labels: { severity: warning }
        annotations: { summary: '{{ $value }} writes have an unknown outcome.' }

      - alert: OpgateShedding
        expr: sum by (job) (rate(opgate_service_shed_total[2m])) > 0
        for: 5m
        labels: { severity: warning }
        annotations: { summary: '{{ $labels.job }} is turning calls away.' }

      - alert: OpgateBusy
        expr: |
          avg by (job) (
            rate(nodejs_eventloop_time_seconds_total{job=~"opgate-.+", nodejs_eventloop_state="active"}[5m])
          ) > 0.85
        for: 10m
        labels: { severity: warning }
        annotations: { summary: '{{ $labels.job }} has little time to spare.' }

      - alert: OpgateIndexStale
        expr: max(opgate_index_age_seconds) > 900
        for: 5m
        labels: { severity: warning }
        annotations:
          { summary: The index has not been checked against the document for 15 minutes. }

      - alert: OpgateJobsWaiting
        expr: max by (queue) (opgate_queue_depth{state="waiting"}) > 0
        for: 10m
        labels: { severity: warning }
        annotations: { summary: 'Nothing takes the jobs of {{ $labels.queue }}.' }

      - alert: OpgateJobsFailing
        expr: sum by (queue) (rate(opgate_queue_failures_total[5m])) > 0
        for: 15m
        labels: { severity: warning }
        annotations: { summary: 'The job {{ $labels.queue }} keeps failing.' }

      - alert: OpgateTracesLost
        expr: |
          sum by (job) (
            rate(opgate_telemetry_export_failures_total[5m])
            or rate(otel_sdk_processor_span_processed_total{error_type="queue_full"}[5m])
          ) > 0
        for: 15m
        labels: { severity: warning }
        annotations: { summary: 'The collector does not take what {{ $labels.job }} sends.' }
