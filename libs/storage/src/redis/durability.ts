import { ReplyError, type Redis } from 'ioredis';
import { SetupError } from '@opgate/contracts';
import type { BackendContext } from '../backend';
import { everyPrimaryOf, primariesOf, type Client } from './client';

/** `CONFIG SET` can change a server under a live connection. */
const RECHECK_MS = 5000;
const OR_ACCEPT = 'or accept the risk with `redis.acceptDataLoss: true` in the configuration.';

/** What each setting must be, for an acknowledged write to outlive a crash and a full memory. */
const DURABLE = {
  appendonly: 'yes',
  appendfsync: 'always',
  'no-appendfsync-on-rewrite': 'no',
  'maxmemory-policy': 'noeviction',
};
type Setting = keyof typeof DURABLE;
const SETTINGS = Object.keys(DURABLE) as Setting[];

/** Knows whether every primary, as now connected, keeps what it acknowledges. */
export class Durability {
  /** Sockets, not servers: after a restart or a failover the settings may be different. */
  private checked = new Set<unknown>();
  private checkedAt = 0;
  private checking: Promise<void> | undefined;
  private loggedFault: string | undefined;

  constructor(
    private readonly client: Client,
    private readonly context: BackendContext,
  ) {}

  isConfirmed(): boolean {
    const primaries = primariesOf(this.client);
    return (
      performance.now() - this.checkedAt < RECHECK_MS &&
      primaries.length === this.checked.size &&
      primaries.every(({ stream }) => this.checked.has(stream))
    );
  }

  /** Rejects with a `SetupError` that names the fix, or with whatever kept Redis from answering. */
  confirm(): Promise<void> {
    return (this.checking ??= this.check().finally(() => (this.checking = undefined)));
  }

  /** As `confirm`, for a running service, whose operator hears of the fault only from its log. */
  async confirmOrLog(): Promise<void> {
    try {
      await this.confirm();
      this.loggedFault = undefined;
    } catch (error) {
      if (error instanceof SetupError && error.message !== this.loggedFault) {
        this.context.log.error((this.loggedFault = error.message));
      }
      throw error;
    }
  }

  private async check(): Promise<void> {
    const primaries = await everyPrimaryOf(this.client);
    const servers = await Promise.all(primaries.map(readSettings));
    const wrong = SETTINGS.filter((name) =>
      servers.some((server) => (server[name] ?? DURABLE[name]) !== DURABLE[name]),
    );
    if (wrong.length > 0) {
      throw new SetupError(
        `Redis can lose a claim, so a write could happen twice. Set ${quote(wrong)} on every Redis server, ${OR_ACCEPT}`,
      );
    }
    const hidden = SETTINGS.filter((name) => servers.some((server) => !server[name]));
    if (hidden.length > 0 && !this.context.config.redis.hiddenSettingsAreDurable) {
      throw new SetupError(
        `Redis hides whether it can lose a claim. Allow CONFIG GET, or make sure that it has ${quote(hidden)} and set \`redis.hiddenSettingsAreDurable: true\`, ${OR_ACCEPT}`,
      );
    }
    this.checked = new Set(primaries.map(({ stream }) => stream));
    this.checkedAt = performance.now();
  }
}

function quote(settings: Setting[]): string {
  return settings.map((name) => `\`${name} ${DURABLE[name]}\``).join(', ');
}

/** Managed services often hide `CONFIG`; `INFO` still shows two of the settings. */
async function readSettings(server: Redis): Promise<Partial<Record<Setting, string>>> {
  const [info = '', ...values] = await Promise.all([
    server.info().catch(ifForbidden),
    ...SETTINGS.map((name) => server.config('GET', name).then(([, value]) => value, ifForbidden)),
  ]);
  const field = (name: string): string | undefined => info.match(`\\b${name}:(\\S+)`)?.[1];
  const appendOnly = field('aof_enabled');
  const shown = SETTINGS.map((name, index) => [name, values[index]] as const);
  return {
    appendonly: appendOnly && (appendOnly === '1' ? 'yes' : 'no'),
    'maxmemory-policy': field('maxmemory_policy'),
    ...Object.fromEntries(shown.filter(([, value]) => value)),
  };
}

/** Only a refusal of the command means "hidden". A busy or loading server has not answered. */
function ifForbidden(error: Error): undefined {
  const { message } = error;
  if (error instanceof ReplyError && /^(ERR|NOPERM)\b/.test(message)) return undefined;
  throw error;
}
