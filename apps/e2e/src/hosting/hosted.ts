import {
  connectClient,
  runOpgate,
  startMockUpstream,
  startOpgate,
  startStack,
  temporaryFile,
  waitUntilReady,
} from '@opgate/testing';
import { answerLikeAShop, shopConfig, shopDocument } from '../contract/shop-api';

const ADMIN_TOKEN = 'an-admin-token-of-32-or-more-characters';

/** The shop as three services, with a second gateway. */
export async function startHosted(extraConfig = {}, extraEnv = {}) {
  const upstream = await startMockUpstream(answerLikeAShop);
  const config = {
    ...shopConfig(temporaryFile('shop.json', shopDocument), upstream.url),
    ...extraConfig,
  };
  const stack = await startStack(config, 'three services', {
    OPGATE_ADMIN_TOKEN: ADMIN_TOKEN,
    ...extraEnv,
  });
  const second = await startOpgate(['gateway', '--config', stack.configFile], stack.env);
  await waitUntilReady(second.url);
  const urls = [stack.url, second.url];

  const admin = async (method, path, body) => {
    const headers = { authorization: `Bearer ${ADMIN_TOKEN}`, 'content-type': 'application/json' };
    const response = await fetch(`${stack.url}/admin/v1${path}`, {
      method,
      headers,
      body: JSON.stringify(body),
    });
    return { status: response.status, ...(response.status !== 204 && (await response.json())) };
  };
  return {
    upstream,
    stack,
    urls,
    admin,
    cli: (...args) => runOpgate([...args, '--url', stack.url], { OPGATE_ADMIN_TOKEN: ADMIN_TOKEN }),
    addTenant: (id, rest = {}) =>
      admin('POST', '/tenants', {
        id,
        name: `Shop ${id}`,
        headers: { Authorization: `Bearer key-of-${id}` },
        ...rest,
      }),
    /** A new connection, with a client on each gateway. */
    async connect(tenant, grant = { scopes: ['*'] }) {
      const connection = await admin('POST', `/tenants/${tenant}/connections`, grant);
      return {
        ...connection,
        clients: await Promise.all(urls.map((url) => connectClient(url, connection.token))),
      };
    },
    stop: () => Promise.all([stack.stop(), second.stop('SIGKILL'), upstream.stop()]),
  };
}
