import * as z from 'zod/mini';
import { MIN_TOKENS } from '../view/budget.js';

// These schemas hold only what JSON can carry, so that MCP and OpenAPI can be made from them.

const MAX_URLS = 20;
const MIN_BYTES = 400;

const flag = z.optional(z.boolean());
const text = z.optional(z.string());
export const someText = (maxLength = 2000): z.ZodMiniString<string> =>
  z.string().check(z.regex(/\S/), z.maxLength(maxLength));
const words = (maxLength: number): z.ZodMiniOptional<z.ZodMiniString<string>> => z.optional(someText(maxLength));
export const whole = (min: number, max?: number): z.ZodMiniOptional<z.ZodMiniInt> =>
  z.optional(max === undefined ? z.int().check(z.gte(min)) : z.int().check(z.gte(min), z.lte(max)));

const content = {
  selector: words(2000),
  exclude: words(2000),
  wholePage: flag,
  linkTargets: z.optional(z.enum(['all', 'lean', 'none'])),
};
const outputFields = { ...content, wantMarkdown: flag, wantText: flag, includeRawHtml: flag };
const fetchFields = { refresh: flag, render: z.optional(z.enum(['auto', 'never', 'always'])) };

export const extractOptions = z.strictObject({ url: text, ...outputFields });

export const documentOptions = z.strictObject({ url: text, fileName: text, ...outputFields });

export const scrapeOptions = z.strictObject({ ...outputFields, ...fetchFields });

export const batchOptions = z.strictObject({ ...outputFields, ...fetchFields, concurrency: whole(1, 1000) });

export const readRequest = z.strictObject({
  url: text,
  urls: z.optional(z.array(z.string()).check(z.minLength(1), z.maxLength(MAX_URLS))),
  html: text,
  fileName: text,
  mode: z.optional(z.enum(['auto', 'markdown', 'outline', 'screenshot'])),
  query: words(2000),
  section: words(500),
  page: whole(1),
  maxTokens: whole(MIN_TOKENS),
  maxBytes: whole(MIN_BYTES),
  since: words(100),
  forceFull: flag,
  useFragment: flag,
  ...content,
  ...fetchFields,
});

export const screenshotOptions = z.strictObject({
  fullPage: flag,
  width: whole(320, 3840),
  scale: z.optional(z.number().check(z.gte(0.5), z.lte(1))),
  page: whole(1),
  refresh: flag,
});
