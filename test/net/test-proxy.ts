import { request as httpRequest } from 'node:http';
import { connect } from 'node:net';
import { onTestFinished } from 'vitest';
import { serve } from '../support/server.js';

/** A forward proxy for which every name is 127.0.0.1. `refuse` may give the status for a target. */
export async function serveProxy(refuse = (_target) => 0) {
  const seen = [];
  const note = ({ method, url, headers }) =>
    seen.push({ line: `${method} ${url}`, login: headers['proxy-authorization'] });
  const proxy = await serve((request, response) => {
    note(request);
    if (refuse(request.url)) return response.writeHead(refuse(request.url)).end();
    const { port, pathname } = new URL(request.url);
    const { 'proxy-authorization': _login, ...headers } = request.headers;
    httpRequest({ host: '127.0.0.1', port, path: pathname, headers, agent: false }, (answer) => {
      answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    }).end();
  });
  proxy.server.on('connect', (request, socket) => {
    note(request);
    socket.on('error', () => {});
    onTestFinished(() => void socket.destroy());
    if (refuse(request.url)) return socket.end(`HTTP/1.1 ${refuse(request.url)} No\r\n\r\n`);
    const upstream = connect(Number(request.url.split(':').at(-1)), '127.0.0.1', () => {
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      socket.pipe(upstream).pipe(socket);
    }).on('error', () => socket.destroy());
    socket.on('close', () => upstream.destroy());
  });
  return { ...proxy, seen, lines: () => seen.map(({ line }) => line) };
}
