import { Command } from 'commander';
import { MAX_SEARCH_LIMIT, VERSION } from '@opgate/contracts';
import { addInitCommand } from './init';
import { addAdminCommands } from './admin';
import { addLedgerCommands } from './ledger';
import {
  wholeNumber,
  withDocumentOptions,
  withServeOptions,
  withServerOptions,
  type CheckFlags,
  type SearchFlags,
  type ServeOptions,
  type ServerOptions,
} from './options';

const GATEWAY_PORT = 8080;
const SERVICES = [
  { name: 'gateway', port: GATEWAY_PORT, does: 'the MCP endpoint' },
  { name: 'catalogue', port: 8081, does: 'the search service' },
  { name: 'executor', port: 8082, does: 'the service that calls the API' },
] as const;

/** Each command's code loads only when it runs, so that every command starts quickly. */
export function createProgram(): Command {
  const program = new Command('opgate')
    .description('Puts any OpenAPI-described API behind five MCP tools.')
    .version(VERSION);

  withServerOptions(program.command('demo'), GATEWAY_PORT)
    .description('run the demo store behind Opgate')
    .option('--traffic', 'send sample calls for a while, to fill the console')
    .option('--approve <operations...>', 'ids or globs that need a person to approve each call')
    .action(async (options: ServerOptions) => (await import('./serve/demo')).demo(options));

  addInitCommand(program);

  withServeOptions(program.command('serve'), GATEWAY_PORT)
    .description('serve an API in one process')
    .action(async (document: string | undefined, options: ServeOptions) =>
      (await import('./serve/serve')).serve(document, options),
    );

  withServeOptions(program.command('stdio'), 0)
    .description('as serve, on standard input and output, for desktop clients')
    .action(async (document: string | undefined, options: ServeOptions) =>
      (await import('./serve/stdio')).stdio(document, options),
    );

  for (const { name, port, does } of SERVICES) {
    withServerOptions(program.command(name), port)
      .description(`run ${does} alone, on Redis`)
      .requiredOption('--config <file>', 'the configuration file')
      .action(async (options: ServerOptions & { config: string }) =>
        (await import('./serve/service')).runService(name, options),
      );
  }
  withDocumentOptions(program.command('check'))
    .description('report what Opgate makes of a document; exits 1 on a fault')
    .option('--against <document>', 'list what changed since an earlier version')
    .option('--queries <file>', 'score search on your own labelled queries (JSON Lines)')
    .option('--json', 'print JSON')
    .action(async (document: string | undefined, options: CheckFlags) =>
      (await import('./check/check')).check(document, options),
    );

  withDocumentOptions(program.command('search'))
    .argument('[words...]', 'what to search for')
    .description('search a document as an assistant would')
    .option('--explain', 'show how each score came about')
    .option('--limit <number>', 'how many matches', wholeNumber(1, MAX_SEARCH_LIMIT), 10)
    .option('--json', 'print JSON')
    .action(async (_document: unknown, _words: unknown, options: SearchFlags, { args }: Command) =>
      (await import('./search/search')).search(args, options),
    );

  addAdminCommands(program);
  addLedgerCommands(program);
  return program;
}
