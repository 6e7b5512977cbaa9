// The Water tool, and the picture of what its click would do.
import { Mesh, MeshBasicMaterial } from 'three';
import type { Point } from '../../../common/maths';
import { haveSameItems } from '../../../common/memo';
import type { PointerTool } from '../../../render/pointer-tools';
import { discard } from '../../../render/shapes';
import type { Frame, View } from '../../../render/stage';
import { reportFailure } from '../../../store';
import type { PageContext } from '../../../ui/page';
import {
  changeLakes,
  DRY_METERS,
  lengthInWords,
  unlessTooLong,
  waterGroundOf,
  type Effort,
  type LakeChange,
  type LakeOutcome,
  type Terrain,
} from '../../core';
import { clickLakes, lakeClicksAt, terrainToolInHand } from '../../model';
import { waterGeometryOf, waterOverTile } from '../water/still-geometry';

/** Little enough to search again whenever the pointer moves. */
export const WHILE_HOVERING: Effort = { maxVisits: 100_000 };

function outcomeInWords(terrain: Terrain, outcome: LakeOutcome): string {
  if (!('levelMeters' in outcome)) return { drained: 'Drain', noHollow: 'No hollow', noLake: 'No lake' }[outcome.kind];
  const verb = { filled: 'Fill to', lowered: 'Lower to', full: 'Full at' }[outcome.kind];
  return `${verb} ${lengthInWords({ terrain }, outcome.levelMeters)}`;
}

/** The surface of the water that a change would add. */
function addedWaterOf(terrain: Terrain, { tiles }: LakeChange): number[] {
  const { lakeMeters } = waterGroundOf(terrain);
  const dry = lakeMeters.tiles[0]!.slice().fill(DRY_METERS);
  const added = lakeMeters.tiles.map(
    (before, index) => tiles.get(index)?.map((meters, slot) => (meters > before[slot]! ? meters : DRY_METERS)) ?? dry,
  );
  const preview = { ...terrain, waterMeters: { ...lakeMeters, tiles: added } };
  return [...tiles.keys()].flatMap((index) => waterOverTile(preview, index));
}

/** A drag takes its level from where it began, and fills the hollow in which it ends. */
export function createWaterTool(context: PageContext): { tool: PointerTool; view: View } {
  const { store, stage, keyboard } = context;
  const material = new MeshBasicMaterial({ color: 0x59b7ff, transparent: true, opacity: 0.45, depthWrite: false });
  let pressed: Point | undefined;
  let shown: { inputs: unknown[]; outcome?: LakeOutcome | undefined; mesh?: Mesh } = { inputs: [] };

  const tool: PointerTool = {
    isInHand: (ui) => terrainToolInHand(ui) === 'water',
    press(pointer, gesture) {
      const start = pointer.ground();
      if (!start) return undefined;
      pressed = start;
      return {
        update: () => undefined,
        cancel: () => (pressed = undefined),
        end(release) {
          pressed = undefined;
          const clicks = lakeClicksAt(
            store.getState().ui,
            release.ground() ?? start,
            release.isCommandHeld ? null : start.y,
          );
          reportFailure(store, clickLakes(context, clicks, gesture));
        },
      };
    },
  };

  function updatePreview({ level: { terrain }, ui }: Frame, pointer: Point | null): void {
    const groundMeters = keyboard.isCommandHeld() ? null : ((pressed ?? pointer)?.y ?? null);
    const inputs = pointer ? [terrain, pointer, groundMeters, ui.toolbox.water, ui.symmetry] : [];
    if (haveSameItems(inputs, shown.inputs)) return;
    if (shown.mesh) discard(shown.mesh);
    shown = { inputs };
    if (!pointer) return;
    const clicks = lakeClicksAt(ui, pointer, groundMeters);
    const change = unlessTooLong(() => changeLakes(waterGroundOf(terrain), clicks, WHILE_HOVERING));
    shown.outcome = change?.outcomes[0];
    if (!change || shown.outcome?.kind !== 'filled') return;
    shown.mesh = Object.assign(new Mesh(waterGeometryOf(addedWaterOf(terrain, change)), material), { renderOrder: 2 });
    stage.scene.add(shown.mesh);
  }

  function view(frame: Frame): void {
    const isInHand = tool.isInHand(frame.ui);
    if (!isInHand) pressed = undefined;
    const pointer = isInHand ? frame.ui.pointer : null;
    updatePreview(frame, pointer);
    const { outcome } = shown;
    if (!pointer || !outcome) return;
    stage.sketch.tag(pointer, outcomeInWords(frame.level.terrain, outcome));
    if (!('spill' in outcome)) return;
    stage.sketch.handle(outcome.spill, 'round small turn');
    stage.sketch.tag(outcome.spill, 'Spills here', 'below');
  }

  return { tool, view };
}
