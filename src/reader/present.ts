import { estimateTokens } from '../text/tokens.js';
import { clipText } from '../view/budget.js';
import type { Limits, Reading, Since, ViewRequest } from '../view/reading.js';
import { shareBudget } from '../view/share.js';
import { view } from '../view/view.js';
import { type PackedPage, unpack } from './packed-page.js';

/** A view to be made. Snapshots travel as JSON text, which only the thread that makes the view has to parse. */
export interface Order {
  packed: PackedPage;
  request: Omit<ViewRequest, 'since'>;
  since?: Omit<Since, 'snapshot'> & { snapshot: string | undefined };
}

export interface Presented extends Omit<Reading, 'snapshot' | 'header' | 'body'> {
  /** Where in `text` the content starts. A copy of it would double what crosses threads. */
  contentStart: number;
  snapshot: string;
  tokens: number;
}

function viewer({ packed, request, since }: Order): (limits?: Limits) => Reading {
  const page = unpack(packed);
  const earlier = since && { ...since, snapshot: since.snapshot ? JSON.parse(since.snapshot) : null };
  return (limits) => view(page, { ...request, ...limits, since: earlier });
}

function finish({ header: _, body, snapshot, ...reading }: Reading): Presented {
  const contentStart = reading.text.length - body.length;
  return { ...reading, contentStart, snapshot: JSON.stringify(snapshot), tokens: estimateTokens(reading.text) };
}

export function present(order: Order): Presented {
  return finish(viewer(order)());
}

/** Makes several views under one budget. A string stands for a page that failed, and is shown in its place. */
export function presentTogether(input: { orders: (Order | string)[]; limits: Limits & { maxTokens: number } }): {
  text: string;
  readings: (Presented | null)[];
} {
  const readings: (Reading | null)[] = input.orders.map(() => null);
  const writers = input.orders.map((order, index) => {
    if (typeof order === 'string') return (limits: Limits) => clipText(order, limits);
    const write = viewer(order);
    return (limits: Limits) => {
      const reading = write(limits);
      readings[index] = reading;
      return reading.text;
    };
  });
  const { text } = shareBudget(writers, input.limits);
  return { text, readings: readings.map((reading) => reading && finish(reading)) };
}
