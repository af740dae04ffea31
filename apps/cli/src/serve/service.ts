import { readConfig, type ServiceName } from '@opgate/platform';
import type { ServerOptions } from '../options';
import { requiredVariable, startRuntime } from './runtime';
import { listen } from './listen';

const SERVICES = {
  gateway: () => import('./gateway-service'),
  catalogue: () => import('./catalogue-service'),
  executor: () => import('./executor-service'),
};

/** Runs one of the three services by itself. */
export async function runService(
  name: ServiceName,
  options: ServerOptions & { config: string },
): Promise<void> {
  // The catalogue knows no tenant, sign-in or audit log, so it needs none of their secrets.
  const config = await readConfig(options.config, {
    without: name === 'catalogue' ? ['tenants', 'auth', 'audit'] : [],
  });
  requiredVariable(
    'OPGATE_REDIS_URL',
    'the Redis that the services share; `opgate serve` needs none',
  );
  requiredVariable('OPGATE_SECRET', 'the same 32 or more characters for all three services');
  const runtime = await startRuntime(config, options, name);
  const app = await (await SERVICES[name]()).buildService(runtime);
  console.log(`Opgate ${name} is listening on ${await listen(runtime.shutdown.add(app), options)}`);
}
