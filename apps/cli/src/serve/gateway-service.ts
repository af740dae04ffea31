import type { FastifyInstance } from 'fastify';
import { SetupError } from '@opgate/contracts';
import { buildGateway, RemoteCatalogue, RemoteExecutor } from '@opgate/gateway';
import { Tenancy } from '@opgate/tenancy';
import { splitList } from '../options';
import { requiredVariable, type Runtime } from './runtime';
import { unknownWritesIn } from './unknown-writes';

export async function buildService(runtime: Runtime): Promise<FastifyInstance> {
  const { backend, recorder } = runtime;
  const context = runtime.contextOf('gateway');
  const catalogue = runtime.shutdown.add(new RemoteCatalogue(context, addressesOf('catalogue')));
  const executor = runtime.shutdown.add(new RemoteExecutor(context, addressesOf('executor')));
  // Either service is enough to be of use, and each fails alone.
  const isReady = async (): Promise<boolean> => (await catalogue.isReady()) || executor.isReady();
  const tenancy = runtime.shutdown.add(new Tenancy(context, backend.storage));
  const unknownWrites = unknownWritesIn(backend.storage);
  const parts = { catalogue, executor, tenancy, backend, recorder, unknownWrites, isReady };
  return (await buildGateway(context, parts)).app;
}

function addressesOf(service: string): string[] {
  const name = `OPGATE_${service.toUpperCase()}_URL`;
  const urls = splitList(
    requiredVariable(name, `the ${service}'s URL, or several with commas between`),
  );
  if (urls.every((url) => /^https?:$/.test(URL.parse(url)?.protocol ?? ''))) return urls;
  throw new SetupError(
    `Each address in ${name} must be a URL that starts with http:// or https://.`,
  );
}
