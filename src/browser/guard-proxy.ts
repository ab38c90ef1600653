import { once } from 'node:events';
import { Agent, createServer, type IncomingMessage, request, type ServerResponse } from 'node:http';
import { type AddressInfo, createServer as createTcpServer, type Server } from 'node:net';
import { type Duplex, pipeline } from 'node:stream';
import { ReadError } from '../errors.js';

export interface LocalProxy {
  url: string;
  close(): void;
}

export interface ProxyRules {
  /** Opens a connection to the URL's host, or throws if the address guard forbids it. */
  connect(url: URL, signal: AbortSignal): Promise<Duplex>;
  /** Past this many bytes from all hosts together, every connection is cut. */
  maxBytes: number;
  onRefusal(error: ReadError): void;
}

/** Where the browser's own requests end: no name is looked up and nothing is passed on. */
export async function startDeadEnd(): Promise<LocalProxy> {
  const server = createTcpServer((socket) => socket.destroy()).unref();
  return { url: await listen(server), close: () => server.close() };
}

/**
 * The HTTP proxy through which one page makes all its connections. A refusal drops the connection, because an
 * error response would reach the page as if the site had sent it.
 */
export async function startGuardProxy(rules: ProxyRules): Promise<LocalProxy> {
  const open = new Set<Duplex>();
  const ending = new AbortController();
  let bytes = 0;

  const track = (stream: Duplex): Duplex => {
    open.add(stream);
    return stream.on('error', () => stream.destroy()).on('close', () => open.delete(stream));
  };
  const cutAll = (): void => {
    ending.abort();
    for (const stream of open) stream.destroy();
  };
  const count = (chunk: Buffer): void => {
    bytes += chunk.length;
    if (bytes <= rules.maxBytes || ending.signal.aborted) return;
    const message = `The page loads more than ${Math.round(rules.maxBytes / 2 ** 20)} MB.`;
    rules.onRefusal(new ReadError('limit_exceeded', message, { hint: 'Read it with render set to never.' }));
    cutAll();
  };
  const connect = async (url: string): Promise<Duplex> => {
    try {
      ending.signal.throwIfAborted();
      const upstream = track(await rules.connect(new URL(url), ending.signal));
      if (ending.signal.aborted) upstream.destroy();
      return upstream;
    } catch (error) {
      if (error instanceof ReadError && error.kind === 'refused') rules.onRefusal(error);
      throw error;
    }
  };

  const agent = connectingAgent(connect);
  const server = createServer({ maxHeaderSize: MAX_HEADER_BYTES }, (incoming, outgoing) =>
    forward(incoming, outgoing, agent, count),
  );
  server.on('connection', track);
  server.on('connect', async ({ url }: IncomingMessage, client: Duplex, head: Buffer) => {
    // The browser tunnels ws: as well as https: and wss:, and does not say which.
    const upstream = await connect(`https://${url}`).catch(() => null);
    if (!upstream) return void client.destroy();
    client.write('HTTP/1.1 200 Connection established\r\n\r\n');
    upstream.write(head);
    pipeline(client, upstream.on('data', count), client, () => {});
  });
  return {
    url: await listen(server),
    close: () => {
      server.close();
      cutAll();
    },
  };
}

const MAX_HEADER_BYTES = 256 * 1024;

/** These describe one connection, and do not apply to the next. */
const hopByHop = /^(connection|keep-alive|proxy-.*|te|trailer|upgrade)$/i;

function forward(
  incoming: IncomingMessage,
  outgoing: ServerResponse,
  agent: Agent,
  count: (chunk: Buffer) => void,
): void {
  const drop = (): void => void outgoing.destroy();
  try {
    const { method, url = '', rawHeaders } = incoming;
    const upstream = request(url, { method, headers: endToEnd(rawHeaders), agent, maxHeaderSize: MAX_HEADER_BYTES });
    upstream.on('error', drop).on('response', (response) => {
      try {
        outgoing.writeHead(response.statusCode as number, endToEnd(response.rawHeaders)).flushHeaders();
        pipeline(response.on('data', count), outgoing, () => {});
      } catch {
        // Node reads some statuses and headers that it refuses to write.
        drop();
      }
    });
    outgoing.on('close', () => outgoing.writableFinished || upstream.destroy());
    incoming.pipe(upstream);
  } catch {
    // The request did not name a whole http: URL.
    drop();
  }
}

function endToEnd(rawHeaders: string[]): string[] {
  return rawHeaders.filter((_, index) => !hopByHop.test(rawHeaders[index - (index % 2)]));
}

/** Keeps connections alive, and gets new ones only from `connect`. */
function connectingAgent(connect: (url: string) => Promise<Duplex>): Agent {
  const createConnection = (
    { host, port }: { host: string; port: number },
    done: (error: Error | null, stream?: Duplex) => void,
  ): void => {
    connect(`http://${host.includes(':') ? `[${host}]` : host}:${port}`).then((stream) => done(null, stream), done);
  };
  return Object.assign(new Agent({ keepAlive: true }), { createConnection });
}

async function listen(server: Server): Promise<string> {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
