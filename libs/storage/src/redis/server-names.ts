import { isIP } from 'node:net';
import type { ConnectionOptions } from 'node:tls';
import { SentinelConnector, type Redis, type RedisOptions } from 'ioredis';

// Node sends no server name unless it is given one, and many hosted services route by it. ioredis
// gives all nodes the same TLS options, so each kind of connection needs a way to add its own name.

interface Address {
  host: string;
  port: number;
}

type Tls = ConnectionOptions | undefined;

const nameOf = (host: string): string | undefined => (isIP(host) ? undefined : host);

/** Options that reach one node by its name. */
export function named(address: Address, tls: Tls): Address & { tls: Tls } {
  return { ...address, tls: tls && { ...tls, servername: nameOf(address.host) } };
}

/** A Cluster's `natMap`, whose answers become the options of the nodes that it discovers. */
export function namingNodes(tls: Tls): (key: string) => Address {
  return (key) => named(addressIn(key), tls);
}

/** ioredis declares this method private. */
const Connector = SentinelConnector as unknown as new (options: unknown) => {
  connectToSentinel(sentinel: Address, options?: RedisOptions): Redis;
};

/** Options that name each sentinel, and the primary that they point to. */
export function namingSentinels(tls: Tls): RedisOptions {
  class NamingConnector extends Connector {
    override connectToSentinel(sentinel: Address, options?: RedisOptions): Redis {
      return super.connectToSentinel(sentinel, { ...options, tls: named(sentinel, tls).tls });
    }
  }
  return {
    enableTLSForSentinelMode: true,
    Connector: NamingConnector as unknown as RedisOptions['Connector'],
    // For the primary, the answer goes to `tls.connect` as it is.
    natMap(key) {
      const address = addressIn(key);
      return { ...address, servername: nameOf(address.host) };
    },
  };
}

function addressIn(key: string): Address {
  const colon = key.lastIndexOf(':');
  return { host: key.slice(0, colon), port: Number(key.slice(colon + 1)) };
}
