import { readFileSync, writeFileSync } from 'node:fs';
import { transformSync } from 'esbuild';

const CONSTANT_OR_CLASS = /^var (?=[A-Z][A-Z\d_]+ = |[A-Z]\w+ = class\b)/gm;

/** esbuild turns every top-level `const` of a bundle into `var`, whose value V8 cannot fold into hot loops. */
export function restoreConstants(file) {
  const code = readFileSync(file, 'utf8').replace(CONSTANT_OR_CLASS, 'const ');
  // Fails the build if bundled code assigns to one of them.
  transformSync(code, { sourcefile: file, logOverride: { 'assign-to-constant': 'error' } });
  writeFileSync(file, code);
}
