import { unescape } from 'node:querystring';
import { SetupError } from '@opgate/contracts';

const DEFAULT_PORT = 6379;
const URL_FORM = 'redis://[user:password@]host[:port][/database], or rediss:// for TLS';
/** Some hosts add `?family=` to reach IPv6, which is tried anyway. Any other option would be lost. */
const AFTER_THE_HOST = /^\/?\d*(\?family=\d)?$/;

export interface RedisUrl {
  address: { host: string; port: number };
  secure: boolean;
  username?: string;
  password?: string;
  db: number;
}

export function parseRedisUrl(text: string): RedisUrl {
  const url = URL.parse(text.trim());
  if (
    !url?.hostname ||
    !/^rediss?:$/.test(url.protocol) ||
    !AFTER_THE_HOST.test(url.pathname + url.search + url.hash)
  ) {
    // The text is not quoted, since it may hold a password.
    throw new SetupError(
      `OPGATE_REDIS_URL must look like ${URL_FORM}. It takes no options, and / ? # in a password are written %2F %3F %23.`,
    );
  }
  return {
    address: { host: url.hostname.replace(/^\[|\]$/g, ''), port: Number(url.port || DEFAULT_PORT) },
    secure: url.protocol === 'rediss:',
    username: unescape(url.username) || undefined,
    password: unescape(url.password) || undefined,
    db: Number(url.pathname.slice(1)),
  };
}
