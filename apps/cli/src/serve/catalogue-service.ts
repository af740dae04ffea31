import type { FastifyInstance } from 'fastify';
import { buildCatalogueApp, createCatalogue, publishDocument } from '@opgate/catalogue';
import type { Runtime } from './runtime';

export async function buildService(runtime: Runtime): Promise<FastifyInstance> {
  const context = runtime.contextOf('catalogue');
  const { storage, jobs } = runtime.backend;
  const source = runtime.shutdown.add(await publishDocument(context, storage, jobs));
  const catalogue = createCatalogue(context, source);
  const app = await buildCatalogueApp(context, catalogue, source);
  return app.addHook('onListen', (done) => {
    catalogue.warmUp();
    done();
  });
}
