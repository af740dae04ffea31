import { diag, type Meter } from '@opentelemetry/api';
import { getNumberFromEnv } from '@opentelemetry/core';
import {
  MeterProvider,
  PeriodicExportingMetricReader,
  type MetricReader,
} from '@opentelemetry/sdk-metrics';
import type { OtlpProtocol } from './otlp-settings';
import { observeProcess } from './process-metrics';
import { PrometheusEndpoint, type MetricsAddress } from './prometheus';
import { resourceNamed } from './resource';

interface Metrics {
  meter: Meter;
  close(): Promise<void>;
}

export async function startMetrics(
  name: string,
  protocol: OtlpProtocol | undefined,
  address: MetricsAddress | undefined,
): Promise<Metrics> {
  const readers = protocol ? [await otlpReader(protocol)] : [];
  if (address) {
    const endpoint = new PrometheusEndpoint();
    await endpoint.listen(address);
    readers.push(endpoint);
  }
  const provider = new MeterProvider({ resource: resourceNamed(name), readers });
  const meter = provider.getMeter('opgate');
  observeProcess(meter);
  return { meter, close: () => provider.shutdown() };
}

async function otlpReader(protocol: OtlpProtocol): Promise<MetricReader> {
  const { OTLPMetricExporter } = await (protocol === 'http/json'
    ? import('@opentelemetry/exporter-metrics-otlp-http')
    : import('@opentelemetry/exporter-metrics-otlp-proto'));
  const interval = millisecondsIn('OTEL_METRIC_EXPORT_INTERVAL') ?? 60_000;
  const timeout = millisecondsIn('OTEL_METRIC_EXPORT_TIMEOUT') ?? 30_000;
  return new PeriodicExportingMetricReader({
    exporter: new OTLPMetricExporter(),
    exportIntervalMillis: interval,
    exportTimeoutMillis: Math.min(timeout, interval),
  });
}

function millisecondsIn(variable: string): number | undefined {
  const value = getNumberFromEnv(variable);
  if (value === undefined || value > 0) return value;
  diag.warn(`${variable}: ignoring ${value}; use a number above 0`);
  return undefined;
}
