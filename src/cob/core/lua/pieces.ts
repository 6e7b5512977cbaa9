// The functions of Spring.UnitScript that act on pieces. Unlike COB's, they take the engine's own axes.
import type { HostFunction, LuaValue } from '../../../common/lua';
import type { Point } from '../../../common/maths';
import {
  animationKey,
  endSpin,
  findAnimation,
  setRotation,
  startMove,
  startScale,
  startSpin,
  startTurn,
} from '../machine/animation';
import type { Context } from '../machine/context';
import { pieceMatrices, type Matrix } from '../machine/matrices';
import { emitRayOf } from '../sim/effects';
import { finiteOf, numberOf, pieceOf, slotOf } from './arguments';

/** What EmitSfx makes of an effect's name. */
const NAMED_EFFECT = 16_384;

export const listOf = ({ x, y, z }: Point): number[] => [x, y, z];

/** Where a piece emits from, then its direction, which is as long as the model has it. */
export function emitterOf({ rig, machine }: Context, piece: number, root?: Matrix): number[] {
  const [from, to] = emitRayOf(rig.model.pieces[piece], pieceMatrices(rig.model, machine, root)(piece));
  return [...listOf(from), to.x - from.x, to.y - from.y, to.z - from.z];
}

/** The engine's queries give a unit's own x to its right, though its pieces move to the left along theirs. */
export const mirrored = (values: number[]): number[] => values.map((value, index) => (index % 3 ? value : -value));

export function pieceFunctions(current: () => Context): Record<string, HostFunction> {
  const onAxis =
    (act: (context: Context, slot: number, first: LuaValue, second: LuaValue) => void): HostFunction =>
    (piece, axis, first, second) => {
      const context = current();
      act(context, slotOf(context, piece, axis), first, second);
      return undefined;
    };
  const onPiece =
    (act: (context: Context, piece: number, value: LuaValue) => void): HostFunction =>
    (piece, value) => {
      act(current(), pieceOf(current(), piece), value);
      return undefined;
    };
  const isIn =
    (list: 'turns' | 'moves' | 'spins'): HostFunction =>
    (piece, axis) => [findAnimation(current().machine[list], slotOf(current(), piece, axis)) >= 0];
  const threeOf = (values: Float32Array, piece: number): number[] => [...values.subarray(3 * piece, 3 * piece + 3)];

  return {
    Turn: onAxis(({ machine }, slot, destination, speed = 0) => {
      const angle = finiteOf(destination, 'the angle');
      const radiansPerSecond = numberOf(speed, 'the speed');
      if (radiansPerSecond === 0) setRotation(machine, slot, angle);
      else startTurn(machine, slot, angle, radiansPerSecond);
    }),
    Move: onAxis(({ rig, machine }, slot, destination, speed = 0) => {
      const position =
        rig.model.pieces[Math.floor(slot / 3)]!.offset[slot % 3]! + finiteOf(destination, 'the distance');
      const elmosPerSecond = numberOf(speed, 'the speed');
      if (elmosPerSecond === 0) machine.positions[slot] = position;
      else startMove(machine, slot, position, elmosPerSecond);
    }),
    Spin: onAxis(({ machine }, slot, speed, acceleration = 0) => {
      startSpin(machine, slot, finiteOf(speed, 'the speed'), numberOf(acceleration, 'the acceleration'));
      machine.lua!.awaited.delete(animationKey('turn', slot));
    }),
    StopSpin: onAxis(({ machine }, slot, deceleration = 0) =>
      endSpin(machine, slot, numberOf(deceleration, 'the deceleration')),
    ),
    IsInTurn: isIn('turns'),
    IsInMove: isIn('moves'),
    IsInSpin: isIn('spins'),
    Show: onPiece(({ machine }, piece) => (machine.visible[piece] = true)),
    Hide: onPiece(({ machine }, piece) => (machine.visible[piece] = false)),
    SetPieceVisibility: onPiece(
      ({ machine }, piece, isVisible) => (machine.visible[piece] = isVisible !== undefined && isVisible !== false),
    ),
    ShowFlare: onPiece(({ world }, piece) => world.emit({ kind: 'flare', piece })),
    EmitSfx: onPiece(({ world }, piece, effect) => {
      const isNamed = typeof effect === 'string' && Number.isNaN(Number(effect));
      world.emit({ kind: 'sfx', piece, bits: isNamed ? NAMED_EFFECT : numberOf(effect, 'the effect') | 0 });
    }),
    Explode: onPiece(({ world }, piece, flags) =>
      world.emit({ kind: 'explode', piece, bits: numberOf(flags, 'the flags') | 0 }),
    ),
    GetPieceTranslation(value) {
      const { rig, machine } = current();
      const piece = pieceOf(current(), value);
      return threeOf(machine.positions, piece).map(
        (position, axis) => position - rig.model.pieces[piece]!.offset[axis]!,
      );
    },
    GetPieceRotation: (piece) => threeOf(current().machine.rotations, pieceOf(current(), piece)),
    GetPiecePosDir: (piece) => mirrored(emitterOf(current(), pieceOf(current(), piece))),
  };
}

/** Those that only Recoil has. */
export function scaleFunctions(current: () => Context): Record<string, HostFunction> {
  return {
    Scale(value, destination, speed = 0) {
      const { machine } = current();
      const piece = pieceOf(current(), value);
      const factor = finiteOf(destination, 'the scale');
      const perSecond = numberOf(speed, 'the speed');
      if (perSecond === 0) machine.scales![piece] = factor;
      else startScale(machine, piece, factor, perSecond);
      return undefined;
    },
    IsInScale: (piece) => [findAnimation(current().machine.scalings, 3 * pieceOf(current(), piece)) >= 0],
    GetPieceScale: (piece) => [current().machine.scales![pieceOf(current(), piece)]],
  };
}
