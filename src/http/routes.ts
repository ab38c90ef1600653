import type { IncomingMessage, ServerResponse } from 'node:http';
import { toNodeHandler } from '@modelcontextprotocol/node';
import type { McpHttpHandler } from '@modelcontextprotocol/server';
import type { Reader } from '../index.js';
import { printableJson } from '../text/printable-json.js';
import { VERSION } from '../version.js';
import { read, scrape } from './api.js';
import { HttpError } from './http-error.js';
import { readJsonBody } from './json-body.js';
import { openApiDocument } from './openapi.js';

export interface Route {
  methods: string[];
  /** It needs no token and does not count against the limit on requests. */
  open?: boolean;
  handle(request: IncomingMessage, response: ServerResponse): Promise<void> | void;
}

export type Routes = Map<string, Route>;

export function createRoutes(reader: Reader, mcp: McpHttpHandler): Routes {
  const { maxBodyBytes, apiToken } = reader.settings;
  const get = (body: () => object): Route => ({
    methods: ['GET', 'HEAD'],
    open: true,
    handle: (_, response) => sendJson(response, body()),
  });
  const post = (answer: (reader: Reader, body: unknown, signal: AbortSignal) => Promise<object>): Route => ({
    methods: ['POST'],
    async handle(request, response) {
      const hangUp = new AbortController();
      response.once('close', () => hangUp.abort());
      sendJson(response, await answer(reader, await readJsonBody(request, maxBodyBytes), hangUp.signal));
    },
  });
  const answerMcp = toNodeHandler(mcp);
  const mcpRoute: Route = {
    methods: ['POST'],
    handle: async (request, response) => answerMcp(request, response, await readJsonBody(request, maxBodyBytes)),
  };
  return new Map([
    ['/api/scrape', post(scrape)],
    ['/api/read', post(read)],
    ['/mcp', mcpRoute],
    ['/health', get(() => ({ status: 'ok', version: VERSION }))],
    ['/openapi.json', get(() => openApiDocument(Boolean(apiToken)))],
  ]);
}

export function findRoute(routes: Routes, { url = '', method = '' }: IncomingMessage): Route {
  const route = routes.get(url.replace(/\/?(\?.*)?$/, ''));
  if (!route) {
    const hint = `The paths are ${[...routes.keys()].join(', ')}.`;
    throw new HttpError(404, { code: 'invalid_argument', message: 'There is no such path.', hint });
  }
  if (!route.methods.includes(method)) {
    const error = { message: `This path does not take ${method}.`, hint: `Use ${route.methods[0]}.` };
    throw new HttpError(405, { code: 'invalid_argument', ...error }, { allow: route.methods.join(', ') });
  }
  return route;
}

export function sendJson(response: ServerResponse, body: object, status = 200, headers: object = {}): void {
  const json = `${printableJson(body)}\n`;
  response.writeHead(status, {
    'content-type': 'application/json; charset=utf-8',
    'content-length': Buffer.byteLength(json),
    'cache-control': 'no-store',
    'x-content-type-options': 'nosniff',
    ...headers,
  });
  response.end(json);
}
