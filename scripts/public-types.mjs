import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

const relativeImport = /(?<=from ['"]|import\(['"])\.[^'"]*(?=\.js['"])/g;

/** Writes the declarations of src/index.ts and of what they refer to. The rest of the source stays private. */
export function writePublicTypes(outDir) {
  const all = mkdtempSync(join(tmpdir(), 'pageskim-types-'));
  try {
    const tsc = ['node_modules/typescript/bin/tsc', '--emitDeclarationOnly', '--stripInternal', '--outDir', all];
    execFileSync(process.execPath, tsc, { stdio: 'inherit' });
    const reached = new Set(['index.d.ts']);
    for (const file of reached) {
      cpSync(join(all, file), join(outDir, file));
      const imports = readFileSync(join(all, file), 'utf8').match(relativeImport) ?? [];
      for (const path of imports) reached.add(join(dirname(file), `${path}.d.ts`));
    }
  } finally {
    rmSync(all, { recursive: true, force: true });
  }
}
