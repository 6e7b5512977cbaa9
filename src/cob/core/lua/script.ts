// The engine's events as a Lua script gets them: in radians and elmos, and with its answers as results.
import { LuaError, type LuaData, type LuaInput, type LuaState } from '../../../common/lua';
import { length, type Point } from '../../../common/maths';
import { RADIANS_PER_UNIT, stepAnimations, wrapRadians } from '../machine/animation';
import type { Context } from '../machine/context';
import { transformed } from '../machine/matrices';
import type { Call, Script } from '../machine/script';
import type { Machine } from '../machine/state';
import { queryWeaponPieces, radiansToward, type Weapon } from '../machine/weapons';
import { FRAME_MS } from '../program';
import { watchBreakpoints } from './breakpoints';
import type { Host, Program, Session } from './host';
import { createLuaMachine } from './state';
import { startWaking } from './threads';

/** In one call from the engine, which has no such limit and hangs. */
export const MAX_STEPS = 3_000_000;

type Answer = readonly [isFound?: LuaData, result?: LuaData];

function anglesToward(context: Context, direction: Point): number[] {
  const [heading, pitch] = radiansToward(context, direction);
  return [wrapRadians(Math.fround(heading - context.world.heading() * RADIANS_PER_UNIT)), pitch];
}

/** The x and z that RockUnit and HitByWeapon get. The engine turns a direction as if it were the unit's own. */
function pushAlong({ world }: Context, { x, z }: Point): number[] {
  const size = length(x, z) || 1;
  const turned = transformed(world.bodyMatrix(), { x: -x / size, y: 0, z: z / size }, 0);
  return [turned.x, turned.z];
}

function inWords(value: LuaData): string {
  if (typeof value === 'number') return String(Number(value.toPrecision(7)));
  return typeof value === 'object' ? 'a table' : String(value ?? 'nil');
}

/** `prepared` has the script compiled, and not yet run. */
export function createScript(host: Host, program: Program, prepared: LuaState): Script {
  /** A limit ends the whole script. Its pieces finish the moves that they have begun. */
  function stop(context: Context, { reason, place }: LuaError): void {
    const lua = context.machine.lua!;
    context.world.warn(`the script was stopped: ${reason.replace(/\.$/, '')}`, place);
    lua.state?.close();
    lua.state = null;
    lua.death.status = 'returned';
    for (const collection of [lua.threads, lua.sleepers, lua.waiters]) collection.clear();
  }

  function enter(context: Context, entry: string, ...values: LuaInput[]): Answer {
    const state = context.machine.lua?.state;
    if (!state) return [];
    const loadErrors: LuaError[] = [];
    const session: Session = {
      program,
      context,
      onMissingFile: (name) => context.world.warn(`${name} is not among its files`, state.frames(undefined, 1)[0]),
      onLoadError: (error) => loadErrors.push(error),
    };
    try {
      const answer = host.during(session, () => state.call(entry, ...values));
      if (loadErrors[0]) throw loadErrors[0];
      return answer as unknown as Answer;
    } catch (error) {
      if (!(error instanceof LuaError)) throw error;
      stop(context, error);
      return [];
    }
  }

  function callIn(context: Context, name: string, ...values: (number | boolean | undefined)[]): Answer {
    const { functionIndexes } = context.rig;
    const [first, ...others] = values;
    const numbered = `${name}${String(first)}`;
    const logged = (list: typeof values): number[] => list.map((value) => Number(Number(value).toPrecision(4)));
    if (functionIndexes.has(name)) context.world.onCall(name, logged(values));
    else if (functionIndexes.has(numbered)) context.world.onCall(numbered, logged(others));
    return enter(context, 'callIn', name, ...values);
  }

  /** The engine stops calling one that answers with the wrong kind of value. */
  function ask(
    context: Context,
    kind: 'number' | 'boolean',
    name: string,
    ...values: Parameters<typeof callIn>[2][]
  ): LuaData {
    const [isFound, result] = callIn(context, name, ...values);
    if (!isFound || typeof result === kind) return result;
    context.world.warn(`${name} returned ${inWords(result)} and not a ${kind}, so it will not be called again`);
    enter(context, 'dropCallIn', name);
    return undefined;
  }

  const askForPiece = (context: Context, name: string, ...values: number[]): number =>
    Math.trunc((ask(context, 'number', name, ...values) as number | undefined) ?? 0) - 1;

  function call(context: Context, name: string, values: readonly number[]): ReturnType<Script['call']> {
    if (context.rig.functionIndexes.has(name))
      context.world.onCall(
        name,
        values.map((value) => Number(value.toPrecision(4))),
      );
    const [hasEnded, result] = enter(context, 'callInThread', name, ...values);
    return hasEnded === undefined ? undefined : { isRunning: !hasEnded, result: inWords(result), out: [] };
  }

  function create(context: Context, weapons: readonly Weapon[]): void {
    const { machine } = context;
    machine.lua = createLuaMachine(prepared.copy({ maxSteps: MAX_STEPS, maxBytes: machine.maxScriptBytes }));
    if (machine.isWatched) watchBreakpoints(machine.lua.state!, host);
    enter(context, 'loadScript', machine.random.seed, Math.max(0, ...weapons.map(({ number }) => number)));
    if (context.rig.functionIndexes.has('Create')) context.world.onCall('Create', []);
    enter(context, 'createUnit');
    for (const weapon of weapons) queryWeaponPieces(context, weapon, true);
  }

  /** Whoever waited for an animation goes on in the frame that it ends in. Sleepers wake as the next frame begins. */
  function tick(machine: Machine, contextOf: () => Context): void {
    const lua = machine.lua!;
    const { endedAnimations } = machine;
    endedAnimations.length = 0;
    stepAnimations(machine);
    if (endedAnimations.length > 0) {
      for (const key of endedAnimations.filter((ended) => lua.awaited.delete(ended)))
        if (startWaking(lua, lua.waiters, key)) enter(contextOf(), 'wake');
    }
    machine.clockMs += FRAME_MS;
    if (startWaking(lua, lua.sleepers, machine.clockMs / FRAME_MS)) enter(contextOf(), 'wake');
  }

  return {
    create,
    tick,
    call,
    tell(context, event) {
      if (host.runningContext()) context.machine.lua!.pendingEvent = event;
      else callIn(context, event, ...(event === 'StartMoving' ? [0] : []));
    },
    startBuilding: (context, direction) =>
      callIn(context, 'StartBuilding', ...(direction ? anglesToward(context, direction) : [])),
    nanoPiece: (context) => askForPiece(context, 'QueryNanoPiece'),
    hit(context, toAttacker, percent) {
      const damage = (percent * program.maxHealth) / 100;
      const [, taken] = callIn(context, 'HitByWeapon', ...pushAlong(context, toAttacker), -1, damage);
      return typeof taken === 'number' && Number.isFinite(taken)
        ? Math.round((100 * taken) / program.maxHealth)
        : percent;
    },
    kill(context, severityPercent) {
      const [isFound] = callIn(context, 'Killed', (severityPercent * program.maxHealth) / 100, program.maxHealth);
      return isFound ? context.machine.lua!.death : undefined;
    },
    weaponPiece: (context, stem, weapon) => askForPiece(context, `${stem}Weapon`, weapon),
    aim(context, weapon, direction) {
      const aim: Call = { status: 'ready', result: 0 };
      context.machine.lua!.aims.set(weapon, aim);
      callIn(context, 'AimWeapon', weapon, ...anglesToward(context, direction));
      return aim;
    },
    isShotBlocked: (context, weapon) => ask(context, 'boolean', 'BlockShot', weapon, undefined, true) === true,
    tellWeapon: (context, event, weapon) => callIn(context, event === 'Fire' ? 'FireWeapon' : event, weapon),
    rock: (context, direction) => callIn(context, 'RockUnit', ...pushAlong(context, direction)),
  };
}
