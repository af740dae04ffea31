import { Option, type Command } from 'commander';
import { withDataOptions } from '../options';
import type * as Actions from './actions';

const actions = (): Promise<typeof Actions> => import('./actions');

export function addLedgerCommands(program: Command): void {
  const ledger = program
    .command('ledger')
    .description('inspect keyed writes and settle unknown ones');

  withStoreOptions(ledger.command('list'))
    .description('list the writes whose outcome is unknown, oldest first')
    .option('--tenant <id>', "only this tenant's")
    .option('--in-flight', 'also those that are still running')
    .option('--json', 'print JSON')
    .action(async (options: Actions.ListOptions) => (await actions()).list(options));

  withSelection(ledger.command('show'))
    .description("show one write's record")
    .option('--json', 'print JSON')
    .action(async (requestId: string | undefined, options: Actions.ShowOptions) =>
      (await actions()).show(requestId, options),
    );

  withSelection(ledger.command('resolve'))
    .description('settle an unknown write, once you have checked the API')
    .addOption(
      new Option('--applied', 'it happened: repeats get a success').conflicts('notApplied'),
    )
    .option('--not-applied', 'it did not happen: the next repeat sends it')
    .action(async (requestId: string | undefined, options: Actions.ResolveOptions) =>
      (await actions()).resolve(requestId, options),
    );
}

function withStoreOptions(command: Command): Command {
  return withDataOptions(command).option(
    '--config <file>',
    'the configuration, for its redis section',
  );
}

function withSelection(command: Command): Command {
  return withStoreOptions(command)
    .argument('[request-id]', 'the request_id that the caller was given')
    .option('--tenant <id>', 'with --key, in place of a request id')
    .option('--key <key>', "the caller's idempotency_key")
    .option('--subject <subject>', 'whose key, if several people used it');
}
