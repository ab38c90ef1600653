import { describe, expect, it } from 'vitest';
import { guidance } from '../../src/mcp/guidance.js';
import { startCommand } from '../support/command.js';
import { heldRoute, serveSamples } from '../support/sample-pages.js';
import { connect } from './clients.js';

const connections = [2025, 2026].flatMap((era) => ['stdio', 'http'].map((over) => ({ era, over })));

describe.each(connections)('a $era client over $over', (connection) => {
  it('gets the tools, the instructions and the prompt', async () => {
    const { client } = await connect(connection);
    const { tools } = await client.listTools();
    expect(tools.map(({ name }) => name)).toEqual(['fetch', 'links', 'screenshot', 'crawl', 'search']);
    expect(tools.filter(({ annotations }) => !annotations.readOnlyHint)).toEqual([]);
    expect(client.getInstructions()).toBe(guidance('read'));
    expect((await client.getPrompt({ name: 'usage' })).messages[0].content.text).toBe(guidance('read'));
  });

  it('reads a page, and gets a failure as a tool error with a next step', async () => {
    const [site, { call }] = await Promise.all([serveSamples(), connect(connection)]);
    const page = await call('fetch', { url: site.url('/ja/') });
    expect(page.text).toMatch(/^title: 料金プランのご案内\nurl: .+\nversion: [\s\S]+3,300円/);
    expect(page.structuredContent).toBeUndefined();
    expect(await call('fetch', { url: site.url('/private/page') })).toMatchObject({
      isError: true,
      text: expect.stringMatching(/^error \[robots_disallowed\]: .+\nhint: .+$/),
    });
  });

  it('is told of progress, in figures that grow', async () => {
    const held = heldRoute();
    const site = await serveSamples({ '/held': held.route });
    const { call } = await connect({ ...connection, args: ['--tools', 'scrape'] });
    const figures = [];
    function onprogress({ progress }) {
      figures.push(progress);
      if (progress >= 1) held.release();
    }
    await call('scrape_urls', { urls: [site.url(), site.url('/held')] }, { onprogress });
    expect(figures.at(-1)).toBeGreaterThanOrEqual(1);
    expect(figures).toEqual([...new Set(figures)].sort((a, b) => a - b));
  });

  it('cancels a call, which drops the request to the site', async () => {
    const held = heldRoute();
    const [site, { client, call }] = await Promise.all([serveSamples({ '/held': held.route }), connect(connection)]);
    const cancel = new AbortController();
    const pending = call('fetch', { url: site.url('/held') }, { signal: cancel.signal });
    await held.arrived;
    cancel.abort();
    await expect(pending).rejects.toThrow();
    // Its notification reaches a server that keeps no sessions, so only hanging up ends the work.
    if (connection.era === 2025 && connection.over === 'http') await client.close();
    const deadline = AbortSignal.timeout(20_000);
    await held.dropped;
    expect(deadline.aborted).toBe(false);
  });
});

describe('the stdio server', () => {
  const message = (fields) => `${JSON.stringify({ jsonrpc: '2.0', ...fields })}\n`;
  const clientInfo = { name: 'test', version: '1' };
  const initialize = message({
    id: 1,
    method: 'initialize',
    params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo },
  });
  const fetch = (id, url) => message({ id, method: 'tools/call', params: { name: 'fetch', arguments: { url } } });

  it('exits when its client goes, in the middle of a call', async () => {
    const held = heldRoute();
    const site = await serveSamples({ '/held': held.route });
    const { child, ended } = startCommand(['--timeout-ms', '600000']);
    child.stdin.write(initialize + fetch(2, site.url('/held')));
    await held.arrived;
    child.stdin.end();
    expect(await ended).toMatchObject({ code: 0, stderr: '' });
  });

  it('outlives a line that is not JSON', async () => {
    const { child, printed } = startCommand(['serve']);
    child.stdin.write(`hello\n${initialize}`);
    expect(JSON.parse((await printed('stdout', /.+\n/))[0]).result.serverInfo.name).toBe('pageskim');
  });

  it('sends a page again when a cancellation has crossed its reply', async () => {
    const site = await serveSamples();
    const { child, printed } = startCommand([]);
    child.stdin.write(initialize + fetch(2, site.url()));
    await printed('stdout', /"id":2/);
    child.stdin.write(message({ method: 'notifications/cancelled', params: { requestId: 2 } }) + fetch(3, site.url()));
    expect((await printed('stdout', /.*"id":3.*\n/))[0]).toContain('one centimetre');
  });
});
