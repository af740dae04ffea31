import { diag, DiagLogLevel, type Meter } from '@opentelemetry/api';
import { setGlobalErrorHandler } from '@opentelemetry/core';
import type { Logger } from '../log';

const WARN_EVERY_MS = 60_000;

/**
 * The SDK is silent unless it is given a logger, even about a setting that it ignores or spans that
 * the collector rejects. Each kind of warning is logged once a minute at most.
 */
export function logSdkWarnings(log: Logger): void {
  const quietUntil = new Map<string, number>();
  const warn = (message: string, detail?: unknown): void => {
    const kind = message.replace(/\d+/g, '');
    if (Date.now() < (quietUntil.get(kind) ?? 0)) return;
    quietUntil.set(kind, Date.now() + WARN_EVERY_MS);
    const more = detail instanceof Error ? { err: detail } : { detail };
    log.warn(more, `telemetry: ${message}`);
  };
  diag.setLogger({ error: warn, warn, info: warn, debug: warn, verbose: warn }, DiagLogLevel.WARN);
}

export function countExportFailures(meter: Meter): void {
  const failures = meter.createCounter('opgate.telemetry.export_failures', {
    description: 'Batches of spans or metrics that the collector did not take.',
  });
  failures.add(0);
  setGlobalErrorHandler((error) => {
    failures.add(1);
    diag.warn('an export failed; calls are not affected', error);
  });
}
