import type { Command } from 'commander';
import type { InitOptions } from './init';

export function addInitCommand(program: Command): void {
  program
    .command('init')
    .description('write a starting configuration for a document')
    .argument('<document>', 'an OpenAPI or Swagger document: a file or a URL')
    .option('--base-url <url>', "replaces the document's server URL")
    .option('--output <file>', 'the configuration to write', 'opgate.yaml')
    .option('--force', 'replace files that exist')
    .action(async (document: string, options: InitOptions) =>
      (await import('./init')).init(document, options),
    );
}
