import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { commands } from '../../src/cli/command-table.js';
import { openSource } from '../../src/cli/input/source.js';
import { parseCommandLine } from '../../src/cli/program.js';
import { commandEnv, runCommand } from '../support/command.js';
import { serveSamples } from '../support/sample-pages.js';
import { tempDir } from '../support/temp-dir.js';

const parse = (line) => parseCommandLine(line.split(' ').filter(Boolean), { name: 'pageskim', toolSet: 'read' });
const repositoryFile = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');

describe('the command line', () => {
  it('takes --format, --columns and settings before or after the command', () => {
    const options = '--format table --columns url,title --host-delay-ms 5';
    const expected = { args: ['a.test'], format: 'table', columns: ['url', 'title'], settings: { hostDelayMs: '5' } };
    expect(parse(`${options} fetch a.test`)).toMatchObject(expected);
    expect(parse(`fetch a.test ${options}`)).toMatchObject(expected);
  });

  it('takes a value that looks like an option', () => {
    expect(parse('fetch a.test --query -v --section --format').flags).toMatchObject({
      query: '-v',
      section: '--format',
    });
  });

  it('takes the options of serve with no command', () => {
    expect(parse('--tools all --http 8765 --timeout-ms 5')).toMatchObject({
      flags: { tools: 'all', http: '8765' },
      settings: { timeoutMs: '5' },
    });
  });

  it.each([
    ['ftech a.test', "Unknown command 'ftech'.", 'Did you mean "pageskim fetch"?'],
    ['https://a.test/', "Unknown command 'https://a.test/'.", 'Did you mean "pageskim fetch https://a.test/"?'],
    ['--fromat json fetch a.test', "Unknown option '--fromat'.", 'Did you mean --format?'],
    ['fetch a.test --max-token 5', "Unknown option '--max-token'.", 'Did you mean --max-tokens?'],
    ['fetch', "Missing required argument 'URL'.", 'See "pageskim fetch --help".'],
    ['fetch a.test --page 1,000', "'1,000' is invalid", 'See "pageskim fetch --help".'],
    ['--format xml fetch a.test', 'markdown, text, json, jsonl, table, plain', 'See "pageskim --help".'],
  ])('explains what is wrong with "%s"', (line, message, hint) => {
    const error = { code: 'invalid_argument', message: expect.stringContaining(message), hint };
    expect(() => parse(line)).toThrow(expect.objectContaining(error));
  });

  it.each(commands.flatMap(({ examples }) => examples))('accepts its own example %s', (example) => {
    for (const call of example.match(/(?<=\$0 )[^|<>]+/g)) {
      const words = call.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ''));
      expect(parseCommandLine(words, { name: 'pageskim', toolSet: 'read' }).load).toBeTypeOf('function');
    }
  });

  it('has every flag in the manual', () => {
    const manual = repositoryFile('docs/command.md');
    const flags = commands.flatMap(({ options }) => options?.() ?? []).map(({ long }) => long);
    expect(flags.filter((flag) => !manual.includes(flag))).toEqual([]);
  });
});

it('does not wait for input from a terminal, unless told to with -', () => {
  const { isTTY } = process.stdin;
  onTestFinished(() => {
    process.stdin.isTTY = isTTY;
  });
  process.stdin.isTTY = true;
  const source = { signal: new AbortController().signal, hint: 'Pipe it in.' };
  expect(() => openSource(source)).toThrow('Nothing is piped to standard input.');
  expect(() => openSource({ ...source, file: '-' })).not.toThrow();
});

describe('the built command', () => {
  it('prints the version of the package', async () => {
    const { version } = JSON.parse(repositoryFile('package.json'));
    expect(await runCommand(['--version'])).toEqual({ code: 0, stdout: `${version}\n`, stderr: '' });
  });

  it('prints help with examples, under the name by which it was called', async () => {
    const { code, stdout } = await runCommand(['batch', '--help'], { program: 'scrape-cli' });
    expect(code).toBe(0);
    expect(stdout).toMatch(/--concurrency[\s\S]+Examples:\n {2}scrape-cli batch/);
  });

  it.each([
    [1, 'http_status', ['fetch', '/missing']],
    [1, 'selector_no_match', ['fetch', '/', '--selector', '.absent']],
    [1, 'file_failed', ['extract', '--file', 'absent.html']],
    [1, 'empty_content', ['extract']],
    [2, 'invalid_argument', ['fetch', '/', '--columns', 'titel']],
    [2, 'invalid_argument', ['batch']],
    [2, 'invalid_setting', ['fetch', '/', '--timeout-ms', 'soon']],
    [2, 'section_not_found', ['fetch', '/', '--section', 'absent']],
    [3, 'robots_disallowed', ['fetch', '/private/page']],
    [3, 'address_blocked', ['fetch', '/', '--allow-hosts', '127.0.0.2']],
  ])('exits %i for %s, with the code and a next step on standard error', async (exitCode, errorCode, args) => {
    const site = await serveSamples();
    const { code, stdout, stderr } = await runCommand(args.map((arg) => (arg.startsWith('/') ? site.url(arg) : arg)));
    expect(stderr).toMatch(new RegExp(`^error \\[${errorCode}\\]: .+\\nhint: .+\\n$`));
    expect({ code, stdout }).toEqual({ code: exitCode, stdout: '' });
  });

  it('does not look a file up as a host', async () => {
    const cwd = tempDir();
    writeFileSync(join(cwd, 'urls.txt'), '');
    expect((await runCommand(['batch', 'urls.txt'], { cwd })).stderr).toContain('pageskim batch --file urls.txt');
  });

  it('lets a flag win over the environment', async () => {
    const site = await serveSamples();
    await runCommand(['fetch', site.url(), '--user-agent', 'flag'], {
      env: commandEnv({ PAGESKIM_USER_AGENT: 'env' }),
    });
    expect(site.requests.at(-1).headers['user-agent']).toBe('flag');
  });
});
