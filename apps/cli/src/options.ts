import { InvalidArgumentError, type Command } from 'commander';
import { SetupError } from '@opgate/contracts';

export interface DataOptions {
  dataDir: string;
}

export interface ServerOptions extends DataOptions {
  port: number;
  host: string;
  metricsPort?: number;
}

/** A document named on the command line, or a configuration file. */
export interface SourceOptions {
  config?: string;
  baseUrl?: string;
  header?: [string, string][];
}

export interface ServeOptions extends ServerOptions, SourceOptions {
  scopes?: string[];
  readOnly?: boolean;
}

export interface CheckFlags extends SourceOptions {
  against?: string;
  queries?: string;
  json?: boolean;
}

export interface SearchFlags extends SourceOptions {
  explain?: boolean;
  limit: number;
  json?: boolean;
}

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

/** An unset shell variable must not stand for every address, or for the working folder. */
function notEmpty(text: string): string {
  if (text.trim() === '') throw new InvalidArgumentError('It must not be empty.');
  return text;
}

export function withDataOptions(command: Command): Command {
  return command.option(
    '--data-dir <folder>',
    'where the embedded store lives',
    notEmpty,
    '.opgate',
  );
}

export function withServerOptions(command: Command, defaultPort: number): Command {
  return withDataOptions(command)
    .option('--port <number>', 'the port; 0 picks a free one', wholeNumber(0, 65535), defaultPort)
    .option('--host <address>', 'the address to listen on', notEmpty, '127.0.0.1')
    .option('--metrics-port <number>', 'serve /metrics for Prometheus here', wholeNumber(1, 65535));
}

export function withDocumentOptions(command: Command): Command {
  return command
    .argument('[document]', 'an OpenAPI or Swagger document: a file or a URL')
    .option('--config <file>', 'a configuration file, in place of a document')
    .option('--base-url <url>', "replaces the document's server URL")
    .option('--header <header>', "'Name: value', sent to the API; may be repeated", addHeader);
}

export function withServeOptions(command: Command, defaultPort: number): Command {
  withDocumentOptions(command)
    .option('--scopes <list>', 'only these scopes, separated by commas', splitList)
    .option('--read-only', 'refuse every write');
  return withServerOptions(command, defaultPort);
}

export function addHeader(text: string, earlier: [string, string][] = []): [string, string][] {
  const [name = '', ...value] = text.split(':');
  // Commander's own error would print the argument, which is usually a credential.
  if (value.length === 0) throw new SetupError("--header must look like 'Name: value'.");
  return [...earlier, [name.trim(), value.join(':')]];
}

export function splitList(text: string): string[] {
  return text.split(/[\s,]+/).filter(Boolean);
}
