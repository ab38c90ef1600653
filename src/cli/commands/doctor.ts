import type { Check } from '../../index.js';
import { type ExitCode, exitCodes, type Invocation } from '../invocation.js';
import { chooseLayout } from '../output/layout.js';
import { oneLine } from '../output/printable.js';
import { printResult } from '../output/records.js';

const fields = ['name', 'ok', 'detail', 'cure'];

export async function doctorCommand(invocation: Invocation): Promise<ExitCode> {
  const { reader, terminal, call } = invocation;
  const layout = chooseLayout(invocation, { fields, columns: fields, format: 'text' });
  call.onProgress({ message: 'Checking' });
  const checks = await reader.doctor();
  const ok = checks.every((check) => check.ok);
  await printResult({ text: report(checks), rows: checks, json: (rows) => ({ ok, checks: rows }) }, layout, terminal);
  return ok ? exitCodes.done : exitCodes.failed;
}

function report(checks: Check[]): string {
  const width = Math.max(...checks.map(({ name }) => name.length));
  const line = (mark: string, name: string, text: string): string =>
    `${mark.padEnd(4)}  ${name.padEnd(width)}  ${oneLine(text)}`;
  const lines = ({ name, ok, detail, cure }: Check): string[] => [
    line(ok ? 'ok' : 'FAIL', name, detail),
    ...(cure ? [line('', '', cure)] : []),
  ];
  return checks.flatMap(lines).join('\n');
}
