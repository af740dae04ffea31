import { createCatalogue, watchDocument } from '@opgate/catalogue';
import { buildGateway, type Gateway } from '@opgate/gateway';
import type { Config } from '@opgate/platform';
import { Tenancy } from '@opgate/tenancy';
import type { ServerOptions } from '../options';
import { whileLoading } from '../progress';
import { startRuntime, type Runtime } from './runtime';
import { startExecutor } from './executor-service';
import { listen } from './listen';
import { unknownWritesIn } from './unknown-writes';

export interface OneProcess {
  /** The origin that it listens on. */
  url: string;
  gateway: Gateway;
  tenancy: Tenancy;
  runtime: Runtime;
}

/** The three services in one process, calling each other directly. */
export async function startOneProcess(config: Config, options: ServerOptions): Promise<OneProcess> {
  const runtime = await startRuntime(config, options);
  const { backend, shutdown, recorder } = runtime;
  const tenancy = shutdown.add(new Tenancy(runtime.contextOf('gateway'), backend.storage));

  const catalogueContext = runtime.contextOf('catalogue');
  const source = shutdown.add(
    await whileLoading(config.api.document, () => watchDocument(catalogueContext, backend.jobs)),
  );
  const catalogue = createCatalogue(catalogueContext, source);
  const executor = await startExecutor(runtime, source, tenancy);
  const unknownWrites = unknownWritesIn(backend.storage);
  const parts = {
    catalogue,
    executor,
    tenancy,
    backend,
    recorder,
    unknownWrites,
    isReady: () => true,
  };
  const gateway = await buildGateway(runtime.contextOf('gateway'), parts);
  const url = await listen(shutdown.add(gateway.app), options);
  catalogue.warmUp();
  return { url, gateway, tenancy, runtime };
}
