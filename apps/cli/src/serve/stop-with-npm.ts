import type { Shutdown } from '@opgate/platform';

const OUR_COMMAND = /^(node dist\/opgate\.js|['"]?opgate['"]?)( [^&]*)?$/;

/**
 * `npm start` and `npx opgate` run the command through a shell. A signal sent to npm alone ends that
 * shell and goes no further, so the shell's end is taken for the signal.
 */
export function stopWithNpm(shutdown: Shutdown): void {
  if (!OUR_COMMAND.test(process.env.npm_lifecycle_script ?? '')) return;
  const shell = process.ppid;
  setInterval(() => process.ppid !== shell && shutdown.exit(), 250).unref();
}
