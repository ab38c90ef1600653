import { oneLine, printable } from './printable.js';
import { type Progress, ProgressLine } from './progress-line.js';

interface Failure {
  code: string;
  message: string;
  hint: string;
}

/** Standard output for results; standard error for progress, warnings and errors. */
export class Terminal {
  readonly progress = new ProgressLine(process.stderr);
  /** Silences everything on standard error but errors. */
  quiet = false;

  /** The room for a table; a pipe or a file has no limit. */
  get width(): number {
    return (process.stdout.isTTY && process.stdout.columns) || Infinity;
  }

  readonly showProgress = (progress: Progress): void => {
    if (!this.quiet) this.progress.update(progress);
  };

  /** Prints a line or more, and resolves once the system has taken it, so a slow reader slows the work. */
  print(text: string): Promise<void> {
    if (process.stdout.isTTY) this.progress.erase();
    const lines = printable(text.endsWith('\n') ? text : `${text}\n`);
    return new Promise((resolve, reject) =>
      process.stdout.write(lines, (error) => (error ? reject(error) : resolve())),
    );
  }

  note(text: string): void {
    if (!this.quiet) this.#report(printable(text));
  }

  /** `subject` names the page, where there are several. */
  warn(warnings: readonly string[], subject?: string | null): void {
    for (const warning of warnings) this.note(oneLine(`warning: ${subject ? `${subject}: ` : ''}${warning}`));
  }

  fail({ code, message, hint }: Failure, subject?: string): void {
    const about = subject && !message.includes(subject) ? `${subject}: ` : '';
    this.#report(`error [${code}]: ${oneLine(about + message)}\nhint: ${oneLine(hint)}`);
  }

  #report(text: string): void {
    this.progress.erase();
    process.stderr.write(`${text}\n`);
  }
}
