import { setTimeout as sleep } from 'node:timers/promises';
import type { FastifyInstance } from 'fastify';
import {
  scopesOf,
  unknownScopes,
  type ApiSource,
  type CompiledApi,
  type Executor,
} from '@opgate/contracts';
import { buildExecutorApp, checkCredentials, LocalExecutor, sweepLedger } from '@opgate/executor';
import type { ServiceContext } from '@opgate/platform';
import { followPublishedApi } from '@opgate/storage';
import { Tenancy } from '@opgate/tenancy';
import { fail } from '../fail';
import type { Runtime } from './runtime';

export async function startExecutor(
  runtime: Runtime,
  source: ApiSource,
  tenancy: Tenancy,
): Promise<Executor> {
  const context = runtime.contextOf('executor');
  const { storage, jobs } = runtime.backend;
  const checkTenants = (api: CompiledApi): void => checkTenantsAgainst(api, context);
  if (source.current) checkTenants(source.current);
  else firstApiOf(source).then(checkTenants).catch(fail);
  await runtime.backend.checkDurability();
  sweepLedger(context, storage, jobs);
  return runtime.shutdown.add(new LocalExecutor(context, { source, tenancy, storage }));
}

export async function buildService(runtime: Runtime): Promise<FastifyInstance> {
  const context = runtime.contextOf('executor');
  const source = runtime.shutdown.add(followPublishedApi(runtime.backend.storage, context.log));
  // With Redis down it starts all the same, and is ready once it has the API.
  await source.sync().catch(() => undefined);
  const tenancy = runtime.shutdown.add(new Tenancy(context, runtime.backend.storage));
  const executor = await startExecutor(runtime, source, tenancy);
  return buildExecutorApp(context, executor, source);
}

async function firstApiOf(source: ApiSource): Promise<CompiledApi> {
  while (!source.current) await sleep(100);
  return source.current;
}

/** A mistyped scope only grants less, and the document may gain it later, so it stops nothing. */
function checkTenantsAgainst(api: CompiledApi, { config, log }: ServiceContext): void {
  checkCredentials(api, config);
  const granted = config.tenants.flatMap(({ connections }) =>
    connections.flatMap(({ scopes }) => scopes),
  );
  const scopes = unknownScopes(granted, scopesOf(api));
  if (scopes.length > 0)
    log.warn({ scopes }, 'no operation has these scopes; `opgate check` lists the right ones');
}
