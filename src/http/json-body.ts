import type { IncomingMessage } from 'node:http';
import { HttpError } from './http-error.js';

/** Reads and parses a request's JSON body, and refuses a long one as soon as its length is known. */
export async function readJsonBody(request: IncomingMessage, maxBytes: number): Promise<unknown> {
  if (!/^application\/json\s*(;|$)/i.test(request.headers['content-type'] ?? '')) {
    const hint = 'Send it with "Content-Type: application/json".';
    throw new HttpError(415, { code: 'invalid_argument', message: 'The body must be JSON.', hint });
  }
  if (Number(request.headers['content-length']) > maxBytes) throw tooLarge(maxBytes);

  const chunks: Buffer[] = [];
  let bytes = 0;
  // Destroying the request would take the socket, and the refusal, with it.
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    bytes += chunk.length;
    if (bytes > maxBytes) throw tooLarge(maxBytes);
    chunks.push(chunk);
  }
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(Buffer.concat(chunks)));
  } catch (error) {
    throw new HttpError(400, {
      code: 'invalid_argument',
      message: `The body is not JSON in UTF-8: ${(error as Error).message}`,
      hint: 'Send an object such as {"url": "https://example.com/"}.',
    });
  }
}

function tooLarge(maxBytes: number): HttpError {
  return new HttpError(413, {
    code: 'body_too_large',
    message: `The request's body is over ${maxBytes} bytes.`,
    hint: 'Send less, or start the server with a higher PAGESKIM_MAX_BODY_BYTES.',
  });
}
