import { promisify } from 'node:util';
import { Cluster, Redis, type RedisOptions } from 'ioredis';
import { SetupError } from '@opgate/contracts';
import type { Config } from '@opgate/platform';
import { named, namingNodes, namingSentinels } from './server-names';
import { parseRedisUrl } from './url';

export type Client = Redis | Cluster;

/** As ioredis reports it: with the command that failed, or with what a cluster's last node said. */
export type ClientError = Error & { command?: { name: string }; lastNodeError?: Error | null };

/** Never gives up, and notices within half a second that Redis is back. */
const retryDelay = (attempt: number): number => Math.min(attempt * 50, 500);

const SHARED_OPTIONS = {
  connectTimeout: 2000,
  disconnectTimeout: 200,
  // After a managed failover, the same name leads to the new primary.
  reconnectOnError: ({ message }: Error) => message.includes('READONLY'),
};

/** A client for one server, a Sentinel group or a Cluster, as the configuration says. */
export function createClient(url: string, settings: Config['redis'], own: RedisOptions): Client {
  const { address, secure, ...login } = parseRedisUrl(url);
  if (settings.tls && !secure) {
    throw new SetupError('redis.tls is set, so OPGATE_REDIS_URL must start with rediss://.');
  }
  const tls = secure ? { ...settings.tls } : undefined;
  const nodes = [
    address,
    ...settings.otherNodes.map((node) => parseRedisUrl(`redis://${node}`).address),
  ];
  const options = { ...SHARED_OPTIONS, ...login, tls, ...own };

  if (settings.cluster) {
    if (login.db !== 0) {
      throw new SetupError('With redis.cluster, OPGATE_REDIS_URL can name no database but 0.');
    }
    const { enableOfflineQueue = true, ...redisOptions } = options;
    return new Cluster(
      nodes.map((node) => named(node, tls)),
      {
        natMap: tls && namingNodes(tls),
        redisOptions,
        enableOfflineQueue,
        clusterRetryStrategy: retryDelay,
        // Certificates name hosts, so the names must not be swapped for addresses.
        dnsLookup: (host, done) => done(null, host),
      },
    );
  }
  const target = settings.sentinel
    ? {
        sentinels: nodes,
        name: settings.sentinel.name,
        sentinelPassword: settings.sentinel.password,
        sentinelRetryStrategy: retryDelay,
        sentinelCommandTimeout: 1000,
        failoverDetector: true,
        ...(tls && namingSentinels(tls)),
      }
    : named(address, tls);
  const client = new Redis({ ...options, ...target, retryStrategy: retryDelay });
  // ioredis would carry on in database 0, among another deployment's records.
  return client.on('error', (error) => isDatabaseRefused(error) && client.disconnect(true));
}

export function isDatabaseRefused({ command }: ClientError): boolean {
  return command?.name === 'select';
}

export function reasonOf(error: ClientError): string {
  return (error.lastNodeError ?? error).message;
}

/** The connections that take writes. A cluster's list leaves out a node whose connection ended. */
export function primariesOf(client: Client): Redis[] {
  return client instanceof Cluster ? client.nodes('master') : [client];
}

/** As `primariesOf`, with no node left out. */
export async function everyPrimaryOf(client: Client): Promise<Redis[]> {
  if (client instanceof Cluster) await promisify(client.refreshSlotsCache.bind(client))();
  return primariesOf(client);
}
