import type { Pointer, PointerTool } from '../../render/pointer-tools';
import { editPart, notify, type Store } from '../../store';
import { beginStroke, extendStroke, joinedMarks, type Stroke, type StrokeMark } from '../../terrain/core';
import { eraseProps, MAX_PROPS, plantTrees, scatterProps } from '../core';
import { hasPlaceTool, scatteredTypesIn, scatterRulesIn } from '../model';

/** A click plants about a third of what there is room for. */
const FILL_PER_DAB = 1.5;

/** Scatter and Erase. Ctrl or Cmd at the press swaps them. */
export function createScatterTool(store: Store): PointerTool {
  /** It seeds each dab, so that no two plant alike. */
  let dabCount = 0;
  return {
    isInHand: (ui) => hasPlaceTool(ui, 'scatter', 'erase'),
    press(press, gesture) {
      const before = store.getState().level.placement.props;
      const marks: StrokeMark[] = [];
      let stroke: Stroke | undefined;
      let pressure = press.pressure;
      function radiusMeters(): number {
        const { place, pen } = store.getState().ui;
        return (
          (place.tool === 'erase' ? place.eraseRadius : place.scatterRadius) *
          (pen === 'radius' ? Math.max(pressure, 0.1) : 1)
        );
      }
      const erases = (store.getState().ui.place.tool === 'erase') !== press.isCommandHeld;

      function sample(pointer: Pointer): void {
        const hit = pointer.ground();
        const point = hit && { x: hit.x, z: hit.z, seconds: pointer.timeMs / 1000 };
        pressure = pointer.pressure || pressure;
        const next = point && (stroke ? extendStroke(stroke, point, radiusMeters()) : beginStroke(point));
        stroke = next?.stroke;
        marks.push(...(next?.marks ?? []));
      }

      function update(pointer: Pointer): void {
        sample(pointer);
        const { level, ui } = store.getState();
        const { symmetry, pen } = ui;
        const brush = { ...scatterRulesIn(store.getState()), radiusMeters: radiusMeters(), symmetry };
        const types = scatteredTypesIn(store.getState());
        const props = joinedMarks(marks.splice(0), brush.radiusMeters / 4).reduce((placed, { x, z, dabs }) => {
          if (erases) return eraseProps(placed, { x, z }, brush.radiusMeters, symmetry);
          dabCount++;
          const { terrain } = level;
          const placement = { ...level.placement, props: placed };
          const strength = FILL_PER_DAB * dabs * (pen === 'strength' ? pressure : 1);
          const dab = { ...brush, x, z, strength, seed: 7919 * dabCount };
          if (types.length > 0) return plantTrees({ terrain, placement }, types, dab);
          return scatterProps(terrain, placement, dab);
        }, level.placement.props);
        if (props === level.placement.props) return;
        const name = erases ? 'Erase props' : 'Scatter';
        editPart(store, name, 'placement', (placement) => ({ ...placement, props }), gesture);
      }

      function end(): void {
        const { props } = store.getState().level.placement;
        if (erases) return;
        if (props.length === MAX_PROPS)
          notify(store, 'warning', `A level holds at most ${MAX_PROPS.toLocaleString('en')} props.`);
        else if (props === before && stroke)
          notify(
            store,
            'info',
            'Nothing was planted: the ground there is full, under water or a path, or outside the slopes and heights that are set.',
          );
      }
      sample(press);
      return { sample, update, end };
    },
  };
}
