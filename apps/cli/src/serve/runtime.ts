import { SetupError } from '@opgate/contracts';
import {
  createLogger,
  longestCallMs,
  Secrets,
  Shutdown,
  startTelemetry,
  type Config,
  type ServiceContext,
  type ServiceName,
} from '@opgate/platform';
import {
  activityLogs,
  ActivityRecorder,
  observeStorage,
  openBackend,
  type Backend,
} from '@opgate/storage';
import { keptSecret } from '../data-dir';
import { splitList, type ServerOptions } from '../options';
import { stopWithNpm } from './stop-with-npm';

/** What one process shares among the services that it runs. */
export interface Runtime {
  backend: Backend;
  shutdown: Shutdown;
  /** Absent if the console is switched off. */
  recorder?: ActivityRecorder;
  contextOf(service: ServiceName): ServiceContext;
}

export function requiredVariable(name: string, purpose: string): string {
  const value = process.env[name];
  if (!value) throw new SetupError(`Set ${name} to ${purpose}.`);
  return value;
}

/** Without `service`, the process runs all three. */
export async function startRuntime(
  config: Config,
  { dataDir, host, metricsPort }: ServerOptions,
  service?: ServiceName,
): Promise<Runtime> {
  const { OPGATE_SECRET, OPGATE_PREVIOUS_SECRETS = '', OPGATE_REDIS_URL: redisUrl } = process.env;
  const secret = OPGATE_SECRET || (await keptSecret(dataDir, 'secret'));
  const secrets = new Secrets(secret, splitList(OPGATE_PREVIOUS_SECRETS));
  const log = createLogger();
  const shutdown = new Shutdown(log, longestCallMs(config));
  stopWithNpm(shutdown);
  const prometheus = metricsPort === undefined ? undefined : { host, port: metricsPort };
  const telemetry = shutdown.add(await startTelemetry({ service, prometheus, log }));
  const contextOf = (name: ServiceName): ServiceContext => ({
    config,
    secrets,
    log: log.child({ service: name }),
    ...telemetry.of(name),
  });
  const context = contextOf(service ?? 'executor');
  const backend = shutdown.add(await openBackend(context, redisUrl ? { redisUrl } : { dataDir }));
  observeStorage(context.meter, backend.storage);
  if (!config.console.enabled) return { backend, shutdown, contextOf };

  const recorder = shutdown.add(new ActivityRecorder(activityLogs(context, backend.storage), log));
  telemetry.observe(recorder);
  return { backend, shutdown, recorder, contextOf };
}
