import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const packageFolder = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

/** The licence of every package from which one of these files comes, since a bundle must carry them. */
export function licenceNotices(bundledFiles) {
  const folders = new Set(bundledFiles.flatMap((file) => packageFolder.exec(file) ?? []));
  const notices = [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    if (files.length === 0) throw new Error(`${name} is bundled, but has no licence file to ship.`);
    const texts = files.map((file) => readFileSync(join(folder, file), 'utf8').trim());
    return [`${name} ${version} (${license})`, ...texts].join('\n\n');
  });
  return `${['The files in this folder include code from these packages.', ...notices].join(`\n\n${'='.repeat(80)}\n\n`)}\n`;
}
