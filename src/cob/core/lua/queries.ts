// What a script can ask the engine about its own unit and the ground: Spring.Get…, and the unit values of COB.
import type { HostFunction, LuaInput, LuaValue } from '../../../common/lua';
import { unitVector } from '../../../common/maths';
import { memoByIdentity } from '../../../common/memo';
import { atan2, cos, sin } from '../../../common/portable-maths';
import { ORIGIN } from '../../../common/vectors';
import { FLOATS_PER_VERTEX, type PieceModel } from '../formats/model';
import { RADIANS_PER_UNIT } from '../machine/animation';
import type { Context } from '../machine/context';
import { columnOf, IDENTITY, originOfPiece, pieceMatrices, transformed } from '../machine/matrices';
import { VALUE } from '../machine/state';
import { frameOf, getUnitValue, setUnitValue } from '../machine/unit-values';
import { roughHeading } from '../machine/weapons';
import { FRAMES_PER_SECOND } from '../program';
import { emitRayOf } from '../sim/effects';
import { numberOf, pieceOf } from './arguments';
import { emitterOf, listOf, mirrored } from './pieces';

/** The side of a square of the heightmap. */
const SQUARE_ELMOS = 8;

type Query = (context: Context, ...values: LuaValue[]) => LuaInput[];

const bodyColumn = ({ world }: Context, column: number): number[] => listOf(columnOf(world.bodyMatrix(), column));
const percentOf = ({ machine }: Context, id: number): number => machine.unitValues[id]! / 100;
const groundAt: Query = ({ world }, x, z) => [world.groundAt(numberOf(x, 'x'), numberOf(z, 'z'))];

const WORLD_QUERIES: Record<string, Query> = {
  GetGameFrame: (context) => [frameOf(context), 0],
  GetGameSeconds: (context) => [frameOf(context) / FRAMES_PER_SECOND],
  GetGroundHeight: groundAt,
  GetGroundOrigHeight: groundAt,
  GetGroundNormal({ world }, atX, atZ) {
    const x = numberOf(atX, 'x');
    const z = numberOf(atZ, 'z');
    const fall = (east: number, south: number): number =>
      world.groundAt(x - east, z - south) - world.groundAt(x + east, z + south);
    const normal = unitVector(ORIGIN, { x: fall(SQUARE_ELMOS, 0), y: 2 * SQUARE_ELMOS, z: fall(0, SQUARE_ELMOS) });
    return [...listOf(normal), 1 - normal.y];
  },
  GetHeadingFromVector: (_, x, z) => [
    (Math.trunc(roughHeading({ x: numberOf(x, 'x'), y: 0, z: numberOf(z, 'z') }) / RADIANS_PER_UNIT) << 16) >> 16,
  ],
  GetVectorFromHeading(_, heading) {
    const radians = numberOf(heading, 'the heading') * RADIANS_PER_UNIT;
    return [sin(radians), cos(radians)];
  },
};

function pieceInfo(model: PieceModel, index: number): LuaInput {
  const { name, parent, offset, vertices, triangles } = model.pieces[index]!;
  const extreme = (pick: (a: number, b: number) => number): number[] =>
    [0, 1, 2].map((axis) =>
      vertices.filter((_, at) => at % FLOATS_PER_VERTEX === axis).reduce((a, b) => pick(a, b), vertices[axis] ?? 0),
    );
  return {
    name,
    parent: model.pieces[parent]?.name ?? '[null]',
    children: model.pieces.filter((piece) => piece.parent === index).map((piece) => piece.name),
    isEmpty: triangles.length === 0,
    min: extreme(Math.min),
    max: extreme(Math.max),
    offset: [...offset],
  };
}

const pieceInfosOf = memoByIdentity((model: PieceModel) => model.pieces.map((_, index) => pieceInfo(model, index)));

/** Each takes the unit's id first, which Lua checks and drops. */
const unitQueries = (maxHealthOf: () => number): Record<string, Query> => ({
  GetUnitHealth: (context) => [
    percentOf(context, VALUE.HEALTH) * maxHealthOf(),
    ...[maxHealthOf(), 0, 0, 1 - percentOf(context, VALUE.BUILD_PERCENT_LEFT)],
  ],
  GetUnitIsStunned(context) {
    const isBeingBuilt = percentOf(context, VALUE.BUILD_PERCENT_LEFT) > 0;
    return [isBeingBuilt, false, isBeingBuilt];
  },
  GetUnitIsDead: (context) => [percentOf(context, VALUE.HEALTH) === 0],
  GetUnitIsActive: (context) => [percentOf(context, VALUE.ACTIVATION) > 0],
  GetUnitBasePosition: (context) => bodyColumn(context, 3),
  GetUnitPosition(context, ...wantsMiddle) {
    const middle = transformed(context.world.bodyMatrix(), { x: 0, y: context.rig.model.heightElmos / 2, z: 0 });
    return [...bodyColumn(context, 3), ...wantsMiddle.slice(0, 2).flatMap((wants) => (wants ? listOf(middle) : []))];
  },
  GetUnitVelocity(context) {
    const speed = context.world.elmosPerFrame();
    return [...bodyColumn(context, 2).map((share) => share * speed), speed];
  },
  GetUnitHeading: ({ world }) => [world.heading()],
  GetUnitDirection: (context) => bodyColumn(context, 2),
  GetUnitVectors: (context) => [
    bodyColumn(context, 2),
    bodyColumn(context, 1),
    bodyColumn(context, 0).map((value) => -value),
  ],
  GetUnitRotation({ world }) {
    const body = world.bodyMatrix();
    const { x, y, z } = columnOf(body, 2);
    return [atan2(y, Math.sqrt(x * x + z * z)), -atan2(x, z), -atan2(body[1]!, body[5]!)];
  },
  GetUnitRadius: ({ rig }) => [rig.model.radiusElmos],
  GetUnitHeight: ({ rig }) => [rig.model.heightElmos],
  GetUnitWeaponState(context, number, name) {
    const weapon = context.world.weapon(numberOf(number, 'the weapon'));
    if (!weapon) return [];
    const isAimed = context.machine.lua!.aims.get(number as number)?.result === 1;
    if (name === undefined) return [isAimed, weapon.readyFrame <= frameOf(context), weapon.readyFrame, 0, 0];
    if (name === 'reloadTime' || name === 'reloadTimeXP') return [weapon.reloadFrames / FRAMES_PER_SECOND];
    return [name === 'reloadState' || name === 'reloadFrame' ? weapon.readyFrame : 0];
  },
  GetUnitPieceList: ({ rig }) => [rig.model.pieces.map(({ name }) => name)],
  GetUnitPieceMap: ({ rig }) => [new Map(rig.model.pieces.map(({ name }, index) => [name, index + 1]))],
  GetUnitRootPiece: () => [1],
  GetUnitPieceInfo: (context, piece) => [pieceInfosOf(context.rig.model)[pieceOf(context, piece)]],
  GetUnitPiecePosition: (context, piece) =>
    mirrored(listOf(originOfPiece(context.rig.model, context.machine, pieceOf(context, piece)))),
  // The engine works this out once, in the piece's own space.
  GetUnitPieceDirection(context, piece) {
    const [from, to] = emitRayOf(context.rig.model.pieces[pieceOf(context, piece)], IDENTITY);
    return [to.x - from.x, to.y - from.y, to.z - from.z];
  },
  GetUnitPiecePosDir: (context, piece) => emitterOf(context, pieceOf(context, piece), context.world.bodyMatrix()),
  GetUnitPieceMatrix: (context, piece) =>
    Array.from(pieceMatrices(context.rig.model, context.machine)(pieceOf(context, piece))),
});

/** Two numbers are an x and a z, packed as COB has them. */
function parameterOf(first: LuaValue = 0, second?: LuaValue): number {
  const value = typeof first === 'boolean' ? Number(first) : numberOf(first, 'the value') | 0;
  return second === undefined ? value : (value << 16) + (numberOf(second, 'the value') & 0xffff);
}

export function queryFunctions(current: () => Context, maxHealthOf: () => number): Record<string, LuaInput> {
  const bound = (queries: Record<string, Query>): Record<string, HostFunction> =>
    Object.fromEntries(
      Object.entries(queries).map(([name, query]) => [name, (...values: LuaValue[]) => query(current(), ...values)]),
    );
  return {
    world: bound(WORLD_QUERIES),
    unit: bound(unitQueries(maxHealthOf)),
    ...bound({
      definition: ({ rig: { model }, world }) => [
        {
          health: maxHealthOf(),
          speed: world.maxElmosPerFrame() * FRAMES_PER_SECOND,
          radius: model.radiusElmos,
          height: model.heightElmos,
        },
      ],
      getUnitValue(context, isSplit, id, x1, z1, x2, z2, third, fourth) {
        const number = numberOf(id, 'the id of the value') | 0;
        const a = parameterOf(x1, z1);
        const b = parameterOf(x2, z2);
        const value = getUnitValue(context, number, a, b, parameterOf(third), parameterOf(fourth)) ?? 0;
        return isSplit ? [value >> 16, (value << 16) >> 16] : [value];
      },
      setUnitValue(context, id, first, second) {
        const lua = context.machine.lua!;
        lua.pendingEvent = undefined;
        setUnitValue(context, numberOf(id, 'the id of the value') | 0, parameterOf(first, second));
        return [lua.pendingEvent];
      },
    }),
  };
}
