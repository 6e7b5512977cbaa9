// Runs the real Spring engine (Debian's `spring`), headless, on a throw-away game. A test that needs it is skipped
// where it is missing: `it.skipIf(!hasSpring)`.
import { spawn } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { scratchFolder } from './folders';

const ENGINE = process.env.SPRING_HEADLESS ?? '/usr/games/spring-headless';
const BASE_FOLDER = process.env.SPRING_BASE_DIR ?? '/usr/share/games/spring';
const TIMEOUT_MS = 240_000;
const POLL_MS = 100;

export const hasSpring = existsSync(ENGINE);

const SETTINGS = `
HostIPDefault = 127.0.0.1
AutohostPort = 0
AllowSpectatorJoin = 0
LuaSocketEnabled = 0
LuaUI = 0
Sound = 0
WorkerThreadCount = 1
HangTimeout = -1
LogRepeatLimit = 1000000
LogFlushLevel = 0
`;

/** Plain data as a Lua expression. */
export function toLua(value) {
  if (Array.isArray(value)) return `{${value.map(toLua).join(',')}}`;
  if (typeof value !== 'object') return JSON.stringify(value);
  const fields = Object.entries(value).map(([key, field]) => `[${JSON.stringify(key)}]=${toLua(field)}`);
  return `{${fields.join(',\n')}}`;
}

/** With OnlyLocal the engine opens no listening socket, and with MapSeed it makes a flat map of its own. */
function startScript(mapName, teams) {
  const teamSections = Array.from({ length: teams }, (_, team) => `[TEAM${team}] { TeamLeader=0; AllyTeam=0; }`);
  return `[GAME] {
    GameType=Probe 1; ${mapName ? `MapName=${mapName};` : 'MapName=ProbeFlat; MapSeed=1;'}
    IsHost=1; OnlyLocal=1; HostIP=127.0.0.1; HostPort=0;
    MyPlayerName=probe; StartPosType=0; GameStartDelay=0; RecordDemo=0;
    [MAPOPTIONS] { new_map_x=2; new_map_y=2; }
    [MODOPTIONS] { MinSpeed=100; MaxSpeed=100; }
    [PLAYER0] { Name=probe; Spectator=1; }
    ${teamSections.join('\n')}
    [ALLYTEAM0] { NumAllies=0; }
  }`;
}

/** The engine's own loader reads the features, so that a map's are defined too. */
const defsScript = (defs) => `
VFS.Include("gamedata/system.lua")
DEFS = { unitDefs = {} }
local defs = ${toLua({ unitdefs: {}, movedefs: [], weapondefs: { none: { weapontype: 'Cannon' } }, armordefs: {}, ...defs })}
defs.featuredefs = VFS.Include("gamedata/featuredefs.lua")
return defs
`;

const rulesScript = (script) => `
local function hexOf(character) return string.format("%02x", character:byte()) end
local function say(kind, numbers, text)
  local hex = numbers and #numbers > 0 and VFS.PackF32(numbers):gsub(".", hexOf) or ""
  Spring.Echo("@@" .. kind .. " " .. hex .. " " .. (text or ""))
end
${script}
local isOver = false
function GameFrame(frame)
  if isOver or frame < 2 then return end
  local isFine, result = pcall(step, frame - 2)
  if isFine and result then return end
  isOver = true
  Spring.Echo(isFine and "@@done" or "@@fail " .. tostring(result))
end
Script.UpdateCallIn("GameFrame")
`;

function runUntilDone(pathOf) {
  const logFile = pathOf('infolog.txt');
  const readLog = () => (existsSync(logFile) ? readFileSync(logFile, 'latin1') : '');
  const args = ['--nocolor', '--isolation-dir', BASE_FOLDER, '--write-dir', pathOf(), '--config', pathOf('engine.cfg')];
  const env = { ...process.env, HOME: pathOf() };
  const engine = spawn(ENGINE, [...args, pathOf('start.txt')], { cwd: pathOf(), env, stdio: 'ignore' });
  const deadline = Date.now() + TIMEOUT_MS;
  const stop = () => engine.kill('SIGKILL');
  const poll = setInterval(() => {
    if (/@@done|@@fail/.test(readLog()) || Date.now() > deadline) stop();
  }, POLL_MS);
  process.once('exit', stop);
  return new Promise((resolve, reject) => {
    engine.on('error', reject);
    engine.on('close', () => resolve(readLog()));
  }).finally(() => {
    clearInterval(poll);
    process.off('exit', stop);
  });
}

function floatsOf(hex) {
  const bytes = Buffer.from(hex, 'hex');
  return Array.from({ length: bytes.length / 4 }, (_, index) => bytes.readFloatLE(4 * index));
}

/**
 * - `script` is synced Lua that defines `step(frame)`. That is called once a frame, from 0, for as long as it returns
 *   true. It reports with `say(kind, numbers, text)`, which keeps each number exact.
 * - `defs` may have `unitdefs`, `movedefs` and `weapondefs`, as the engine takes them.
 * - `gameFiles` are further contents of the game, by path. They may replace those that are made here.
 * - `map` is `{ name, files }`: the name and version of its mapinfo.lua, and contents by path within maps/, such as
 *   `{ 'valley.sdz': bytes }`. Without it the ground is flat.
 *
 * Returns the `log`, and `said(kind)`, which lists `{ numbers, text }`.
 */
export async function runSpring({ script, defs = {}, gameFiles = {}, map, teams = 1 }) {
  const game = {
    'modinfo.lua': `return ${toLua({ name: 'Probe', version: '1', modtype: 1, depend: ['Spring content v1', 'Spring Cursors'] })}`,
    'gamedata/defs.lua': defsScript(defs),
    'LuaRules/main.lua': rulesScript(script),
    'LuaRules/draw.lua': '-- The engine refuses an empty file.\n',
    ...gameFiles,
  };
  const { pathOf, put } = scratchFolder({ 'engine.cfg': SETTINGS, 'start.txt': startScript(map?.name, teams) });
  try {
    for (const [path, content] of Object.entries(game)) put(`games/probe.sdd/${path}`, content);
    for (const [path, content] of Object.entries(map?.files ?? {})) put(`maps/${path}`, content);
    const log = await runUntilDone(pathOf);
    if (!log.includes('@@done') || log.includes('@@fail')) {
      const errors = log.split('\n').filter((line) => /error|exception|fail|fatal/i.test(line));
      throw new Error(`The engine failed, or ran out of time. From its log:\n${errors.slice(-25).join('\n')}`);
    }
    const said = (kind) =>
      [...log.matchAll(new RegExp(`@@${kind} (\\w*) ?(.*)`, 'g'))].map(([, hex, text]) => ({
        numbers: floatsOf(hex),
        text: text.trim(),
      }));
    return { log, said };
  } finally {
    rmSync(pathOf(), { recursive: true, force: true });
  }
}
