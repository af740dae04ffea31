import type { Context } from '@opentelemetry/api';
import { inSpan } from '@opgate/platform';
import type { BackendContext } from './backend';

/** Runs a repeating job once. After a failure, the next run is its retry. */
export async function runJob(
  { tracer, log, meter }: BackendContext,
  name: string,
  job: (trace: Context) => Promise<void>,
  parent: Context,
): Promise<void> {
  const failures = meter.createCounter('opgate.queue.failures', {
    description: 'Runs of background jobs that failed.',
  });
  failures.add(0, { queue: name });
  try {
    await inSpan(tracer, parent, `job ${name}`, {}, (_span, trace) => job(trace));
  } catch (error) {
    failures.add(1, { queue: name });
    log.warn({ job: name, err: error }, 'a background job failed');
  }
}
