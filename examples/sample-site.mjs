// Serves examples/site on this machine. Run it alone to try commands by hand: node examples/sample-site.mjs [PORT]
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';

const contentTypes = { '.html': 'text/html', '.css': 'text/css', '.txt': 'text/plain' };

export async function serveSampleSite(port = 0) {
  const server = createServer(async (request, response) => {
    try {
      // Parsing resolves every "..", so the path cannot leave the folder.
      const path = new URL(request.url, 'http://localhost').pathname.replace(/\/$/, '/index.html');
      const body = await readFile(new URL(`site${path}`, import.meta.url));
      response.writeHead(200, { 'content-type': `${contentTypes[extname(path)]}; charset=utf-8` }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return { origin: `http://127.0.0.1:${server.address().port}`, close: () => server.close() };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { origin } = await serveSampleSite(Number(process.argv[2] ?? 8080));
  console.log(`Serving the sample site at ${origin}/. To let pageskim read it, set PAGESKIM_ALLOW_HOSTS=127.0.0.1.`);
}
