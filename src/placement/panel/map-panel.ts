// The Markers panel: a switch for each kind of thing that a Warcraft map has, with how many there are.
import { watch, type State } from '../../store';
import type { MapContents, MarkerKind } from '../../terrain/core';
import type { PageContext } from '../../ui/page';
import { bindParams } from '../../ui/panel';
import { MARKER_PARAMS, type MarkerSwitches } from '../model';

function countOfKinds(...kinds: MarkerKind[]): (map: MapContents) => number {
  return ({ markers, markerTypes }) => markers.filter(({ type }) => kinds.includes(markerTypes[type]!.kind)).length;
}

const COUNTS: Readonly<Record<keyof MarkerSwitches, (map: MapContents) => number | boolean>> = {
  units: countOfKinds('unit', 'item'),
  starts: countOfKinds('start'),
  doodads: countOfKinds('doodad'),
  destructables: countOfKinds('destructable'),
  regions: ({ regions }) => regions.length,
  bounds: ({ bounds }) => bounds !== undefined,
  labels: ({ markers, regions }) => markers.length + regions.length > 0,
};

const mapIn = ({ level }: State): MapContents | undefined => level.placement.map;

export function addMapPanel({ store, panels }: PageContext): void {
  const isShown = (state: State): boolean => mapIn(state) !== undefined;
  const panel = panels.add({ title: 'Markers', order: 41, purposes: ['warcraft'], isShown });
  for (const [key, param] of Object.entries(MARKER_PARAMS)) {
    const [control] = bindParams(panel, store, [param]);
    const figure = control!.$widget.insertBefore(document.createElement('span'), control!.$widget.lastChild);
    figure.className = 'marker-count';
    watch(store, mapIn, (map) => {
      const count = map ? COUNTS[key as keyof MarkerSwitches](map) : 0;
      control!.domElement.hidden = !count;
      figure.textContent = typeof count === 'number' ? count.toLocaleString('en') : '';
    });
  }
}
