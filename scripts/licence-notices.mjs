import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const packageFolder = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

const VOCABULARY_CREDIT = `The token estimator (token-model.json) holds a filter made from the o200k_base vocabulary of tiktoken,
Copyright (c) OpenAI, Shantanu Jain (MIT, in the terms below), as packaged by:`;

function packageNotice(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  if (files.length === 0) throw new Error(`${name} is bundled, but has no licence file to ship.`);
  const texts = files.map((file) => readFileSync(join(folder, file), 'utf8').trim());
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}

/** The fitted models ship no one's code, but they are made from other people's data. */
function dataNotices() {
  const { credit } = JSON.parse(readFileSync('src/extract/model/weights.json', 'utf8'));
  return [
    `The main-content model (weights.json)\n\n${credit}`,
    `${VOCABULARY_CREDIT}\n\n${packageNotice('node_modules/gpt-tokenizer')}`,
  ];
}

/** The licence of every package from which one of these files comes, since a bundle must carry them. */
export function licenceNotices(bundledFiles) {
  const folders = new Set(bundledFiles.flatMap((file) => packageFolder.exec(file) ?? []));
  const opening = 'The files in this folder include code and data from these sources.';
  const notices = [opening, ...dataNotices(), ...[...folders].sort().map(packageNotice)];
  return `${notices.join(`\n\n${'='.repeat(80)}\n\n`)}\n`;
}
