import type { WriteStream } from 'node:tty';
import { truncate } from './display-width.js';
import { oneLine } from './printable.js';

export interface Progress {
  done?: number;
  /** Unknown while the input is still arriving. */
  total?: number;
  failed?: number;
  message?: string;
}

const FRAME_MS = 120;
const BAR_WIDTH = 20;
const SPINNER = '|/-\\';
const ERASE_LINE = '\r\x1b[K';

/** One line that redraws itself on a terminal, and prints nothing anywhere else. */
export class ProgressLine {
  readonly #stream: WriteStream;
  #progress: Progress = {};
  #timer: NodeJS.Timeout | undefined;
  #shown = false;

  constructor(stream: WriteStream) {
    this.#stream = stream;
  }

  /** The first frame comes after a delay, so quick work shows nothing. */
  update(progress: Progress): void {
    if (!this.#stream.isTTY || process.env.TERM === 'dumb') return;
    this.#progress = progress;
    const startedAt = performance.now();
    this.#timer ??= setInterval(() => this.#draw(performance.now() - startedAt), FRAME_MS).unref();
  }

  /** Makes room for other output; the next frame brings the line back. */
  erase(): void {
    if (this.#shown) this.#stream.write(ERASE_LINE);
    this.#shown = false;
  }

  stop(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.erase();
  }

  #draw(elapsedMs: number): void {
    // A line that wraps cannot be erased, and the terminal adds ^C to it on an interruption.
    const width = (this.#stream.columns || 80) - 3;
    this.#stream.write(ERASE_LINE + truncate(describeProgress(this.#progress, elapsedMs), width));
    this.#shown = true;
  }
}

export function describeProgress({ done, total, failed, message }: Progress, elapsedMs: number): string {
  const parts: string[] = [];
  if (done !== undefined && total) {
    const filled = Math.min(BAR_WIDTH, Math.floor((BAR_WIDTH * done) / total));
    parts.push(`[${'#'.repeat(filled).padEnd(BAR_WIDTH, '-')}] ${done}/${total}`);
    if (done > 0 && done < total) parts.push(`${clock((elapsedMs / done) * (total - done))} left`);
  } else {
    parts.push(SPINNER[Math.floor(elapsedMs / FRAME_MS) % SPINNER.length]);
    if (done !== undefined) parts.push(`${done} done`);
  }
  if (failed) parts.push(`${failed} failed`);
  if (message) parts.push(oneLine(message));
  return parts.join('  ');
}

function clock(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  const pad = (value: number): string => String(value % 60).padStart(2, '0');
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes}:${pad(seconds)}` : `${Math.floor(minutes / 60)}:${pad(minutes)}:${pad(seconds)}`;
}
