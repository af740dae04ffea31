image:
  # Build infra/Dockerfile and push it to your own registry.
  repository: opgate
  # Defaults to the chart's appVersion.
  tag: ''
  pullSecrets: []

# Names of Secrets that you create. The chart holds no secret, and makes none.
secrets:
  # Has OPGATE_SECRET and OPGATE_REDIS_URL, and may have OPGATE_PREVIOUS_SECRETS and
  # OPGATE_ADMIN_TOKEN. Only the gateway gets the last.
  core: opgate
  # Variables that `tenants`, `auth` and `audit` in `config` read. The catalogue does not get them.
  tenants: ''

# opgate.yaml. It goes into a ConfigMap, so write each secret as ${NAME}.
config:
  api:
    document: ./openapi.yaml
  auth:
    # The ingress. Add one for each proxy before it that appends to X-Forwarded-For.
    trustedProxies: 1

# Files beside opgate.yaml, 1 MB in all: --set-file 'files.openapi\.yaml=./openapi.yaml'.
# Give a larger document by its URL.
files: {}

# More variables for all three services, as in a pod: OTEL_EXPORTER_OTLP_ENDPOINT, for example.
env: []

# A replica runs on one thread, so it asks for one core. See docs/sizing.md.
services:
  gateway:
    autoscaling: { minReplicas: 2, maxReplicas: 20, cpuPercent: 60 }
    resources: &resources
      requests: { cpu: 1, memory: 512Mi }
      limits: { memory: 2Gi }
  catalogue:
    autoscaling: { minReplicas: 2, maxReplicas: 10, cpuPercent: 60 }
    resources: *resources
  executor:
    autoscaling: { minReplicas: 2, maxReplicas: 20, cpuPercent: 60 }
    resources: *resources

# Only the gateway may call the other two. These lists are NetworkPolicy peers.
networkPolicy:
  # Who may call the gateway. Empty means anyone.
  clients: []
  # Who may read metrics. Empty means nobody.
  scrapers:
    - namespaceSelector:
        matchLabels: { kubernetes.io/metadata.name: monitoring }

# For the Prometheus operator. It names the jobs as the alerts and dashboards expect.
podMonitor:
  enabled: false
  labels: {}
