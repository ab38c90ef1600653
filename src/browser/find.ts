import { accessSync, constants, readdirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { ReadError } from '../errors.js';

/** What decides where browsers are. */
export interface Machine {
  platform: NodeJS.Platform;
  env: NodeJS.ProcessEnv;
  home: string;
}

export const INSTALL_HINT =
  'Run `pageskim install-browser`, or install Chromium, Chrome or Edge, or set PAGESKIM_BROWSER to the path of one.';

const commands = [
  'chromium',
  'google-chrome-stable',
  'google-chrome',
  'chromium-browser',
  'microsoft-edge-stable',
  'microsoft-edge',
];

/** MCP clients often start their servers with a short PATH, or none. */
const linuxFolders = ['/usr/bin', '/usr/local/bin', '/snap/bin'];

const macApps = ['Chromium', 'Google Chrome', 'Microsoft Edge'];

const windowsPrograms = [
  ['Chromium', 'Application', 'chrome.exe'],
  ['Google', 'Chrome', 'Application', 'chrome.exe'],
  ['Microsoft', 'Edge', 'Application', 'msedge.exe'],
];

/** Within a download's platform folder, such as `chrome-linux64`. */
const downloadedPrograms = [
  'chrome',
  'chrome.exe',
  'Google Chrome for Testing.app/Contents/MacOS/Google Chrome for Testing',
];

function thisMachine(): Machine {
  return { platform: process.platform, env: process.env, home: homedir() };
}

/** The browser to use: the configured one, else one that the system keeps up to date, else a downloaded one. */
export function findBrowser(setting?: string | null, machine: Machine = thisMachine()): string | null {
  if (!setting) return systemBrowsers(machine).find(isProgram) ?? findDownloadedBrowser(machine);
  const configured = [setting, ...pathFolders(machine).map((folder) => join(folder, setting))].find(isProgram);
  if (configured) return configured;
  throw new ReadError('invalid_setting', `PAGESKIM_BROWSER is "${setting}", which is not a program.`, {
    hint: 'Set it to the executable file of Chromium, Chrome or Edge; or unset it, and run `pageskim install-browser` if the machine has none.',
  });
}

/** The newest browser in Playwright's download folder, which `install-browser` fills. */
export function findDownloadedBrowser(machine: Machine = thisMachine()): string | null {
  const revision = (folder: string): number => Number(/-(\d+)$/.exec(folder)?.[1]);
  const found = entries(downloadFolder(machine))
    .filter((folder) => /chromium-\d+$/.test(folder))
    // An interrupted download leaves a folder without this file.
    .filter((folder) => entries(folder).includes(join(folder, 'INSTALLATION_COMPLETE')))
    .sort((a, b) => revision(b) - revision(a))
    .flatMap(entries)
    .flatMap((folder) => downloadedPrograms.map((program) => join(folder, program)))
    .find(isProgram);
  return found ?? null;
}

function systemBrowsers(machine: Machine): string[] {
  const { platform, env, home } = machine;
  if (platform === 'win32') {
    const roots = [env.LOCALAPPDATA, env.PROGRAMFILES, env['PROGRAMFILES(X86)']].filter((root) => root !== undefined);
    return windowsPrograms.flatMap((program) => roots.map((root) => join(root, ...program)));
  }
  const onPath = (folders: string[]): string[] => commands.flatMap((name) => folders.map((dir) => join(dir, name)));
  if (platform !== 'darwin') return onPath([...pathFolders(machine), ...linuxFolders]);
  const roots = [join(home, 'Applications'), '/Applications'];
  const apps = macApps.flatMap((app) => roots.map((root) => join(root, `${app}.app`, 'Contents', 'MacOS', app)));
  return [...apps, ...onPath(pathFolders(machine))];
}

function downloadFolder({ platform, env, home }: Machine): string {
  if (env.PLAYWRIGHT_BROWSERS_PATH) return env.PLAYWRIGHT_BROWSERS_PATH;
  if (platform === 'darwin') return join(home, 'Library', 'Caches', 'ms-playwright');
  if (platform === 'win32') return join(env.LOCALAPPDATA || join(home, 'AppData', 'Local'), 'ms-playwright');
  return join(env.XDG_CACHE_HOME || join(home, '.cache'), 'ms-playwright');
}

function pathFolders({ env }: Machine): string[] {
  return (env.PATH ?? '').split(delimiter).filter(Boolean);
}

function entries(folder: string): string[] {
  try {
    return readdirSync(folder).map((name) => join(folder, name));
  } catch {
    return [];
  }
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
