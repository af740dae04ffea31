import { once } from 'node:events';
import { Redis } from 'ioredis';
import { SetupError } from '@opgate/contracts';
import type { BackendContext } from '../backend';
import { inTime, STORAGE_TIMEOUT_MS } from '../in-time';
import { StorageRefused } from '../storage';
import { createClient, isDatabaseRefused, reasonOf, type Client } from './client';
import { Durability } from './durability';
import { Replication } from './replication';
import { SCRIPTS, type Scripts } from './scripts';

const FIRST_CONNECTION_MS = 5000;
const BAD_LOGIN = /\b(WRONGPASS|NOAUTH)\b/;
/** Redis's answers when it is full, read-only, unable to persist or short of replicas. */
const WRITE_REFUSED = /\b(OOM|READONLY|MISCONF|NOREPLICAS)\b/;

export type Command<T> = (client: Client & Scripts) => Promise<T>;

/** The link to Redis. It fails fast and queues nothing, so a refused command never runs later. */
export class Connection {
  readonly client: Client & Scripts;
  private readonly replication: Replication | undefined;
  private durability: Durability | undefined;

  constructor(
    private readonly context: BackendContext,
    url: string,
  ) {
    const { redis } = context.config;
    this.client = createClient(url, redis, {
      enableOfflineQueue: false,
      autoResendUnfulfilledCommands: false,
      maxRetriesPerRequest: 0,
      // Drops a connection that has gone silent, so that commands stop piling up on it.
      socketTimeout: STORAGE_TIMEOUT_MS * 2,
    }) as Client & Scripts;
    for (const [name, lua] of Object.entries(SCRIPTS)) {
      this.client.defineCommand(name, { lua, numberOfKeys: 1 });
    }
    if (redis.waitForReplicas > 0) {
      this.replication = new Replication(this.client, redis.waitForReplicas);
    }
    this.logOutages();
  }

  /** Waits for the first attempt to connect. Only a fault that waiting cannot cure is thrown. */
  async open(): Promise<void> {
    const fault = await once(this.client, 'ready', {
      signal: AbortSignal.timeout(FIRST_CONNECTION_MS),
    }).then(() => this.topologyFault(), loginFault);
    if (!fault) return;
    this.close();
    throw new SetupError(fault);
  }

  async checkDurability(): Promise<void> {
    if (this.context.config.redis.acceptDataLoss) {
      this.context.log.warn('redis.acceptDataLoss is set: a write may happen twice after a crash');
      return;
    }
    this.durability ??= new Durability(this.client, this.context);
    if (this.client.status !== 'ready') return;
    await this.durability.confirm().catch((error: unknown) => {
      if (error instanceof SetupError) throw error;
    });
  }

  read<T>(command: Command<T>): Promise<T> {
    return inTime(this.send(command));
  }

  write<T>(command: Command<T>): Promise<T> {
    return inTime(this.sendDurably(command));
  }

  isReady(): Promise<boolean> {
    return inTime(this.sendDurably((client) => client.ping())).then(
      () => true,
      () => false,
    );
  }

  close(): void {
    this.client.disconnect();
  }

  private async sendDurably<T>(command: Command<T>): Promise<T> {
    const { durability } = this;
    if (durability?.isConfirmed() === false) {
      await this.read(() => durability.confirmOrLog()).catch(({ message }: Error) => {
        throw new StorageRefused(message);
      });
    }
    try {
      return await (this.replication?.confirmed(this.send(command)) ?? this.send(command));
    } catch (error) {
      const { message } = error as Error;
      throw WRITE_REFUSED.test(message) ? new StorageRefused(message) : error;
    }
  }

  private send<T>(command: Command<T>): Promise<T> {
    const { client } = this;
    if (client.status !== 'ready') {
      return Promise.reject(new StorageRefused('Redis is not connected.'));
    }
    // The commands of one turn of the event loop leave in one packet, and share one sync.
    if (client instanceof Redis && !client.stream.writableCorked) {
      const { stream } = client;
      stream.cork();
      setImmediate(() => stream.uncork());
    }
    return command(client);
  }

  private async topologyFault(): Promise<string | undefined> {
    if (this.client.isCluster) return undefined;
    const info = await this.read((client) => client.info('server')).catch(() => '');
    if (info.includes('_mode:cluster')) {
      return 'OPGATE_REDIS_URL names a cluster node. Set `redis.cluster: true` in the configuration.';
    }
    if (info.includes('_mode:sentinel')) {
      return 'OPGATE_REDIS_URL names a sentinel. Set `redis.sentinel.name` in the configuration.';
    }
    return undefined;
  }

  /** One line when an outage starts and one when it ends, not one for each attempt. */
  private logOutages(): void {
    const { log } = this.context;
    let down = false;
    this.client.on('error', (error: Error) => {
      if (!down) log.error({ reason: reasonOf(error) }, 'Redis is unreachable; retrying');
      down = true;
    });
    this.client.on('ready', () => {
      if (down) log.info('Redis is reachable again');
      down = false;
    });
  }
}

function loginFault(error: Error): string | undefined {
  if (BAD_LOGIN.test(reasonOf(error))) {
    return 'Redis refused the user name or password in OPGATE_REDIS_URL.';
  }
  if (isDatabaseRefused(error)) {
    return `Redis refused the database in OPGATE_REDIS_URL: ${error.message}`;
  }
  return undefined;
}
