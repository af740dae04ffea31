# Run with `promtool test rules`. Each alert is quiet at the first time and fires at the second.
rule_files: [alerts.yaml]

tests:
  - name: a service whose last replica vanishes, but not one that keeps a replica
    interval: 1m
    input_series:
      - series: up{job="opgate-gateway", instance="a"}
        values: 1x20
      - series: up{job="opgate-catalogue", instance="a"}
        values: 1x20
      - series: up{job="opgate-catalogue", instance="b"}
        values: 0x20
      - series: up{job="opgate-executor", instance="a"}
        values: 1x9 stale
    alert_rule_test:
      - { alertname: OpgateServiceDown, eval_time: 9m }
      - alertname: OpgateServiceDown
        eval_time: 13m
        exp_alerts:
          - exp_labels: { severity: critical, job: opgate-executor }
            exp_annotations: { summary: No replica of opgate-executor is up. }

  - name: one replica that loses Redis
    interval: 1m
    input_series:
      - series: opgate_storage_up{job="opgate-executor", instance="a"}
        values: 1x20
      - series: opgate_storage_up{job="opgate-executor", instance="b"}
        values: 1x9 0x10
    alert_rule_test:
      - { alertname: OpgateStorageDown, eval_time: 9m }
      - alertname: OpgateStorageDown
        eval_time: 12m
        exp_alerts:
          - exp_labels: { severity: critical, job: opgate-executor }
            exp_annotations: { summary: opgate-executor cannot reach Redis. }

  - name: Opgate's own failures, but not the callers' mistakes
    interval: 1m
    input_series:
      - series: mcp_server_operation_duration_seconds_count
        values: 0+50x30
      - series: mcp_server_operation_duration_seconds_count{opgate_error_code="validation_failed"}
        values: 0+40x30
      - series: mcp_server_operation_duration_seconds_count{opgate_error_code="unavailable"}
        values: 0x14 0+10x15
    alert_rule_test:
      - { alertname: OpgateCallsFailing, eval_time: 14m }
      - alertname: OpgateCallsFailing
        eval_time: 30m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { summary: 10% of calls fail in Opgate. }

  - name: the API's failures, but not its refusals
    interval: 1m
    input_series:
      - series: opgate_upstream_duration_seconds_count{outcome="2xx"}
        values: 0+40x30
      - series: opgate_upstream_duration_seconds_count{outcome="4xx"}
        values: 0+40x30
      - series: opgate_upstream_duration_seconds_count{outcome="timeout"}
        values: 0x14 0+20x15
    alert_rule_test:
      - { alertname: OpgateApiFailing, eval_time: 14m }
      - alertname: OpgateApiFailing
        eval_time: 30m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { summary: 20% of requests to the API fail. }

  - name: calls that turn slow
    interval: 1m
    input_series:
      - series: mcp_server_operation_duration_seconds_bucket{le="5"}
        values: 0+100x14 1480+80x15
      - series: mcp_server_operation_duration_seconds_bucket{le="10"}
        values: 0+100x30
      - series: mcp_server_operation_duration_seconds_bucket{le="+Inf"}
        values: 0+100x30
    alert_rule_test:
      - { alertname: OpgateCallsSlow, eval_time: 14m }
      - alertname: OpgateCallsSlow
        eval_time: 30m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { summary: One call in twenty takes over 5 seconds. }

  - name: unknown writes, counted once however many replicas report them
    interval: 1m
    input_series:
      - series: opgate_ledger_unknown{instance="a"}
        values: 0x9 3x10
      - series: opgate_ledger_unknown{instance="b"}
        values: 0x9 3x10
    alert_rule_test:
      - { alertname: OpgateUnknownWrites, eval_time: 9m }
      - alertname: OpgateUnknownWrites
        eval_time: 16m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { summary: 3 writes have an unknown outcome. }

  - name: lasting overload, but not one burst
    interval: 1m
    input_series:
      - series: opgate_service_shed_total{job="opgate-executor"}
        values: 0 50x13 60+10x15
    alert_rule_test:
      - { alertname: OpgateShedding, eval_time: 6m }
      - alertname: OpgateShedding
        eval_time: 30m
        exp_alerts:
          - exp_labels: { severity: warning, job: opgate-executor }
            exp_annotations: { summary: opgate-executor is turning calls away. }

  - name: an event loop that goes from half to 95% busy
    interval: 1m
    input_series:
      - series: nodejs_eventloop_time_seconds_total{job="opgate-gateway", nodejs_eventloop_state="active"}
        values: 0+30x14 477+57x20
    alert_rule_test:
      - { alertname: OpgateBusy, eval_time: 14m }
      - alertname: OpgateBusy
        eval_time: 35m
        exp_alerts:
          - exp_labels: { severity: warning, job: opgate-gateway }
            exp_annotations: { summary: opgate-gateway has little time to spare. }

  - name: an index that is no longer checked
    interval: 1m
    input_series:
      - series: opgate_index_age_seconds
        values: 0+60x30
    alert_rule_test:
      - { alertname: OpgateIndexStale, eval_time: 15m }
      - alertname: OpgateIndexStale
        eval_time: 22m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              { summary: The index has not been checked against the document for 15 minutes. }

  - name: a job that waits, but not one that is scheduled
    interval: 1m
    input_series:
      - series: opgate_queue_depth{queue="ledger-sweep", state="delayed"}
        values: 1x30
      - series: opgate_queue_depth{queue="ledger-sweep", state="waiting"}
        values: 0x14 1x15
    alert_rule_test:
      - { alertname: OpgateJobsWaiting, eval_time: 14m }
      - alertname: OpgateJobsWaiting
        eval_time: 30m
        exp_alerts:
          - exp_labels: { severity: warning, queue: ledger-sweep }
            exp_annotations: { summary: Nothing takes the jobs of ledger-sweep. }

  - name: an audit webhook that stays away
    interval: 1m
    input_series:
      - series: opgate_queue_failures_total{queue="audit-export"}
        values: 0+30x30
      - series: opgate_queue_failures_total{queue="ledger-sweep"}
        values: 0 0 1x28
    alert_rule_test:
      - { alertname: OpgateJobsFailing, eval_time: 10m }
      - alertname: OpgateJobsFailing
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: warning, queue: audit-export }
            exp_annotations: { summary: The job audit-export keeps failing. }

  - name: a collector that stays away
    interval: 1m
    input_series:
      - series: opgate_telemetry_export_failures_total{job="opgate-gateway"}
        values: 0+12x30
    alert_rule_test:
      - { alertname: OpgateTracesLost, eval_time: 10m }
      - alertname: OpgateTracesLost
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: warning, job: opgate-gateway }
            exp_annotations: { summary: The collector does not take what opgate-gateway sends. }

  - name: a collector that is too slow
    interval: 1m
    input_series:
      - series: opgate_telemetry_export_failures_total{job="opgate-gateway"}
        values: 0x30
      - series: otel_sdk_processor_span_processed_total{job="opgate-gateway", error_type="queue_full"}
        values: 0+500x30
    alert_rule_test:
      - alertname: OpgateTracesLost
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: warning, job: opgate-gateway }
            exp_annotations: { summary: The collector does not take what opgate-gateway sends. }
