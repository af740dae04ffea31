import { Readable } from 'node:stream';
import type { FastifyError, FastifyInstance } from 'fastify';
import { z } from 'zod';
import { adminToken, describeApi, isAdminToken, type ServiceContext } from '@opgate/platform';
import { StorageUnavailable } from '@opgate/storage';
import type { AuditLog, AuditRow } from '@opgate/tenancy';
import { FailedSignIns } from '../auth/sign-in/failed-sign-ins';
import { AdminError } from './admin-error';
import type { Administration } from './administration';
import { addEndpoint } from './endpoint';
import * as shapes from './shapes';

export interface AdminApiOptions {
  context: ServiceContext;
  administration: Administration;
  audit: AuditLog;
}

/** Tenants, connections and the audit log, for holders of the admin token. */
export async function adminApi(app: FastifyInstance, options: AdminApiOptions): Promise<void> {
  const { secrets } = options.context;
  // A token that is too short stops the start, not the first request.
  adminToken(secrets);
  const failures = new FailedSignIns(options, 'admin_api.sign_in');
  await describeApi(app, 'Opgate administration');
  await app.register((guarded, _options, done) => {
    guarded.addHook('onRequest', async (request, reply) => {
      const token = request.headers.authorization?.replace(/^Bearer +/i, '');
      if (isAdminToken(secrets, token ?? '')) return;
      if (token) await failures.record(request, 'The token is wrong.');
      return reply
        .code(401)
        .header('www-authenticate', 'Bearer')
        .send({ message: 'This needs the admin token.' });
    });
    guarded.setErrorHandler((error: FastifyError, _request, reply) => {
      if (!(error instanceof AdminError || error instanceof StorageUnavailable)) throw error;
      return reply.code(error.statusCode ?? 503).send({ message: error.message });
    });
    addTenantEndpoints(guarded, options.administration);
    addConnectionEndpoints(guarded, options.administration);
    addAuditEndpoints(guarded, options.audit);
    done();
  });
}

function addTenantEndpoints(app: FastifyInstance, admin: Administration): void {
  addEndpoint(app, {
    route: 'GET /tenants',
    operationId: 'listTenants',
    summary: 'List tenants',
    input: shapes.tenantPage,
    output: z.object({ tenants: z.array(shapes.tenantView), next: z.string().optional() }),
    handle: ({ input }) => admin.listTenants(input.limit, input.after),
  });
  addEndpoint(app, {
    route: 'POST /tenants',
    operationId: 'createTenant',
    summary: 'Create a tenant',
    input: shapes.newTenant,
    status: 201,
    output: shapes.tenantView,
    handle: ({ input }) => admin.createTenant(input),
  });
  addEndpoint(app, {
    route: 'GET /tenants/:id',
    operationId: 'getTenant',
    summary: 'Get a tenant',
    output: shapes.tenantView,
    handle: ({ id }) => admin.showTenant(id),
  });
  addEndpoint(app, {
    route: 'PATCH /tenants/:id',
    operationId: 'updateTenant',
    summary: "Replace a tenant's name, credential, bindings or limits",
    input: shapes.tenantChange,
    output: shapes.tenantView,
    handle: ({ id, input }) => admin.updateTenant(id, input),
  });
  addEndpoint(app, {
    route: 'DELETE /tenants/:id',
    operationId: 'deleteTenant',
    summary: 'Delete a tenant with its connections and data',
    status: 204,
    handle: ({ id }) => admin.deleteTenant(id),
  });
  addEndpoint(app, {
    route: 'POST /reseal',
    operationId: 'reseal',
    summary: 'Encrypt every tenant, connection and OAuth record under the current secret',
    output: z.object({ resealed: z.int() }),
    handle: () => admin.reseal(),
  });
}

function addConnectionEndpoints(app: FastifyInstance, admin: Administration): void {
  addEndpoint(app, {
    route: 'GET /tenants/:id/connections',
    operationId: 'listConnections',
    summary: "List a tenant's connections",
    output: z.object({ connections: z.array(shapes.connectionView) }),
    handle: async ({ id }) => ({ connections: await admin.listConnections(id) }),
  });
  addEndpoint(app, {
    route: 'POST /tenants/:id/connections',
    operationId: 'createConnection',
    summary: 'Create a connection; its token is shown this once',
    input: shapes.newConnection,
    status: 201,
    output: shapes.connectionView.extend({ token: z.string() }),
    handle: ({ id, input }) => admin.createConnection(id, input),
  });
  addEndpoint(app, {
    route: 'DELETE /connections/:id',
    operationId: 'revokeConnection',
    summary: 'Revoke a connection',
    status: 204,
    handle: ({ id }) => admin.revokeConnection(id),
  });
}

function addAuditEndpoints(app: FastifyInstance, audit: AuditLog): void {
  addEndpoint(app, {
    route: 'GET /audit',
    operationId: 'listAuditRows',
    summary: 'List audit rows, newest first; pass `next` as `before` for more',
    input: shapes.auditPage,
    output: z.object({ rows: z.array(z.looseObject({})), next: z.string().optional() }),
    handle: ({ input: { limit, ...filter } }) => audit.page(filter, limit),
  });
  addEndpoint(app, {
    route: 'GET /audit/export',
    operationId: 'exportAuditRows',
    summary: 'Export audit rows as JSON Lines, newest first',
    input: shapes.auditFilter,
    output: z.string(),
    handle({ input }, reply) {
      reply.type('application/x-ndjson');
      return Readable.from(linesOf(audit.rows(input)));
    },
  });
}

async function* linesOf(rows: AsyncIterable<AuditRow>): AsyncGenerator<string> {
  for await (const row of rows) yield `${JSON.stringify(row)}\n`;
}
