import { createRequire } from 'node:module';

/** Loads a package synchronously at the point of use, so that pages which do not need it do not wait for it. */
export function loadPackage<Package>(name: string): Package {
  return createRequire(import.meta.url)(name) as Package;
}
