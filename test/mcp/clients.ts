import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Client as Client2025 } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as Stdio2025 } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport as Http2025 } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { onTestFinished } from 'vitest';
import { builtFile, commandEnv, startHttpCommand } from '../support/command.js';

const identity = { name: 'test', version: '1' };

const eras = {
  2025: {
    newClient: () => new Client2025(identity),
    Stdio: Stdio2025,
    Http: Http2025,
    callTool: (client, request, options) => client.callTool(request, undefined, options),
  },
  2026: {
    newClient: () => new Client(identity, { versionNegotiation: { mode: { pin: '2026-07-28' } } }),
    Stdio: StdioClientTransport,
    Http: StreamableHTTPClientTransport,
    callTool: (client, request, options) => client.callTool(request, options),
  },
};

/** Connects the official client of an era to a new server process. */
export async function connect({ era = 2026, over = 'stdio', args = [], program = 'cli', env = commandEnv() } = {}) {
  const { newClient, Stdio, Http, callTool } = eras[era];
  const transport =
    over === 'stdio'
      ? new Stdio({ command: process.execPath, args: [builtFile(program), ...args], env })
      : new Http(new URL('/mcp', (await startHttpCommand(args, { env, program })).origin));
  const client = newClient();
  await client.connect(transport);
  onTestFinished(() => client.close());
  async function call(name, toolArgs, options = {}) {
    const result = await callTool(client, { name, arguments: toolArgs }, options);
    return { ...result, text: result.content[0].text };
  }
  return { client, call };
}
