import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);
// Importing these as ES modules would load everything that they offer, streams and promises too.
const fs: typeof import('node:fs') = require('node:fs');
const vm: typeof import('node:vm') = require('node:vm');

const loaded = new Map<string, { exports: unknown }>();

/**
 * Like `require`, for the bundles beside this file. V8's bytecode for each is kept next to it, which saves a third
 * of the start-up time. Node 22 can do the same by itself; Node 20 cannot.
 */
export function requireBundle(name: string): unknown {
  if (!name.endsWith('.cjs')) return require(name);
  let module = loaded.get(name);
  if (!module) {
    module = { exports: {} };
    loaded.set(name, module);
    const file = require.resolve(name);
    compile(file).runInThisContext()(module, module.exports, requireBundle, file);
  }
  return module.exports;
}

function compile(filename: string): import('node:vm').Script {
  const source = `(function (module, exports, require, __filename) {${fs.readFileSync(filename, 'utf8')}\n})`;
  // V8 itself compares only the length of the source, so the name says which file this was made from.
  const cacheFile = `${filename}.${process.version}-${process.arch}-${Math.floor(fs.statSync(filename).mtimeMs)}.cache`;
  if (fs.existsSync(cacheFile)) return new vm.Script(source, { filename, cachedData: fs.readFileSync(cacheFile) });
  try {
    return compileAndSave(source, filename, cacheFile);
  } catch {
    // A folder that cannot be written costs only speed.
    return new vm.Script(source, { filename });
  }
}

function compileAndSave(source: string, filename: string, cacheFile: string): import('node:vm').Script {
  const v8: typeof import('node:v8') = require('node:v8');
  const draft = `${cacheFile}.${process.pid}.cache`;
  fs.writeFileSync(draft, '');
  // Otherwise a function is compiled when it is first called, and would be missing from the cache.
  v8.setFlagsFromString('--no-lazy');
  const script = new vm.Script(source, { filename });
  v8.setFlagsFromString('--lazy');
  fs.writeFileSync(draft, script.createCachedData());
  fs.renameSync(draft, cacheFile);
  return script;
}
