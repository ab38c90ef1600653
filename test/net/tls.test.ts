import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { tempDir } from '../support/temp-dir.js';
import { article, codesOf, scrapeInChild } from './child.js';
import { failure, openWeb } from './open-web.js';
import { serveProxy } from './test-proxy.js';

/** An https server with a new, self-signed certificate for the name localhost. */
async function serveTls() {
  const dir = tempDir();
  const options = '-x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=localhost';
  spawnSync('openssl', ['req', ...options.split(' '), '-addext', 'subjectAltName=DNS:localhost'], { cwd: dir });
  const [key, cert] = ['key.pem', 'cert.pem'].map((name) => readFileSync(join(dir, name)));
  const serverNames = [];
  const server = createServer({ key, cert }, (request, response) => {
    serverNames.push(request.socket.servername);
    response.writeHead(200, { 'content-type': 'text/html' }).end(article);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return { port: server.address().port, serverNames, trust: { NODE_EXTRA_CA_CERTS: join(dir, 'cert.pem') } };
}

// Node reads extra authorities only as it starts, hence the child processes.
describe.skipIf(spawnSync('openssl', ['version']).error)('https (needs openssl)', () => {
  it('refuses a certificate that nobody vouches for, and names the cure', async () => {
    const { port, serverNames } = await serveTls();
    const error = await failure(openWeb().web.get(`localhost:${port}`));
    expect(error).toMatchObject({ code: 'tls_failed', hint: expect.stringContaining('NODE_EXTRA_CA_CERTS') });
    expect(serverNames).toEqual([]);
  });

  it('checks the certificate against the name, not the pinned address', async () => {
    const { port, serverNames, trust } = await serveTls();
    const urls = [`127.0.0.1:${port}`, `localhost:${port}`];
    const outcomes = await scrapeInChild({ cacheDir: tempDir() }, urls, trust).done;
    expect(codesOf(urls.map((url) => outcomes.find((outcome) => outcome.url === url)))).toEqual(['tls_failed', 'ok']);
    expect(serverNames).toEqual(['localhost', 'localhost']);
  });

  it.each([
    ['the checked address', 0, ['127.0.0.1']],
    ['the name, where the proxy refuses addresses', 403, ['127.0.0.1', 'localhost']],
  ])('goes through HTTPS_PROXY to %s', async (_, status, hosts) => {
    const { port, serverNames, trust } = await serveTls();
    const proxy = await serveProxy((target) => (target.startsWith('127.') ? status : 0));
    const env = { ...trust, HTTPS_PROXY: proxy.origin };
    expect(codesOf(await scrapeInChild({ cacheDir: tempDir() }, [`localhost:${port}`], env).done)).toEqual(['ok']);
    expect(proxy.lines()).toEqual(hosts.map((host) => `CONNECT ${host}:${port}`));
    expect(serverNames).toEqual(['localhost', 'localhost']);
  });
});
