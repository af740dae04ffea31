import { setTimeout as sleep } from 'node:timers/promises';
import { createNoopMeter, type Meter } from '@opentelemetry/api';
import type { Logger } from '../log';
import type { ServiceName } from '../service-context';
import { CallMetrics } from './call-metrics';
import { otlpProtocol } from './otlp-settings';
import type { MetricsAddress } from './prometheus';
import { countExportFailures, logSdkWarnings } from './sdk-reports';
import { ServiceTracer, type SpanObserver, type Tracer } from './tracer';

export { clockOffset, RecordedSpan } from './span';
export type { SpanObserver };

/** How long a stopping process waits for the collector. */
const LAST_EXPORT_MS = 1000;

interface Telemetry {
  /** One process that runs all three services still traces each under its own name. */
  of(service: ServiceName): { tracer: Tracer; meter: Meter };
  observe(observer: SpanObserver): void;
  /** Flushes what has not been exported. */
  close(): Promise<void>;
}

interface TelemetryOptions {
  /** The one service that this process runs; absent if it runs all three. */
  service?: ServiceName;
  /** Where to serve metrics for Prometheus. */
  prometheus?: MetricsAddress;
  log: Logger;
}

/** Records nothing, and still passes a caller's trace on to the API. */
export const silentTelemetry: Pick<Telemetry, 'of'> = {
  of: (service) => ({ tracer: new ServiceTracer(service, []), meter: createNoopMeter() }),
};

/** Follows the standard `OTEL_*` variables, and loads only the parts of the SDK that they ask for. */
export async function startTelemetry(options: TelemetryOptions): Promise<Telemetry> {
  const { service, prometheus, log } = options;
  logSdkWarnings(log);
  const [tracesBy, metricsBy] = [otlpProtocol('TRACES'), otlpProtocol('METRICS')];
  const name = service ? `opgate-${service}` : 'opgate';
  const metrics =
    (metricsBy ?? prometheus) &&
    (await (await import('./metrics')).startMetrics(name, metricsBy, prometheus));
  const meter = metrics?.meter ?? createNoopMeter();
  const traces =
    tracesBy && (await (await import('./otlp-traces')).OtlpTraces.start(tracesBy, meter));
  countExportFailures(meter);

  const services = service ? [service] : (['gateway', 'catalogue', 'executor'] as const);
  const observers: SpanObserver[] = traces ? [traces] : [];
  if (metrics) observers.push(new CallMetrics(meter, services));
  return {
    of: (name) => ({ tracer: new ServiceTracer(name, observers, traces), meter }),
    observe: (observer) => void observers.push(observer),
    async close() {
      const exported = Promise.allSettled([traces?.close(), metrics?.close()]);
      await Promise.race([exported, sleep(LAST_EXPORT_MS, undefined, { ref: false })]);
    },
  };
}
